"""Networks with a weight for every pair: planted modules, false positives in noise, and time."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.common import options, print_table
from benchmarks.planted import KINDS, edge_table, module_labels
from benchmarks.rivals import mcl_clusters
from moduscape.core.arrays import incidence
from moduscape.core.clustering import membership_of_labels
from moduscape.core.context import Context
from moduscape.data.loading import load_dataset
from moduscape.runs.run import Request
from moduscape.studies.attachments import SIGNIFICANCE, run_with_q

METHODS = ("complexes", "mcl", "leiden")
SAME = 0.5


def f1(found, planted):
    """One to one, between sets that overlap by half or more."""
    overlaps = (found @ planted.T).toarray() ** 2 / np.outer(found.sum(axis=1), planted.sum(axis=1))
    is_same = overlaps >= SAME
    matches = is_same[linear_sum_assignment(is_same, maximize=True)].sum()
    return 2 * matches / (found.shape[0] + planted.shape[0])


def draw(kind, nodes, seed, share):
    random = np.random.default_rng([seed, nodes])
    labels = module_labels(random, nodes, largest=min(100, nodes // 5), share=share)
    return edge_table(KINDS[kind](random, labels)), labels


def clustered(dataset, method):
    """The clusters, by their nodes' numbers, and which are significant."""
    run = run_with_q(Context(device="cpu"), Request.of(dataset, method))
    numbers = incidence([[int(name)] for name in dataset.nodes], int(dataset.nodes[-1]) + 1)
    return run.clustering.membership @ numbers, run.attachments[SIGNIFICANCE].significant


def quality(kind, nodes, seeds, noises):
    scores, passed, false = {method: [] for method in METHODS}, [], []
    for seed in seeds:
        table, labels = draw(kind, nodes, seed, 0.7)
        dataset = load_dataset(table)
        for method in METHODS:
            found, significant = clustered(dataset, method)
            scores[method].append(f1(found, membership_of_labels(labels)))
            passed.extend(significant if method == "complexes" else ())
    for seed in noises:
        false.append(clustered(load_dataset(draw(kind, nodes, seed, 0)[0]), "complexes")[1].sum())
    return {
        "Weights": kind,
        **{f"F1, {method}": f"{np.mean(each):.2f}" for method, each in scores.items()},
        "Significant": f"{np.sum(passed) / max(len(passed), 1):.0%}",
        "Noise networks with any": f"{np.count_nonzero(false)} of {len(false)}",
        "Most in one": max(false, default=0),
    }


def processor_seconds(work):
    """The result, and the CPU time of the programs that it ran. Not on Windows."""
    before = sum(os.times()[2:4])
    return work(), sum(os.times()[2:4]) - before


def times(kind, nodes):
    table, labels = draw(kind, nodes, 100, 0.7)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "pairs.tsv"
        table.to_csv(file, sep="\t", index=False, header=False, float_format="%.4f")
        row = {"Weights": kind, "Rows": len(table)}
        for method in METHODS:
            command = [sys.executable, "-m", "moduscape", "cluster", file, "--method", method]
            _, seconds = processor_seconds(
                partial(subprocess.run, command, capture_output=True, check=True)
            )
            row[f"CPU seconds, {method}"] = f"{seconds:.1f}"
        if shutil.which("mcl"):
            (clusters, _), seconds = processor_seconds(partial(mcl_clusters, file, 1))
            found = incidence([[*map(int, members)] for members in clusters], nodes)
            row["The mcl program"] = f"{seconds:.1f}"
            row["Its F1"] = f"{f1(found, membership_of_labels(labels)):.2f}"
        return row


def main():
    parser = options(__doc__)
    parser.add_argument("--nodes", type=int, default=600, help="for the table of quality")
    parser.add_argument("--seeds", type=int, default=2, help="networks with modules, of each kind")
    parser.add_argument("--noises", type=int, default=10, help="networks without, of each kind")
    parser.add_argument("--timed-nodes", type=int, default=2000, help="0 leaves the times out")
    chosen = parser.parse_args()
    seeds, noises = range(100, 100 + chosen.seeds), range(200, 200 + chosen.noises)
    print_table(quality(kind, chosen.nodes, seeds, noises) for kind in KINDS)
    if chosen.timed_nodes:
        print_table(times(each, chosen.timed_nodes) for each in ("Beta", "Absolute r, 30 samples"))


if __name__ == "__main__":
    main()
