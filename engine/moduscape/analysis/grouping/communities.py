"""Groups that grow along a network's edges. Each round joins those that are each other's best."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from moduscape.analysis.grouping.partitions import unit_rows
from moduscape.core.arrays import Array, Sparse, edges_of

_BLOCK = 1024


def joined_in_rounds(
    links: Sparse, totals: list[Array], appeal: Callable[[Array, Array, Array], Array]
) -> Array:
    """For each node, the first node of its group. Only the upper triangle of `links` is read.

    totals: arrays with a row for each node. A group's sum is kept up to date at its first node.
    appeal(low, high, weights): a score for each linked pair of groups; -inf keeps it apart.
    """
    size = links.shape[0]
    leaders = np.arange(size)
    low, high, weights = edges_of(links)
    while True:
        scores = appeal(low, high, weights)
        [willing] = np.nonzero(scores > -np.inf)
        if not len(willing):
            return leaders
        kept, joined = _mutually_best(low[willing], high[willing], scores[willing], size)
        for total in totals:
            total[kept] += total[joined]
        renamed = np.arange(size, dtype=np.int32)
        renamed[joined] = kept
        leaders, low, high = renamed[leaders], renamed[low], renamed[high]
        ends = np.minimum(low, high), np.maximum(low, high)
        low, high, weights = edges_of(sparse.csr_array((weights, ends), shape=(size, size)))


def linked_groups(
    vectors: Array, adjacency: Sparse, resolution: float, on_round: Callable[[], None]
) -> Array:
    """Cosine average linkage, joining only groups whose edges raise the constant Potts score.

    Two groups qualify if the weight between them exceeds `resolution` for each pair of members,
    so only neighbours are ever compared. Groups count from 0.
    """
    sums, counts = unit_rows(vectors), np.ones(len(vectors))

    def appeal(low: Array, high: Array, weights: Array) -> Array:
        on_round()
        cosines, pairs = np.full(len(low), -np.inf), counts[low] * counts[high]
        [gaining] = np.nonzero(weights > resolution * counts[low] * counts[high])
        for first in range(0, len(gaining), _BLOCK):
            block = gaining[first : first + _BLOCK]
            cosines[block] = np.vecdot(sums[low[block]], sums[high[block]]) / pairs[block]
        return cosines

    return np.unique(joined_in_rounds(adjacency, [sums, counts], appeal), return_inverse=True)[1]


def _mutually_best(left: Array, right: Array, scores: Array, size: int) -> tuple[Array, Array]:
    # Ties in a fixed order would let only one pair of a clique or a ring join in each round.
    turn = np.empty(len(left), int)
    turn[np.random.default_rng(0).permutation(len(left))] = np.arange(len(left))
    best, first_turn = np.full(size, -np.inf), np.full(size, len(left))
    for end in (left, right):
        np.maximum.at(best, end, scores)
    for end in (left, right):
        tied = scores == best[end]
        np.minimum.at(first_turn, end[tied], turn[tied])
    mutual = (first_turn[left] == turn) & (first_turn[right] == turn)
    return left[mutual], right[mutual]
