"""Which databases hold each edge of a network that was joined from several."""

import functools
import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, canonical, edges_of, row_sizes
from moduscape.core.dataset import Dataset

if TYPE_CHECKING:
    import pandas as pd

MOUSE_STRING = "mouse-string"
LINKED_BY_ORTHOLOGY = "linked by orthology alone"
SOURCES = {
    "string": "STRING",
    "string-surest": "STRING's surest",
    "biogrid": "BioGRID",
    "intact": "IntAct",
    MOUSE_STRING: "Mouse STRING",
}


def joined(sources: Iterable[Sparse]) -> Sparse:
    upper = functools.reduce(operator.add, sources)
    return canonical(upper + upper.T).astype(float)


def source_titles(dataset: Dataset) -> dict[str, str]:
    suffix = " by orthology" if dataset.origin.organism == "mouse" else ""
    return {
        name: SOURCES.get(name, name) + ("" if name == MOUSE_STRING else suffix)
        for name in dataset.edge_sources
    }


def edges_by_source(dataset: Dataset) -> dict[str, int]:
    """By title."""
    return {
        title: int((dataset.edge_sources[name] * dataset.network).count_nonzero())
        for name, title in source_titles(dataset).items()
    }


def sources_by_edge(dataset: Dataset) -> Array:
    """In the order of `edges_of`, the titles of the sources that hold each edge."""
    firsts, seconds, _ = edges_of(dataset.network)
    choices, which = [""], np.zeros(len(firsts), int)
    for name, title in source_titles(dataset).items() if len(firsts) else ():
        which += len(choices) * (dataset.edge_sources[name][firsts, seconds] > 0)
        choices += [f"{others}, {title}".removeprefix(", ") for others in choices]
    return np.array(choices, object)[which]


def edge_table(dataset: Dataset) -> pd.DataFrame:
    import pandas as pd

    names, (firsts, seconds, weights) = np.array(dataset.nodes, object), edges_of(dataset.network)
    table = pd.DataFrame({"source": names[firsts], "target": names[seconds], "weight": weights})
    return table.assign(sources=sources_by_edge(dataset)) if dataset.edge_sources else table


def linked_by_orthology_alone(dataset: Dataset) -> Array:
    """By node of a mouse network: it has edges, and the mouse's own data give none of them."""
    has_edges: Array = row_sizes(dataset.network) > 0
    if not dataset.edge_sources or dataset.origin.organism != "mouse":
        return np.zeros_like(has_edges)
    if (own := dataset.edge_sources.get(MOUSE_STRING)) is None:
        return has_edges
    alone: Array = has_edges & ((joined([own]) * dataset.network).sum(axis=0) == 0)
    return alone


def sources_among(part: Dataset, whole: Dataset) -> dict[str, Sparse]:
    """`part`'s sources, renumbered for a network that has its nodes in their order, and more."""
    places = np.array([whole.positions[node] for node in part.nodes], np.int32)
    pairs = {name: matrix.tocoo() for name, matrix in part.edge_sources.items()}
    return {
        name: sparse.csr_array((p.data, (places[p.row], places[p.col])), (whole.size,) * 2)
        for name, p in pairs.items()
    }
