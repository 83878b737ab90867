"""The slow stage: every group worth considering, and how much it looks like a complex."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, row_of_entries, row_sizes
from moduscape.core.codec import storable
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.methods.complexes.affinity import affinities, confidences
from moduscape.methods.complexes.measures import Measures, measure
from moduscape.methods.complexes.tree import branches

_MIN_SIZE = 3
_MAX_LIVE_EDGES = 100_000
_EDGES_A_BATCH = 100_000
# A hub would otherwise join, and have its partners read for, thousands of small branches.
_MAX_PARTNERS_PER_MEMBER = 100
# Two halves barely touch if their linkage is below this share of the mean affinity inside.
_MIN_LINKAGE = 0.03
# Sums that differ by less than this share are equal but for rounding.
_TIE = 1e-9


@storable
@dataclass(frozen=True, eq=False)
class ComplexCandidates:
    """A row of ones for each candidate, and four numbers of at most 1 for each.

    density: the share of its pairs that are edges.
    confidence: the mean over its edges.
    cohesion: the share of its members' affinity that stays inside.
    standout: a / (a + b), for the mean affinity a among members and b to the closest outsider.
    """

    groups: Sparse
    density: Array
    confidence: Array
    cohesion: Array
    standout: Array


def find_candidates(context: Context, dataset: Dataset) -> ComplexCandidates:
    if dataset.edge_count > _MAX_LIVE_EDGES:
        context.expect_long_work()
    context.progress("Ranking the weights", 0.0)
    confidence = confidences(dataset.network)
    context.progress("Comparing partners", 0.05)
    affinity = affinities(confidence)
    tree, linkages = branches(
        affinity, lambda done: context.progress("Building the tree", 0.15 + 0.55 * done)
    )
    degrees, totals = row_sizes(affinity), affinity.sum(axis=1)
    plain, with_rival = [], []
    batches = np.array_split(_by_root(tree), dataset.edge_count // _EDGES_A_BATCH + 1)
    for done, batch in enumerate(batches):
        context.progress("Measuring the branches", 0.7 + 0.3 * done / len(batches))
        groups = tree[batch]
        measures = measure(groups, confidence, affinity)
        plain.append(_describe_distinct(groups, measures, linkages[batch], totals))
        rows, groups = _with_rivals(groups, measures.rival, degrees)
        measures = measure(groups, confidence, affinity)
        with_rival.append(_describe_distinct(groups, measures, linkages[batch[rows]], totals))
    groups, *numbers = zip(*plain, *with_rival, strict=True)
    return ComplexCandidates(sparse.vstack(groups, format="csr"), *map(np.concatenate, numbers))


def _by_root(tree: Sparse) -> Array:
    """An order in which nested branches follow each other, and find their edges in the cache."""
    root = np.zeros(tree.shape[1], np.int32)
    np.maximum.at(root, tree.indices, row_of_entries(tree))
    return np.argsort(root[tree.indices[tree.indptr[:-1]]], kind="stable")


def _with_rivals(tree: Sparse, rivals: Array, degrees: Array) -> tuple[Array, Sparse]:
    """Branches with their closest outsider added, which is how complexes share a subunit."""
    affordable = degrees[rivals] <= _MAX_PARTNERS_PER_MEMBER * row_sizes(tree)
    [rows] = np.nonzero((rivals >= 0) & affordable)
    singles = sparse.eye_array(tree.shape[1], dtype=np.int32, format="csr")
    return rows, tree[rows] + singles[rivals[rows]]


def _describe_distinct(
    groups: Sparse, measures: Measures, linkages: Array, affinity_totals: Array
) -> tuple[Sparse, Array, Array, Array, Array]:
    """The fields of ComplexCandidates, for the groups that have a boundary of their own."""
    sizes = row_sizes(groups).astype(float)
    pairs = sizes * (sizes - 1)
    inside, outside = measures.affinity / pairs, measures.rival_tie / sizes
    [rows] = np.nonzero(
        (sizes >= _MIN_SIZE)
        & (linkages >= _MIN_LINKAGE * inside)
        # These rule out part of a clique, and a hub with some of its leaves.
        & (inside > outside * (1 + _TIE))
        & ~np.isclose(measures.weakest_tie, measures.rival_tie, rtol=_TIE, atol=0)
    )
    distinct = groups[rows]
    return (
        distinct,
        (measures.edges / pairs)[rows],
        (measures.confidence / measures.edges)[rows],
        measures.affinity[rows] / (distinct @ affinity_totals),
        (inside / (inside + outside))[rows],
    )
