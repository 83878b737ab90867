"""Dense subgraph partition (DSP): the exact density decomposition, in connected parts.

A hyperedge counts for the least dense of its members. So once the vertices are split into a denser
and a sparser side, or into components, each piece is a hypergraph that can be split by itself.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.codec import storable
from moduscape.core.context import Context
from moduscape.core.kernels import kernel, map_in_threads
from moduscape.methods.hdhpa.apriori import QUICK_ITEMSETS
from moduscape.methods.hdhpa.balance import below_mean_density
from moduscape.methods.hdhpa.hyperedges import WEIGHT_UNIT, Hypergraph

_HYPEREDGES_A_BATCH = 20_000


@storable
@dataclass(frozen=True, eq=False)
class DenseParts:
    """part: for each vertex, or -1 if it is in no hyperedge. density: for each part, falling."""

    part: Array
    density: Array


class _Sorted(NamedTuple):
    """A hypergraph, kept so that each piece is a stretch of its vertices and of its hyperedges.

    `members` are positions in their own piece's stretch of `vertices`. A piece is a row of four:
    its first vertex, its last plus one, and the same for its hyperedges.
    """

    vertices: Array
    members: Array
    weights: Array


def dense_parts(context: Context, hypergraph: Hypergraph) -> DenseParts:
    size, count = hypergraph.size, len(hypergraph.weights)
    if count > QUICK_ITEMSETS:
        context.expect_long_work()
    whole = _Sorted(
        np.arange(size, dtype=np.int32), hypergraph.members.copy(), hypergraph.weights.copy()
    )

    def split(settled: float, batch: Array) -> tuple[Array, Array]:
        context.progress("Finding the dense parts", settled)
        is_dense = np.zeros(len(batch), bool)
        pieces = np.empty((np.sum(batch[:, 1] - batch[:, 0]), 4), np.int64)
        found = _split_pieces(whole, batch, is_dense, pieces)
        return batch[is_dense], pieces[:found]

    pieces = np.array([[0, size, 0, count]], np.int64)
    parts: list[Array] = []
    while len(pieces):
        work = np.cumsum(pieces[:, 3] - pieces[:, 2])
        cuts = np.flatnonzero(np.diff(work // _HYPEREDGES_A_BATCH)) + 1
        settled = 1 - int(work[-1]) / max(count, 1)
        results = map_in_threads(partial(split, settled), np.split(pieces, cuts))
        dense, smaller = zip(*results, strict=True)
        parts += dense
        pieces = np.concatenate(smaller)
    return _by_falling_density(whole, np.concatenate(parts))


def _by_falling_density(whole: _Sorted, parts: Array) -> DenseParts:
    first, last, first_edge, last_edge = parts.T
    weight_before = np.cumulative_sum(whole.weights, include_initial=True)
    sizes = last - first
    density = (weight_before[last_edge] - weight_before[first_edge]) / sizes
    order = np.lexsort((whole.vertices[first], -density))
    places = np.arange(sizes.sum()) + np.repeat(last - np.cumsum(sizes), sizes)
    part = np.full(len(whole.vertices), -1, np.int32)
    part[whole.vertices[places]] = np.repeat(np.argsort(order), sizes)
    return DenseParts(part, density[order] * WEIGHT_UNIT)


@kernel
def _split_pieces(whole: _Sorted, pieces: Array, is_dense: Array, smaller: Array) -> int:
    """Split each piece into its components, or else its two sides, unless it is a dense part.

    Lists those that have hyperedges in `smaller`, and counts them.
    """
    found = 0
    for piece in range(len(pieces)):
        first, first_edge = pieces[piece, 0], pieces[piece, 2]
        vertices = whole.vertices[first : pieces[piece, 1]]
        members = whole.members[first_edge : pieces[piece, 3]]
        weights = whole.weights[first_edge : pieces[piece, 3]]
        side = np.zeros(len(vertices), np.int32)
        sides = _label_components(members, side)
        if sides == 1 and below_mean_density(members, weights, side) == 0:
            is_dense[piece] = len(weights) > 0
            continue
        sides = max(sides, 2)
        bounds = _sort_by_side(vertices, members, weights, side, sides)
        for row in range(sides):
            if bounds[row + 1, 1] > bounds[row, 1]:
                for end in range(2):
                    smaller[found, end] = first + bounds[row + end, 0]
                    smaller[found, 2 + end] = first_edge + bounds[row + end, 1]
                found += 1
    return found


@kernel
def _label_components(members: Array, label: Array) -> int:
    """Set `label` to each vertex's component, and count those."""
    for vertex in range(len(label)):
        label[vertex] = vertex
    for edge in range(len(members)):
        root = -1
        for slot in range(members.shape[1]):
            vertex = members[edge, slot]
            if vertex >= 0:
                while label[vertex] != vertex:
                    label[vertex] = label[label[vertex]]
                    vertex = label[vertex]
                if root < 0:
                    root = vertex
                elif vertex < root:
                    label[root] = vertex
                    root = vertex
                else:
                    label[vertex] = root
    count = 0
    for vertex in range(len(label)):
        if label[vertex] == vertex:
            label[vertex] = count
            count += 1
        else:
            label[vertex] = label[label[vertex]]
    return count


@kernel
def _sort_by_side(
    vertices: Array, members: Array, weights: Array, side: Array, sides: int
) -> Array:
    """A counting sort. A hyperedge goes to its members' last side, and keeps only those there.

    Returns a row for each side, of its first vertex and first hyperedge, and one for the end.
    """
    old_vertices, old_members, old_weights = vertices.copy(), members.copy(), weights.copy()
    bounds, position = np.zeros((sides + 2, 2), np.int64), np.zeros(len(side), np.int32)
    for vertex in range(len(vertices)):
        position[vertex] = bounds[side[vertex] + 2, 0]
        bounds[side[vertex] + 2, 0] += 1
    for edge in range(len(members)):
        bounds[_last_side(members, edge, side) + 2, 1] += 1
    for row in range(2, len(bounds)):
        bounds[row, 0] += bounds[row - 1, 0]
        bounds[row, 1] += bounds[row - 1, 1]
    for vertex in range(len(vertices)):
        vertices[bounds[side[vertex] + 1, 0]] = old_vertices[vertex]
        bounds[side[vertex] + 1, 0] += 1
    for edge in range(len(members)):
        last = _last_side(old_members, edge, side)
        row, filled = bounds[last + 1, 1], 0
        bounds[last + 1, 1] += 1
        weights[row] = old_weights[edge]
        for slot in range(members.shape[1]):
            vertex = old_members[edge, slot]
            members[row, slot] = -1
            if vertex >= 0 and side[vertex] == last:
                members[row, filled] = position[vertex]
                filled += 1
    return bounds


@kernel
def _last_side(members: Array, edge: int, side: Array) -> int:
    last = 0
    for slot in range(members.shape[1]):
        if members[edge, slot] >= 0 and side[members[edge, slot]] > last:
            last = side[members[edge, slot]]
    return last
