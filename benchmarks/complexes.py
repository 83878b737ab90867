"""The `complexes` method against its peers: known complexes recovered, and speed."""

import shutil
import sys
from functools import partial

import numpy as np

from benchmarks.common import options, print_table, timed
from benchmarks.complex_networks import five, held_out, others, with_references
from benchmarks.rivals import original_mcl
from benchmarks.running import cluster
from moduscape.analysis.scores.complex_scores import complex_scores

# Recorded, not rerun: composite and one-to-one F1 of ClusterONE 1.2 with its defaults, and of MCL
# and Leiden (constant Potts) with the setting that scores best on that network.
PEERS = ("ClusterONE", "MCL", "Leiden")
RECORDED = {
    "Collins": ((2.212, 0.606), (2.199, 0.610), (2.174, 0.634)),
    "Krogan core": ((1.999, 0.332), (1.875, 0.396), (2.003, 0.413)),
    "DIP": ((1.188, 0.299), (1.318, 0.230), (1.541, 0.224)),
    "BioGRID": ((1.617, 0.359), (1.000, 0.238), (1.789, 0.294)),
    "Human STRING": ((1.352, 0.149), (1.302, 0.183), (1.516, 0.243)),
}
# The product's own peers, each with the best F1 and the best composite that any setting gives.
SWEEPS = {
    "clusterone": [{}],
    "mcl": [{"inflation": value} for value in (2, 3, 4.5)],
    "leiden": [{"resolution": value} for value in (0.15, 0.3, 0.5, 0.7, 1, 1.7, 2.4)],
}


def scores(dataset, reference, name, settings):
    result = complex_scores(cluster(dataset, name, **settings).membership, reference)
    return result["composite"], result["f1_one_to_one"]


def compare(title, dataset, reference):
    score = partial(scores, dataset, reference)
    peers = RECORDED.get(title) or [
        np.max([score(name, one) for one in sweep], axis=0) for name, sweep in SWEEPS.items()
    ]
    figures = np.array([score("complexes", {}), *peers])
    composite, f1 = figures.T
    leads = f1[0] / f1[1:].max(), f1[0] / max(f1[1], 1e-3), composite[0] - composite[1:].max()
    return figures, np.array(leads)


def row(title, figures, leads):
    return {
        "Network": title,
        **{
            name: f"{f1:.3f} / {composite:.3f}"
            for name, (composite, f1) in zip(("complexes", *PEERS), figures, strict=True)
        },
        "F1 ÷ the best peer's": f"{leads[0]:.2f}",
        "F1 ÷ ClusterONE's": f"{leads[1]:.2f}",
        "Composite − the best peer's": f"{leads[2]:+.3f}",
    }


def rows(networks):
    results = []
    for network in networks:
        results.append(compare(*network))
        yield row(network[0], *results[-1])
    yield row("Mean", *(np.mean(part, axis=0) for part in zip(*results, strict=True)))


def speed(title, dataset):
    _, ours = timed(partial(cluster, dataset, "complexes"), repeats=5)
    _, theirs = original_mcl(dataset)
    ratio = f"{theirs / ours:.0f}"
    return {"Network": title, "Seconds": ours, "The mcl program": theirs, "× as fast": ratio}


def main():
    parser = options(__doc__, needs_data=True)
    parser.add_argument("--all", action="store_true", help="every network of the fit as well")
    given = parser.parse_args()
    if not shutil.which("mcl"):
        sys.exit("This benchmark needs the `mcl` program (Debian: apt install mcl).")
    timed_ones = [each for each in five(given.data) if each[0] in ("Collins", "BioGRID")]
    print_table([speed(title, dataset) for title, dataset, _ in timed_ones])
    parts = {
        "Fitted on, beside the peers' recorded figures": five,
        "Held out, beside this product's peers": held_out,
    } | ({"Also fitted on, beside this product's peers": others} if given.all else {})
    for caption, networks in parts.items():
        print(f"{caption}. One-to-one F1 / composite.\n")
        print_table(rows(with_references(given.data, networks(given.data))))


if __name__ == "__main__":
    main()
