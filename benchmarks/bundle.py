"""How much of a list the bundled networks connect, and how well orthology carries a list over."""

from functools import cache

import numpy as np
import pandas as pd

from benchmarks.common import options, print_table
from moduscape.data.examples import load_example
from moduscape.data.names.genes import bundled_genes, noncoding_symbols, recognise_organism
from moduscape.data.names.organisms import BY_ORTHOLOGY
from moduscape.data.proteins.matching import NodeFinder, genes_of

_LISTS, _SIZE = 100, 300


@cache
def finder(example):
    network = load_example(example)
    return NodeFinder(network.nodes, genes_of(network))


def share_connected(example, names):
    """Of the names given, those with an edge to another."""
    network = load_example(example)
    nodes = [network.positions[node] for node in finder(example).nodes_of(names) if node]
    return np.count_nonzero(network.network[nodes][:, nodes].sum(axis=1)) / len(names)


def random_lists(symbols):
    random = np.random.default_rng(0)
    return [random.choice(symbols, _SIZE, replace=False).tolist() for _ in range(_LISTS)]


def human_rows(folder):
    genes = set(bundled_genes("human").symbols) - noncoding_symbols()
    # NCBI's predictions that have no approved symbol.
    approved = sorted(symbol for symbol in genes if not symbol.startswith("LOC"))
    preys = (
        pd.read_csv(folder / "hits" / "gordon2020_baits.tsv", sep="\t")["PreyGene"]
        .unique()
        .tolist()
    )
    for network in ("human-string", "human"):
        yield {
            "Network": network,
            **{
                title: np.mean([share_connected(network, names) for names in random_lists(pool)])
                for title, pool in (("Approved genes", approved), ("With LOC", sorted(genes)))
            },
            "Gordon's preys": share_connected(network, preys),
        }


def animal_rows():
    for organism in BY_ORTHOLOGY:
        lists = random_lists(bundled_genes(organism).symbols)[:20]
        for network in ("human", "mouse") if organism.name == "mouse" else ("human",):
            yield {
                "List": organism.name,
                "Network": network,
                "Recognised": np.mean([recognise_organism(names) == organism for names in lists]),
                "Connected": np.mean([share_connected(network, names) for names in lists]),
            }


if __name__ == "__main__":
    print_table(human_rows(options(__doc__, needs_data=True).parse_args().data))
    print_table(animal_rows())
