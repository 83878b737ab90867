"""How many clusters reach q ≤ 0.05 in real networks, noise and random lists, and how fast."""

from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np

from benchmarks.common import options, print_table, timed
from benchmarks.peers import NETWORKS
from moduscape.core.arrays import row_sizes
from moduscape.core.context import Context
from moduscape.data.examples import load_example
from moduscape.data.loading import load_dataset
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.proteins.hit_tables import read_measured
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.recipes import Recipe, build
from moduscape.methods.complexes import METHOD
from moduscape.runs.cache import MemoryCache
from moduscape.runs.run import Request
from moduscape.studies.attachments import SIGNIFICANCE, run_with_q
from moduscape.studies.chance import significance
from moduscape.studies.rewiring import rewired

SMALL_NETWORKS = 100
LIST_SIZES = (30, 100, 300, 1000, 3000)


def count_significant(dataset):
    settings = METHOD.settings.resolve(dataset)
    clustering = METHOD.run(dataset.blind, settings, Context())
    test = partial(significance, dataset, METHOD, settings, clustering, Context())
    by_reruns, seconds = timed(partial(test, reruns=True))
    return {
        "Clusters": clustering.count,
        "Significant by reruns": by_reruns.significant.sum(),
        "By the bound": test(reruns=False).significant.sum(),
        "Reruns": by_reruns.reruns,
        "Seconds": seconds,
    }


def random_network(nodes, edges, seed):
    return load_dataset(nx.gnm_random_graph(nodes, edges, seed))


def large_networks(datasets):
    for title, dataset in datasets.items():
        noise = replace(dataset, adjacency=rewired(dataset.network, np.random.default_rng(1)))
        yield {"Network": title, **count_significant(dataset)}
        yield {"Network": f"{title}, rewired", **count_significant(noise)}
    yield {"Network": "Erdős–Rényi", **count_significant(random_network(10_000, 60_000, 0))}


def small_noise():
    for nodes, edges in ((50, 100), (100, 400), (300, 900)):
        counts = [count_significant(random_network(nodes, edges, s)) for s in range(SMALL_NETWORKS)]
        fooled = sum(count["Significant by reruns"] > 0 for count in counts)
        yield {
            "Erdős–Rényi": f"{nodes} nodes, {edges} edges",
            "Networks with a significant cluster": f"{fooled} of {SMALL_NETWORKS}",
            "Seconds": float(np.median([count["Seconds"] for count in counts])),
        }


def rewiring_speed(title, dataset):
    _, ours = timed(lambda: rewired(dataset.network, np.random.default_rng(0)), repeats=5)
    graph, swaps = nx.from_scipy_sparse_array(dataset.network), 3 * dataset.edge_count
    _, theirs = timed(lambda: nx.double_edge_swap(graph, swaps, 10 * swaps, seed=0))
    return {"Rewiring": title, "Seconds": ours, "× as fast as NetworkX": f"{theirs / ours:.0f}"}


def significant_in(context, network, names, method="auto", **recipe):
    dataset = build(context, Recipe(network, proteins=ProteinList(tuple(names)), **recipe))
    run = run_with_q(context, Request.of(dataset, method))
    return run.attachments[SIGNIFICANCE].significant.sum()


def random_lists(networks, measured, trials):
    """The sizes take turns. None of these lists should have a significant cluster."""
    context, random = Context(cache=MemoryCache()), np.random.default_rng(1)
    for title, network in networks.items():
        degrees = row_sizes(network.network)
        cases = {
            "Uniform": (network.nodes, None, {}),
            "By degree": (network.nodes, degrees / degrees.sum(), {}),
            "Measured": (sorted(set(measured.names)), None, {"background": measured}),
            "With linkers": (network.nodes, None, {"linkers": True}),
            "By leiden": (network.nodes, None, {"method": "leiden"}),
        }
        row = {"Random lists with a significant cluster": title}
        for case, (pool, weights, how) in cases.items():
            sizes = np.resize(LIST_SIZES, trials).clip(max=len(pool) // 2)
            lists = (random.choice(pool, n, replace=False, p=weights).tolist() for n in sizes)
            fooled = sum(significant_in(context, network, each, **how) > 0 for each in lists)
            row[case] = f"{fooled} of {trials}"
        yield row


def list_speed(networks):
    for title, network in networks.items():
        row = {"Seconds from a list to its q": title}
        for size in LIST_SIZES:
            names = np.random.default_rng(0).choice(network.nodes, size, replace=False).tolist()
            work = partial(significant_in, Context(), network, names)
            row[f"{size:,} proteins"] = timed(work)[1]
        yield row


def check_lists(folder, trials):
    networks = {name: load_example(name) for name in ("human", "human-string")}
    networks["BioPlex 3"] = load_dataset(folder / "human/bioplex3.tsv.gz")
    measured = read_measured(folder / "hits/bojkova2020_timecourse.csv.gz", HitOptions(values=()))
    print_table(random_lists(networks, measured, trials))
    print_table(list_speed(networks))


def check_networks(folder):
    paths = {title: path for title, (path, *_) in NETWORKS.items()} | {"HuRI": "human/huri.tsv.gz"}
    datasets = {title: load_dataset(folder / path) for title, path in paths.items()}
    count_significant(datasets["Collins"])  # Compiles and imports.
    print_table(list(large_networks(datasets)))
    print_table(list(small_noise()))
    print_table([rewiring_speed("Human STRING", datasets["Human STRING"])])


def main():
    parser = options(__doc__, needs_data=True)
    parser.add_argument(
        "--lists", type=int, metavar="N", help="try N random lists of each kind instead"
    )
    given = parser.parse_args()
    if given.lists:
        check_lists(given.data, given.lists)
    else:
        check_networks(given.data)


if __name__ == "__main__":
    main()
