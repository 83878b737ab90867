"""Conformance: a part that holds too little of the weight touching it joins a neighbour."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array, Sparse, row_sizes
from moduscape.core.codec import storable
from moduscape.core.compiled.rows import Rows, rows_of
from moduscape.core.context import Context
from moduscape.core.kernels import kernel
from moduscape.methods.hdhpa.dsp import DenseParts
from moduscape.methods.hdhpa.hyperedges import Hypergraph

# By part. A cluster is named after its leading part, and `next_part` chains its parts from there.
# While one cluster looks for a neighbour, `shared` is the weight that touches both, and
# `enclosed` the weight that touches no third.
_CLUSTER = np.dtype(
    [(name, "i8") for name in ("leader", "next_part", "last_part", "inside", "touching")]
    + [(name, "i8") for name in ("shared", "enclosed", "last_edge")]
)
_MERGE = np.dtype([("joining", "i8"), ("joined", "i8"), ("conformance", "f8")])


class _Border(NamedTuple):
    """The hyperedges that touch several parts."""

    by_edge: Rows
    by_part: Rows
    weights: Array
    last_counted_for: Array


@storable
@dataclass(frozen=True, eq=False)
class Merges:
    """Every merge that any threshold would make, in order; a threshold only says where to stop.

    conformance: each part's, before any merge.
    By merge: the part that leads the joining cluster, the part that leads the one it joins, and
    the threshold above which it happens.
    """

    conformance: Array
    joining: Array
    joined: Array
    above: Array

    def leaders(self, threshold: float) -> Array:
        """For each part, the part that leads its cluster."""
        count = np.searchsorted(self.above, threshold)
        leader = np.arange(len(self.conformance))
        leader[self.joining[:count]] = self.joined[:count]
        while (leader != leader[leader]).any():
            leader = leader[leader]
        return leader


def inside_and_touching(touched: Sparse, weights: Array) -> tuple[Array, Array]:
    """Each group's weights, from hyperedges × groups. Their ratio is its Conformance."""
    return (weights * (row_sizes(touched) == 1)) @ touched, weights @ touched


def plan_merges(context: Context, hypergraph: Hypergraph, parts: DenseParts) -> Merges:
    """The lowest cluster joins the neighbour with which it shares most weight, and so on."""
    context.progress("Merging the dense parts")
    count = len(parts.density)
    touched = hypergraph.groups_touched(parts.part)
    crossing = row_sizes(touched) > 1
    by_edge, weights = touched[crossing], hypergraph.weights[crossing]
    border = _Border(rows_of(by_edge), rows_of(by_edge.tocsc()), weights, np.full(len(weights), -1))
    clusters = np.zeros(count, _CLUSTER)
    clusters["inside"], clusters["touching"] = inside_and_touching(touched, hypergraph.weights)
    clusters["leader"] = clusters["last_part"] = np.arange(count)
    clusters["next_part"] = -1
    conformance = clusters["inside"] / clusters["touching"]
    merges = np.zeros(count, _MERGE)
    merges = merges[: _merge_lowest(border, clusters, np.zeros(count, np.int64), merges)]
    above = np.maximum.accumulate(merges["conformance"])
    return Merges(conformance, merges["joining"].copy(), merges["joined"].copy(), above)


@kernel
def _merge_lowest(border: _Border, clusters: Array, neighbours: Array, merges: Array) -> int:
    """Fill `merges`, and count them."""
    lowest = [(_conformance(clusters, part), part) for part in range(len(clusters))]
    heapq.heapify(lowest)
    count = 0
    while lowest and lowest[0][0] < 1:
        value, joining = heapq.heappop(lowest)
        if clusters[joining].leader != joining or value != _conformance(clusters, joining):
            continue
        found = _weigh_neighbours(border, clusters, joining, neighbours)
        joined = _join_closest(clusters, joining, neighbours[:found])
        heapq.heappush(lowest, (_conformance(clusters, joined), joined))
        merge = merges[count]
        merge.joining, merge.joined, merge.conformance = joining, joined, value
        count += 1
    return count


@kernel
def _conformance(clusters: Array, cluster: int) -> float:
    return float(clusters[cluster].inside / clusters[cluster].touching)


@kernel
def _weigh_neighbours(border: _Border, clusters: Array, cluster: int, neighbours: Array) -> int:
    """List the cluster's neighbours, fill in their `shared` and `enclosed`, and count them."""
    edge_starts, edge_parts, _ = border.by_edge
    part_starts, part_edges, _ = border.by_part
    weights, last_counted_for = border.weights, border.last_counted_for
    found, part = 0, cluster
    while part >= 0:
        for edge in part_edges[part_starts[part] : part_starts[part + 1]]:
            if last_counted_for[edge] == cluster:
                continue
            last_counted_for[edge] = cluster
            others = only = 0
            for i in range(edge_starts[edge], edge_starts[edge + 1]):
                leader = clusters[edge_parts[i]].leader
                other = clusters[leader]
                if leader != cluster and (other.shared == 0 or other.last_edge != edge):
                    if other.shared == 0:
                        neighbours[found] = leader
                        found += 1
                    other.last_edge = edge
                    other.shared += weights[edge]
                    others, only = others + 1, leader
            if others == 1:
                clusters[only].enclosed += weights[edge]
        part = clusters[part].next_part
    return found


@kernel
def _join_closest(clusters: Array, cluster: int, neighbours: Array) -> int:
    """Join the cluster to the neighbour that shares most with it, and return that one."""
    best = neighbours[0]
    for other in neighbours:
        lead = clusters[other].shared - clusters[best].shared
        if lead > 0 or (lead == 0 and other < best):
            best = other
    joining, joined = clusters[cluster], clusters[best]
    joined.inside += joining.inside + joined.enclosed
    joined.touching += joining.touching - joined.shared
    for other in neighbours:
        clusters[other].shared = clusters[other].enclosed = 0
    clusters[joined.last_part].next_part, joined.last_part = cluster, joining.last_part
    part = cluster
    while part >= 0:
        clusters[part].leader = best
        part = clusters[part].next_part
    return int(best)
