"""The partners that the two ends of each edge have in common."""

import numpy as np

from moduscape.core.arrays import Array, Sparse
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.compiled.rows import Rows, prefetch_entries, rows_of
from moduscape.core.kernels import kernel

_AHEAD = 12


def shared_partners(network: Sparse) -> Array:
    """network @ network, at each of its entries."""
    shared = np.zeros(network.nnz)
    _sum_shared_partners(rows_of(network), np.zeros(network.shape[0], network.dtype), shared)
    return shared


@kernel
def _sum_shared_partners(network: Rows, row: Array, shared: Array) -> None:
    """Each edge walks the partners of its smaller end, so that a hub costs only its degree."""
    starts, partners, weights = network
    for a in range(len(row)):
        degree = starts[a + 1] - starts[a]
        for edge in range(starts[a], starts[a + 1]):
            row[partners[edge]] = weights[edge]
        for edge in range(starts[a], starts[a + 1]):
            if edge + 2 * _AHEAD < len(partners):
                prefetch(starts, partners[edge + 2 * _AHEAD])
                later = partners[edge + _AHEAD]
                if starts[later + 1] - starts[later] <= degree:
                    prefetch_entries(partners, weights, starts[later], starts[later + 1])
            b = partners[edge]
            excess = degree - (starts[b + 1] - starts[b])
            if excess > 0 or (excess == 0 and a < b):
                total, back = 0.0, 0
                for onward in range(starts[b], starts[b + 1]):
                    total += weights[onward] * row[partners[onward]]
                    back = onward if partners[onward] == a else back
                shared[edge] = shared[back] = total
        for edge in range(starts[a], starts[a + 1]):
            row[partners[edge]] = 0
