"""Reading made-up experiments and matching their names, against pandas only reading the file."""

import io
import time
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.common import options, print_table
from moduscape.data.examples import load_example
from moduscape.data.experiments.matching import match_experiment
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.experiments.reading import read_experiment
from moduscape.data.files import Upload
from moduscape.data.proteins.hit_options import Cutoff

PROTEINS, CONTRASTS, BAITS, PREYS = 10_000, 20, 100, 1_000


def contrasts(random, nodes):
    genes = random.choice(nodes, PROTEINS, replace=False)
    for number in range(CONTRASTS):
        ratios, p = random.normal(size=PROTEINS), random.random(PROTEINS)
        ratios[random.random(PROTEINS) < 0.1] = np.nan
        yield (
            f"drug{number}",
            pd.DataFrame({"logFC": ratios, "p": p, "FDR": p**0.5}, pd.Index(genes, name="Gene")),
        )


def baits(random, nodes):
    seen = random.choice(nodes, 6 * PREYS, replace=False)
    for number in range(BAITS):
        scores = random.random(PREYS)
        columns = {
            "Spec": "2|3",
            "SaintScore": scores,
            "FoldChange": 9 * scores,
            "BFDR": 1 - scores,
        }
        preys = pd.Index(random.choice(seen, PREYS, replace=False), name="PreyGene")
        yield f"bait{number}", pd.DataFrame(columns, preys)


def files(nodes):
    """Each with genes of its own, so that none finds its names matched already."""
    random = np.random.default_rng(0)
    wide = [frame.add_prefix(f"{name}_") for name, frame in contrasts(random, nodes)]
    frames = {
        "20 contrasts, wide": pd.concat(wide, axis=1),
        "20 contrasts, long": pd.concat(dict(contrasts(random, nodes)), names=["Label"]),
        "100 baits of 1,000 preys": pd.concat(dict(baits(random, nodes)), names=["Bait"]),
    }
    for title, frame in frames.items():
        text = frame.to_csv(na_rep="NA", float_format="%.6g")
        yield Upload(title, text.encode()), pd.read_csv
    with pd.ExcelWriter(content := io.BytesIO(), engine="xlsxwriter") as book:
        for name, frame in contrasts(random, nodes):
            frame.to_excel(book, sheet_name=name)
    peer = partial(pd.read_excel, sheet_name=None, engine="calamine")
    yield Upload("20 contrasts, a sheet each", content.getvalue()), peer


def processor_seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main():
    options(__doc__).parse_args()
    network = load_example("human")

    def ours(file, rule=None):
        cutoffs = rule and Cutoff.parse_all(rule)
        match_experiment(read_experiment(file, ExperimentOptions(cutoffs=cutoffs)), network)

    def row(file, peer):
        first, again = processor_seconds(ours, file), processor_seconds(ours, file, "FDR < 0.1")
        theirs = processor_seconds(peer, io.BytesIO(file.content))
        times = {"read and matched": first, "another cut-off": again, "pandas": theirs}
        return {"table": file.name, **times, "ours / pandas": first / theirs}

    ours("TP53, P00533, no name")
    print_table(row(*each) for each in files(network.nodes))


if __name__ == "__main__":
    main()
