"""Random networks in which every node keeps its number of partners. Importing this loads numba."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, edges_of
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.kernels import kernel

# A swap moves two edges, so this leaves fewer than one edge in 400 untouched.
_SWAPS_PER_EDGE = 3
# Dense networks refuse most swaps, and a clique or a star refuses them all.
_MAX_SWEEPS = 40
# How many swaps ahead their memory is asked for.
_AHEAD = 16
_EMPTY = 0


def rewired(
    adjacency: Sparse, random: np.random.Generator, on_sweep: Callable[[], None] = lambda: None
) -> Sparse:
    """Swap ends between pairs of edges, making no loop or double edge. Edges keep their weights."""
    sources, targets, weights = edges_of(adjacency)
    ends = np.column_stack((sources, targets))
    # A hash set of the edges, at most a quarter full.
    table = np.full(1 << (4 * len(ends)).bit_length(), _EMPTY, np.int64)
    _enter_edges(ends, table)
    swaps = 0
    for _ in range(_MAX_SWEEPS):
        if swaps >= _SWAPS_PER_EDGE * len(ends):
            break
        on_sweep()
        swaps += _swap_edge_ends(ends, table, random.integers(4 * len(ends), size=len(ends)))
    both_ways = ends.ravel(), ends[:, ::-1].ravel()
    return sparse.csr_array((weights.repeat(2), both_ways), adjacency.shape)


@kernel
def _enter_edges(ends: Array, table: Array) -> None:
    for edge in range(len(ends)):
        later = min(edge + _AHEAD, len(ends) - 1)
        prefetch(table, _home(_key(ends[later, 0], ends[later, 1]), len(table)))
        key = _key(ends[edge, 0], ends[edge, 1])
        table[_slot(table, key)] = key


@kernel
def _swap_edge_ends(ends: Array, table: Array, draws: Array) -> int:
    """Offer each edge one swap, and count those made."""
    swaps = 0
    for edge in range(len(ends)):
        if edge + 2 * _AHEAD < len(ends):
            prefetch(ends, draws[edge + 2 * _AHEAD] >> 2)
            a, b, c, d = _offer(ends, edge + _AHEAD, draws[edge + _AHEAD])
            for key in (_key(a, b), _key(c, d), _key(a, d), _key(c, b)):
                prefetch(table, _home(key, len(table)))

        a, b, c, d = _offer(ends, edge, draws[edge])
        first, second = _key(a, d), _key(c, b)
        if a == d or c == b:
            continue
        if table[_slot(table, first)] != _EMPTY or table[_slot(table, second)] != _EMPTY:
            continue
        _remove(table, _key(a, b))
        _remove(table, _key(c, d))
        table[_slot(table, first)] = first
        table[_slot(table, second)] = second
        other, side, other_side = _decoded(draws[edge])
        ends[edge, side], ends[other, other_side] = d, b
        swaps += 1
    return swaps


@kernel
def _decoded(draw: int) -> tuple[int, int, int]:
    """The other edge, and which end of this edge and of the other moves."""
    return draw >> 2, draw & 1, (draw >> 1) & 1


@kernel
def _offer(ends: Array, edge: int, draw: int) -> tuple[int, int, int, int]:
    """The edges a-b and c-d, which would become a-d and c-b."""
    other, side, other_side = _decoded(draw)
    a, b = ends[edge, 1 - side], ends[edge, side]
    return a, b, ends[other, 1 - other_side], ends[other, other_side]


@kernel
def _key(a: int, b: int) -> int:
    return min(a, b) * 2**31 + max(a, b)


@kernel
def _home(key: int, slots: int) -> int:
    return ((key ^ key >> 29) * 0x2545F4914F6CDD1D >> 32) & (slots - 1)


@kernel
def _slot(table: Array, key: int) -> int:
    """Where the key is, or the empty slot where it belongs."""
    slot = _home(key, len(table))
    while table[slot] != key and table[slot] != _EMPTY:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _remove(table: Array, key: int) -> None:
    """The keys that follow it are entered again, as the gap would hide them."""
    slot = _slot(table, key)
    table[slot] = _EMPTY
    while True:
        slot = (slot + 1) & (len(table) - 1)
        moved = table[slot]
        if moved == _EMPTY:
            return
        table[slot] = _EMPTY
        table[_slot(table, moved)] = moved
