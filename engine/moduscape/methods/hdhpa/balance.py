"""The maximum flow behind DSP: which vertices of a hypergraph are at least as dense as the whole.

Each hyperedge shares its weight out among its members. Push-relabel moves shares from vertices
above the mean load to those below it. The vertices that are left with no path to one below are the
largest S that maximises weight(S) − mean × |S|. Loads are scaled by the number of vertices, so
that they stay whole numbers.
"""

from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.kernels import kernel


class _Flow(NamedTuple):
    """A pin is a cell of `members`, as (its hyperedge << bits) + its slot.

    Those of vertex v are pins[starts[v]:starts[v + 1]]. shares: the load that each cell bears.
    """

    members: Array
    bits: int
    starts: Array
    pins: Array
    shares: Array
    excess: Array


@kernel
def below_mean_density(members: Array, weights: Array, side: Array) -> int:
    """Set `side` to 1 for each vertex outside that S, else to 0, and count the ones."""
    size, (count, width), bits = len(side), members.shape, 0
    while 1 << bits < width:
        bits += 1
    starts, pins = np.zeros(size + 2, np.int32), np.zeros(count * width, np.int32)
    shares, excess = np.zeros((count, width), np.int64), np.zeros(size, np.int64)
    flow = _Flow(members, bits, starts, pins, shares, excess)
    _share_out(flow, weights)
    heights, queue = np.zeros(size, np.int32), np.zeros(size, np.int32)
    waiting = _measure_heights(flow, heights, queue)
    while waiting:
        _push_excess(flow, heights, queue, waiting)
        waiting = _measure_heights(flow, heights, queue)
    outside = 0
    for vertex in range(size):
        side[vertex] = heights[vertex] < size
        outside += side[vertex]
    return outside


@kernel
def _share_out(flow: _Flow, weights: Array) -> None:
    """List each vertex's pins, and give each hyperedge to the member that has least so far."""
    members, bits, starts, pins, shares, excess = flow
    size, (count, width) = len(excess), members.shape
    total = 0
    for edge in range(count):
        total += weights[edge]
        for slot in range(width):
            if members[edge, slot] >= 0:
                starts[members[edge, slot] + 2] += 1
                # An estimate of what is still to come keeps the first hyperedges from misleading.
                excess[members[edge, slot]] += weights[edge] * size // width
    for vertex in range(size):
        starts[vertex + 2] += starts[vertex + 1]
        excess[vertex] -= total
    for edge in range(count):
        lightest = 0
        for slot in range(width):
            vertex = members[edge, slot]
            if vertex >= 0:
                pins[starts[vertex + 1]] = (edge << bits) + slot
                starts[vertex + 1] += 1
                excess[vertex] -= weights[edge] * size // width
                if excess[vertex] < excess[members[edge, lightest]]:
                    lightest = slot
        shares[edge, lightest] = weights[edge] * size
        excess[members[edge, lightest]] += weights[edge] * size


@kernel
def _measure_heights(flow: _Flow, heights: Array, queue: Array) -> int:
    """Set each height to the steps to a vertex with room, or the size if there is no way.

    Leaves the vertices that have excess and a way at the head of `queue`, and counts them.
    """
    members, bits, starts, pins, shares, excess = flow
    size, visited = len(excess), np.zeros(len(members), np.bool_)
    head = tail = 0
    for vertex in range(size):
        heights[vertex] = size
        if excess[vertex] < 0:
            heights[vertex] = 0
            queue[tail] = vertex
            tail += 1
    while head < tail < size:
        vertex = queue[head]
        head += 1
        for i in range(starts[vertex], starts[vertex + 1]):
            edge = pins[i] >> bits
            if visited[edge]:
                continue
            visited[edge] = True
            for slot in range(members.shape[1]):
                other = members[edge, slot]
                if other >= 0 and heights[other] == size and shares[edge, slot] > 0:
                    heights[other] = heights[vertex] + 1
                    queue[tail] = other
                    tail += 1
    waiting = 0
    for i in range(tail):
        if excess[queue[i]] > 0:
            queue[waiting] = queue[i]
            waiting += 1
    return waiting


@kernel
def _push_excess(flow: _Flow, heights: Array, queue: Array, waiting: int) -> None:
    """Push downhill, first in first out, until it is worth measuring the heights again."""
    members, bits, starts, pins, shares, excess = flow
    size, cursors = len(excess), starts.copy()
    head, budget = 0, starts[size]
    while waiting > 0 and budget > 0:
        vertex = queue[head]
        head = (head + 1) % size
        waiting -= 1
        while excess[vertex] > 0 and cursors[vertex] < starts[vertex + 1]:
            edge, own = pins[cursors[vertex]] >> bits, pins[cursors[vertex]] & ((1 << bits) - 1)
            if shares[edge, own] > 0:
                for slot in range(members.shape[1]):
                    other = members[edge, slot]
                    if other >= 0 and heights[other] < heights[vertex]:
                        moved = min(excess[vertex], shares[edge, own])
                        shares[edge, own] -= moved
                        shares[edge, slot] += moved
                        excess[vertex] -= moved
                        if excess[other] <= 0 < excess[other] + moved:
                            queue[(head + waiting) % size] = other
                            waiting += 1
                        excess[other] += moved
                        break
            cursors[vertex] += excess[vertex] > 0
            budget -= 1
        if excess[vertex] > 0:
            heights[vertex] += 1
            cursors[vertex] = starts[vertex]
            if heights[vertex] < size:
                queue[(head + waiting) % size] = vertex
                waiting += 1
