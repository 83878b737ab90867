"""Leiden's three steps. They raise: weight inside groups − resolution × Σ (a group's mass)² / 2."""

from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.compiled.rows import Rows, prefetch_entries
from moduscape.core.kernels import kernel

# tie: the weight between the group and the nodes in hand; it comes and goes as 0.
GROUP = np.dtype([("mass", "f8"), ("tie", "f8")])
# Sums drift by rounding, which must not count as a gain.
_TOLERANCE = 1e-9


class Grouping(NamedTuple):
    """labels: each node's row in `groups`. touched: room to list the groups that have a tie."""

    labels: Array
    groups: Array
    touched: Array


@kernel
def move_nodes(
    links: Rows, masses: Array, resolution: float, grouping: Grouping, queue: Array
) -> None:
    """Each node in the queue goes to its best group, and then its neighbours queue again."""
    labels, groups, _ = grouping
    size = len(labels)
    queued, members = np.ones(size, np.bool_), np.zeros(size, np.int32)
    for node in range(size):
        members[labels[node]] += 1
    empty = [label for label in range(size) if members[label] == 0]
    head, waiting = 0, size
    while waiting:
        _fetch_ahead(links, grouping, queue, head)
        node = queue[head]
        head, waiting, queued[node] = (head + 1) % size, waiting - 1, False
        own, count = labels[node], _add_ties(links, grouping, node, 0)
        groups[own].mass -= masses[node]
        best, gain = _best_group(grouping, count, own, resolution * masses[node])
        if gain < -_TOLERANCE and members[own] > 1:
            best = empty.pop()
        groups[best].mass += masses[node]
        if best == own:
            continue
        labels[node] = best
        members[best] += 1
        members[own] -= 1
        if members[own] == 0:
            empty.append(int(own))
        for other in links.columns[links.starts[node] : links.starts[node + 1]]:
            if not queued[other] and labels[other] != best:
                queue[(head + waiting) % size], queued[other] = other, True
                waiting += 1


@kernel
def refine(
    inner: Rows, masses: Array, resolution: float, parts: Grouping, whole: Array, order: Array
) -> None:
    """Each node that is still alone joins its best part, if both are well connected in their group.

    inner: the edges inside groups. parts: at first, single nodes. whole: each node's group's mass.
    """
    labels, groups, touched = parts
    # By part, the weight between it and the rest of its group.
    alone, outward = np.ones(len(labels), np.bool_), np.zeros(len(labels))
    for node in range(len(labels)):
        for edge in range(inner.starts[node], inner.starts[node + 1]):
            outward[node] += inner.values[edge]
    for place, node in enumerate(order):
        _fetch_ahead(inner, parts, order, place)
        if not (alone[node] and _holds(outward[node], masses[node], whole[node], resolution)):
            continue
        best, best_gain, best_tie = node, -_TOLERANCE, 0.0
        for part in touched[: _add_ties(inner, parts, node, 0)]:
            mass, tie = groups[part].mass, groups[part].tie
            groups[part].tie = 0
            gain = tie - resolution * masses[node] * mass
            if gain > best_gain and _holds(outward[part], mass, whole[node], resolution):
                best, best_gain, best_tie = part, gain, tie
        if best != node:
            labels[node], alone[best] = best, False
            groups[best].mass += masses[node]
            outward[best] += outward[node] - 2 * best_tie


@kernel
def _holds(outward: float, mass: float, whole: float, resolution: float) -> bool:
    """Whether a part is well connected: its group would gain nothing by shedding it."""
    return outward >= resolution * mass * (whole - mass) - _TOLERANCE


@kernel
def keep_inner(links: Rows, labels: Array, inner: Rows) -> None:
    """Fill `inner` with the edges whose ends share a label."""
    count = 0
    for node in range(len(labels)):
        for edge in range(links.starts[node], links.starts[node + 1]):
            inner.columns[count], inner.values[count] = links.columns[edge], links.values[edge]
            count += labels[links.columns[edge]] == labels[node]
        inner.starts[node + 1] = count


@kernel
def aggregate(links: Rows, parts: Grouping, by_part: Array, merged: Rows) -> None:
    """Fill `merged` with the network among the parts, without loops. `by_part` sorts the nodes."""
    labels, groups, touched = parts
    count = filled = 0
    for place, node in enumerate(by_part):
        _fetch_ahead(links, parts, by_part, place)
        count = _add_ties(links, parts, node, count)
        if place + 1 == len(by_part) or labels[by_part[place + 1]] != labels[node]:
            for other in touched[:count]:
                merged.columns[filled], merged.values[filled] = other, groups[other].tie
                filled += other != labels[node]
                groups[other].tie = 0
            merged.starts[labels[node] + 1], count = filled, 0


@kernel
def _add_ties(links: Rows, grouping: Grouping, node: int, count: int) -> int:
    """Add the node's edges to its neighbours' groups, and count the groups touched so far."""
    labels, groups, touched = grouping
    for edge in range(links.starts[node], links.starts[node + 1]):
        label = labels[links.columns[edge]]
        touched[count] = label
        count += groups[label].tie == 0
        groups[label].tie += links.values[edge]
    return count


@kernel
def _best_group(grouping: Grouping, count: int, own: int, cost: float) -> tuple[int, float]:
    """Among the node's own and those touched, whose ties are cleared. `cost` is per unit mass."""
    _, groups, touched = grouping
    best, best_gain = own, groups[own].tie - cost * groups[own].mass
    for label in touched[:count]:
        gain = groups[label].tie - cost * groups[label].mass
        groups[label].tie = 0
        if gain > best_gain + _TOLERANCE:
            best, best_gain = label, gain
    return best, best_gain


@kernel
def _fetch_ahead(links: Rows, grouping: Grouping, queue: Array, head: int) -> None:
    """Nodes come in a random order, so each step of a lookup is asked for some turns before."""
    if head + 8 < len(queue):
        starts, columns, values = links
        prefetch(starts, queue[head + 8])
        prefetch_entries(columns, values, starts[queue[head + 5]], starts[queue[head + 5] + 1])
        for edge in range(starts[queue[head + 2]], starts[queue[head + 2] + 1]):
            prefetch(grouping.labels, columns[edge])
        for edge in range(starts[queue[head + 1]], starts[queue[head + 1] + 1]):
            prefetch(grouping.groups, grouping.labels[columns[edge]])
