"""Transactions: the sets of nodes in which frequent groups are sought, one a row."""

import numpy as np
from scipy import sparse

from moduscape.analysis.grouping.neighbours import nearest_neighbours
from moduscape.core.arrays import Array, Matrix, Sparse, binary, row_of_entries, row_sizes
from moduscape.core.compiled.partners import shared_partners
from moduscape.core.compiled.rows import Rows
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.details import NodeMap
from moduscape.core.kernels import kernel

_QUICK_ENTRIES = 1_000_000
_PAIRS_AT_ONCE = 5_000


def given_sets(context: Context, dataset: Dataset) -> Sparse:
    assert dataset.sets is not None
    return binary(dataset.sets)


def whole_neighbourhoods(context: Context, dataset: Dataset) -> Sparse:
    return _with_self(dataset.network)


def best_neighbourhoods(context: Context, dataset: Dataset, neighbours: int) -> Sparse:
    """Each node with its best neighbours, by weight × the cosine of their closed neighbourhoods.

    Where nodes have features, a neighbour with the same ones counts twice.
    """
    network = dataset.network
    if network.nnz > _QUICK_ENTRIES:
        context.expect_long_work()
    context.progress("Choosing each node's best neighbours")
    rows, columns, sizes = row_of_entries(network), network.indices, row_sizes(network) + 1.0
    links = sparse.csr_array(
        (np.ones(network.nnz, np.int8), columns, network.indptr), network.shape
    )
    # Both ends of an edge are in both closed neighbourhoods.
    shared = shared_partners(links) + 2
    strengths = network.data * shared / np.sqrt(sizes[rows] * sizes[columns])
    if dataset.features is not None:
        strengths *= 1 + _feature_cosines(context, dataset.features, rows, columns)
    best = np.full(network.nnz, -1, np.int32)
    _choose_best(Rows(network.indptr, columns, strengths), neighbours, best)
    kept = best[best >= 0]
    return _with_self(
        sparse.csr_array((strengths[kept], (rows[kept], columns[kept])), network.shape)
    )


def map_neighbourhoods(context: Context, node_map: NodeMap, neighbours: int) -> Sparse:
    """Each point with those of its nearest neighbours in the map that have it among theirs."""
    size = len(node_map.positions)
    count = min(neighbours, size - 1)
    if size * count > _QUICK_ENTRIES:
        context.expect_long_work()
    nearest, _ = nearest_neighbours(node_map.positions, count)
    entries = (np.ones(nearest.size, bool), nearest.ravel(), np.arange(size + 1) * count)
    links = sparse.csr_array(entries, shape=(size, size))
    return _with_self(links * links.T)


def _feature_cosines(context: Context, features: Matrix, left: Array, right: Array) -> Array:
    """For each pair of rows; 0 for a negative one, or where a node has no features."""
    from sklearn.preprocessing import normalize

    context.expect_long_work()
    rows, cosines = normalize(features), np.zeros(len(left))
    for first in range(0, len(left), _PAIRS_AT_ONCE):
        context.progress("Comparing the features of neighbours", first / len(left))
        pairs = slice(first, first + _PAIRS_AT_ONCE)
        cosines[pairs] = (rows[left[pairs]] * rows[right[pairs]]).sum(axis=1)
    return cosines.clip(0)


def _with_self(links: Sparse) -> Sparse:
    return binary(links + sparse.eye_array(links.shape[0]))


@kernel
def _choose_best(links: Rows, count: int, best: Array) -> None:
    """List each row's strongest entries, by insertion, at the head of its stretch of `best`.

    Ties go to the nodes that follow the row's own, so that no member of a clique is left out.
    """
    starts, columns, strengths = links
    for row in range(len(starts) - 1):
        first, degree = starts[row], starts[row + 1] - starts[row]
        earlier = 0
        while earlier < degree and columns[first + earlier] < row:
            earlier += 1
        for turn in range(degree):
            entry, place = first + (earlier + turn) % degree, min(turn, count)
            while place > 0 and strengths[best[first + place - 1]] < strengths[entry]:
                if place < count:
                    best[first + place] = best[first + place - 1]
                place -= 1
            if place < count:
                best[first + place] = entry
