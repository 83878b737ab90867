"""What holds each group together, and what pulls at it from outside."""

from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array, Sparse
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.compiled.rows import Rows, prefetch_entries, rows_of
from moduscape.core.kernels import kernel

# Never cleared: a role is numbered after the group, and says whether the protein is a member of it
# or an outsider whose tie to it is being summed.
_SEEN = np.dtype([("role", "i8"), ("tie", "f8")])


class Measures(NamedTuple):
    """By group. A protein's tie to a group is the sum of its affinities to the members.

    edges, confidence and affinity are sums over the inner edges, each counted from both ends.
    The rival is the outsider with the strongest tie, or -1 if the group has no edge out.
    """

    edges: Array
    confidence: Array
    affinity: Array
    weakest_tie: Array
    rival_tie: Array
    rival: Array


def measure(groups: Sparse, confidence: Sparse, affinity: Sparse) -> Measures:
    count, n = groups.shape
    found = Measures._make([*np.zeros((5, count)), np.full(count, -1)])
    _measure_groups(rows_of(groups), rows_of(affinity), confidence.data, np.zeros(n, _SEEN), found)
    return found


@kernel
def _measure_groups(
    groups: Rows, affinity: Rows, confidence: Array, seen: Array, found: Measures
) -> None:
    group_starts, members, _ = groups
    starts, partners, values = affinity
    for group in range(len(group_starts) - 1):
        inside, outside = 2 * group + 1, 2 * group + 2
        for position in range(group_starts[group], group_starts[group + 1]):
            member = members[position]
            # Unless the group before has just walked these edges.
            if seen[member].role != inside - 2:
                prefetch_entries(values, confidence, starts[member], starts[member + 1])
                for edge in range(starts[member], starts[member + 1]):
                    prefetch(seen, partners[edge])
            seen[member].role = inside
        edges, inner_confidence, inner_affinity = 0, 0.0, 0.0
        weakest_tie, rival_tie, rival = np.inf, 0.0, -1
        for position in range(group_starts[group], group_starts[group + 1]):
            member, member_tie = members[position], 0.0
            for edge in range(starts[member], starts[member + 1]):
                partner = seen[partners[edge]]
                if partner.role == inside:
                    edges += 1
                    inner_confidence += confidence[edge]
                    member_tie += values[edge]
                    continue
                partner.tie = values[edge] + partner.tie * (partner.role == outside)
                partner.role = outside
                if partner.tie > rival_tie:
                    rival_tie, rival = partner.tie, partners[edge]
            inner_affinity += member_tie
            weakest_tie = min(weakest_tie, member_tie)
        found.edges[group], found.confidence[group] = edges, inner_confidence
        found.affinity[group], found.weakest_tie[group] = inner_affinity, weakest_tie
        found.rival_tie[group], found.rival[group] = rival_tie, rival
