"""The Markov process on a sparse matrix, in which row i says where walks from node i end."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from moduscape.analysis.grouping.partitions import without_singletons
from moduscape.core.arrays import Array, Sparse, row_of_entries
from moduscape.core.clustering import Clustering, membership_of_labels
from moduscape.core.compiled.rows import Rows
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.kernels import map_in_threads
from moduscape.core.limits import check_limit
from moduscape.methods.mcl import expansion

_MAX_ENTRIES = 200_000_000
_SETTLED = 1e-4
_MAX_ROUNDS = 200
# At most this many multiplications in one thread's share, between two chances to cancel.
_BLOCK_WORK = 1_000_000
_QUICK_WORK = 60_000_000


def markov_clusters(context: Context, dataset: Dataset, inflation: float) -> Clustering:
    context.progress("Starting the walks")
    flow = _first_steps(dataset.network)
    for number in range(1, _MAX_ROUNDS + 1):
        flow = _next_round(context, flow, inflation, f"Spreading the walks, round {number}")
        if _unevenness(flow) < _SETTLED:
            return Clustering(_clusters_of(flow))
    note = f"MCL had not settled after {_MAX_ROUNDS} rounds; a higher inflation settles sooner."
    return Clustering(_clusters_of(flow), notes=(note,))


def _first_steps(adjacency: Sparse) -> Rows:
    """As in the original program, each node gets a loop as heavy as its heaviest edge."""
    heaviest = adjacency.max(axis=1).toarray()
    looped = adjacency + sparse.diags_array(np.where(heaviest > 0, heaviest, 1))
    looped.data /= looped.sum(axis=1)[row_of_entries(looped)]
    looped = looped.astype(np.float32)
    looped.eliminate_zeros()
    # Unsigned indices spare the kernels' innermost loops a check for negative ones.
    flow = Rows(looped.indptr.astype(np.uint32), looped.indices.astype(np.uint32), looped.data)
    expansion.sort_by_power(flow)
    return flow


def _next_round(context: Context, flow: Rows, inflation: float, text: str) -> Rows:
    """Square the matrix, raise its entries to the power `inflation`, and prune it."""
    context.progress(text)
    followed = np.minimum(np.diff(flow.starts), expansion.MOST_FOLLOWED).astype(np.uint16)
    work = np.add.reduceat(followed[flow.columns], flow.starts[:-1], dtype=np.int64)
    room = np.minimum(work, expansion.ROW_ENTRIES)
    check_limit(int(room.sum()), _MAX_ENTRIES, "links for MCL to hold")
    work_before, total = np.cumsum(work) - work, work.sum()
    if total > _QUICK_WORK:
        context.expect_long_work()
    # Each block clears a sum for every node, which must stay a small part of its work.
    cuts = np.flatnonzero(np.diff(work_before // max(_BLOCK_WORK, 100 * len(work)))) + 1

    def advance(rows: Array) -> Rows:
        context.progress(text, work_before[rows[0]] / total)
        most, starts = room[rows].sum(), np.zeros(len(rows) + 1, np.uint32)
        new = Rows(starts, np.empty(most, np.uint32), np.empty(most, np.float32))
        expansion.square_and_inflate(flow, rows, inflation, new)
        expansion.sort_by_power(new)
        return Rows(starts, new.columns[: starts[-1]].copy(), new.values[: starts[-1]].copy())

    starts, columns, shares = zip(
        *map_in_threads(advance, np.split(np.arange(len(work)), cuts)), strict=True
    )
    sizes = np.concatenate([np.diff(own) for own in starts])
    all_starts = np.cumulative_sum(sizes, dtype=np.uint32, include_initial=True)
    return Rows(all_starts, np.concatenate(columns), np.concatenate(shares))


def _unevenness(flow: Rows) -> float:
    """0 once each row's entries are equal, which inflation no longer changes."""
    largest = np.maximum.reduceat(flow.values, flow.starts[:-1])
    return float(np.max(largest * np.diff(flow.starts)) - 1)


def _clusters_of(settled: Rows) -> Sparse:
    """Attractors that reach each other form a cluster, with the nodes that flow to them.

    A node that flows equally to two clusters joins that of the attractor named first.
    """
    size = len(settled.starts) - 1
    flow = sparse.csr_array((settled.values, settled.columns, settled.starts), (size, size))
    flow.sort_indices()
    rows = row_of_entries(flow)
    followed = (flow.diagonal() > 0)[rows]
    followed[flow.indptr[:-1]] = True
    links = sparse.coo_array(
        (flow.data[followed], (rows[followed], flow.indices[followed])), flow.shape
    )
    _, labels = connected_components(links, directed=False)
    return membership_of_labels(without_singletons(labels))
