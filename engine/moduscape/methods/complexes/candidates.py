"""The slow stage: every group worth considering, with its traits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, row_of_entries, row_sizes
from moduscape.core.codec import storable
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.methods.complexes.affinity import affinities, confidences
from moduscape.methods.complexes.measures import Measures, measure
from moduscape.methods.complexes.traits import Surroundings, Traits
from moduscape.methods.complexes.tree import branches

_MIN_SIZE = 3
_MAX_RIVALS = 2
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
    """For each candidate, a row of ones at its members and a row of its `Traits`.

    alone: whether it is a clique that no edge leaves.
    """

    groups: Sparse
    traits: Array
    alone: Array


def find_candidates(context: Context, dataset: Dataset) -> ComplexCandidates:
    if dataset.edge_count == 0:
        nothing = sparse.csr_array((0, dataset.size), dtype=np.int32)
        return ComplexCandidates(nothing, np.zeros((0, len(Traits._fields))), np.zeros(0, bool))
    if dataset.edge_count > _MAX_LIVE_EDGES:
        context.expect_long_work()
    context.progress("Ranking the weights", 0.0)
    confidence = confidences(dataset.network)
    context.progress("Comparing partners", 0.05)
    affinity = affinities(confidence)
    tree, linkages = branches(
        affinity, lambda done: context.progress("Building the tree", 0.25 + 0.45 * done)
    )
    surroundings = Surroundings(confidence, affinity)
    # A group's sum of these tells it from any other.
    keys = np.random.default_rng(0).integers(2**64, size=dataset.size, dtype=np.uint64)
    groups, traits, alone = [], [], []
    batches = np.array_split(_by_root(tree), dataset.edge_count // _EDGES_A_BATCH + 1)
    for done, batch in enumerate(batches):
        context.progress("Measuring the branches", 0.7 + 0.3 * done / len(batches))
        for found, measures in _grown(tree[batch], linkages[batch], confidence, affinity, keys):
            described = surroundings.traits(found, measures)
            groups.append(found)
            traits.append(np.column_stack(described))
            alone.append((described.density == 0) & (measures.rival < 0))
    return ComplexCandidates(
        sparse.vstack(groups, format="csr"), np.concatenate(traits), np.concatenate(alone)
    )


def _by_root(tree: Sparse) -> Array:
    """An order in which nested branches follow each other, and find their edges in the cache."""
    root = np.zeros(tree.shape[1], np.int32)
    np.maximum.at(root, tree.indices, row_of_entries(tree))
    return np.argsort(root[tree.indices[tree.indptr[:-1]]], kind="stable")


def _grown(
    groups: Sparse, linkages: Array, confidence: Sparse, affinity: Sparse, keys: Array
) -> Iterator[tuple[Sparse, Measures]]:
    """Branches, then each with its closest outsiders added, which is how complexes share subunits.

    Gives only those that have a boundary of their own.
    """
    degrees, n = row_sizes(affinity), len(keys)
    seen = sums = groups.astype(np.uint64) @ keys
    for added in range(_MAX_RIVALS + 1):
        measures = measure(groups, confidence, affinity)
        bounded = _has_boundary(row_sizes(groups).astype(float), measures, linkages)
        yield groups[bounded], Measures._make(values[bounded] for values in measures)
        if added == _MAX_RIVALS:
            return
        rivals = measures.rival
        sums = sums + keys[rivals]
        affordable = degrees[rivals] <= _MAX_PARTNERS_PER_MEMBER * row_sizes(groups)
        [rows] = np.nonzero((rivals >= 0) & affordable & ~np.isin(sums, seen))
        rows = rows[np.sort(np.unique(sums[rows], return_index=True)[1])]
        groups = groups[rows] + sparse.eye_array(n, dtype=np.int32, format="csr")[rivals[rows]]
        sums, linkages = sums[rows], linkages[rows]
        seen = np.concatenate([seen, sums])


def _has_boundary(sizes: Array, measures: Measures, linkages: Array) -> Array:
    inside, outside = measures.affinity / (sizes * (sizes - 1)), measures.rival_tie / sizes
    bounded: Array = (
        (sizes >= _MIN_SIZE)
        & (linkages >= _MIN_LINKAGE * inside)
        # These rule out part of a clique, and a hub with some of its leaves.
        & (inside > outside * (1 + _TIE))
        & ~np.isclose(measures.weakest_tie, measures.rival_tie, rtol=_TIE, atol=0)
    )
    return bounded
