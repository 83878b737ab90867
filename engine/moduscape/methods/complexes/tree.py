"""Average linkage on a sparse network, where an absent edge counts 0."""

import heapq
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.compiled.rows import Rows, prefetch_entries, rows_of
from moduscape.core.kernels import kernel

# A branch stops growing past this size plus four times its mean inner degree. Loose branches end
# early, which keeps the work linear, while a dense complex of any size stays whole.
LOOSE_SIZE = 30
_EDGES_BETWEEN_REPORTS = 10_000_000

# A group is named after its leader, and `following` chains its members from there. Each member
# holds its group's size, or 0 once that has stopped growing.
_NODE = np.dtype([("leader", "i4"), ("size", "i4"), ("following", "i4"), ("inner_edges", "i4")])
# A slot of a hash table: what one look at a group found between it and another.
_LINK = np.dtype([("look", "i4"), ("other", "i4"), ("edges", "i8"), ("affinity", "f8")])
_MERGE = np.dtype([("leader", "i4"), ("size", "i4"), ("linkage", "f8")])


class _Forest(NamedTuple):
    """bounds: by leader, the group's best linkage when last seen; 0 once it can join no other."""

    nodes: Array
    bounds: Array
    links: Array
    merges: Array


def branches(affinity: Sparse, report: Callable[[float], None]) -> tuple[Sparse, Array]:
    """For each merge, strongest first: a row of ones at its members, and its linkage."""
    n = affinity.shape[0]
    nodes, links = np.zeros(n, _NODE), np.zeros(1 << (2 * n).bit_length(), _LINK)
    nodes["leader"], nodes["size"], nodes["following"] = np.arange(n), 1, -1
    forest = _Forest(nodes, np.full(n, np.inf), links, np.zeros(n, _MERGE))
    count = looks = 0
    while forest.bounds.any():
        report(count / n)
        count, looks = _merge_best_pairs(rows_of(affinity), forest, count, looks)
    merges = forest.merges[:count]
    starts = np.cumulative_sum(merges["size"], dtype=np.int32, include_initial=True)
    members = np.empty(starts[-1], np.int32)
    _list_members(merges, starts, nodes["following"].copy(), members)
    ones = np.ones(len(members), np.int32)
    return sparse.csr_array((ones, members, starts), shape=(count, n)), merges["linkage"]


@kernel
def _merge_best_pairs(affinity: Rows, forest: _Forest, count: int, looks: int) -> tuple[int, int]:
    """Work for a while. Takes and returns the numbers of merges and of looks so far.

    Merges can only lower a group's best linkage, so one that still leads the queue after a fresh
    look holds the best pair of all.
    """
    nodes, bounds, links, merges = forest
    queue = [(-bounds[a], a) for a in range(len(nodes)) if bounds[a] > 0]
    heapq.heapify(queue)
    walked = 0
    while queue and walked < _EDGES_BETWEEN_REPORTS:
        _, a = heapq.heappop(queue)
        bounds[a] = 0
        if queue:
            _fetch_rows(affinity, nodes, queue[0][1])
        if nodes[a].leader != a or nodes[a].size == 0:
            continue
        looks += 1
        edges = _fetch_partners(affinity, nodes, a)
        walked += edges
        link = _closest(affinity, nodes, a, links, edges, looks)
        if link < 0:
            continue
        b = links[link].other
        bounds[a] = links[link].affinity / nodes[b].size / nodes[a].size
        if not queue or -bounds[a] <= queue[0][0]:
            merge = merges[count]
            merge.leader, merge.size, merge.linkage = a, nodes[a].size + nodes[b].size, bounds[a]
            count += 1
            _join(nodes, a, b, links[link].edges)
        heapq.heappush(queue, (-bounds[a], a))
    return count, looks


@kernel
def _fetch_rows(affinity: Rows, nodes: Array, leader: int) -> None:
    """Ask for the memory of a group's edges, a turn before they are needed."""
    starts, partners, values = affinity
    member = leader
    while member >= 0:
        prefetch_entries(partners, values, starts[member], starts[member + 1])
        member = nodes[member].following


@kernel
def _fetch_partners(affinity: Rows, nodes: Array, leader: int) -> int:
    """Ask for the memory of a group's partners all at once, and count its edges."""
    starts, partners, _ = affinity
    member, edges = leader, 0
    while member >= 0:
        for edge in range(starts[member], starts[member + 1]):
            prefetch(nodes, partners[edge])
            edges += 1
        member = nodes[member].following
    return edges


@kernel
def _closest(affinity: Rows, nodes: Array, leader: int, links: Array, edges: int, look: int) -> int:
    """The slot in `links` of the growing group with the highest linkage to this one, or -1."""
    starts, partners, values = affinity
    # No more of the table than is needed, so that it stays in the cache.
    slots = 512
    while slots < 4 * edges:
        slots *= 2
    mask = min(slots, len(links)) - 1
    best, best_slot, member = 0.0, -1, leader
    while member >= 0:
        for edge in range(starts[member], starts[member + 1]):
            other, size = nodes[partners[edge]].leader, nodes[partners[edge]].size
            if other == leader or size == 0:
                continue
            slot = (other * 0x2545F4914F6CDD1D >> 32) & mask
            while links[slot].look == look and links[slot].other != other:
                slot = (slot + 1) & mask
            link = links[slot]
            if link.look != look:
                link.look, link.other, link.edges, link.affinity = look, other, 0, 0.0
            link.edges += 1
            link.affinity += values[edge]
            if link.affinity > best * size:
                best, best_slot = link.affinity / size, slot
        member = nodes[member].following
    return best_slot


@kernel
def _join(nodes: Array, a: int, b: int, edges_between: int) -> None:
    nodes[a].inner_edges += nodes[b].inner_edges + edges_between
    size = nodes[a].size + nodes[b].size
    if size > LOOSE_SIZE + 8 * nodes[a].inner_edges / size:
        size = 0
    last = a
    while nodes[last].following >= 0:
        last = nodes[last].following
    nodes[last].following = b
    member = a
    while member >= 0:
        nodes[member].leader, nodes[member].size = a, size
        member = nodes[member].following


@kernel
def _list_members(merges: Array, starts: Array, following: Array, members: Array) -> None:
    """Chains only ever grow at their end, so each branch is still a stretch of one."""
    for branch in range(len(merges)):
        member = merges[branch].leader
        for position in range(starts[branch], starts[branch + 1]):
            members[position] = member
            member = following[member]
