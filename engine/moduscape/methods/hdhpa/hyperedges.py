"""Weighted hyperedges: the frequent itemsets that have a rule worth keeping."""

from bisect import bisect
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, binary
from moduscape.core.codec import storable
from moduscape.core.context import Context
from moduscape.core.details import Hyperedges, Pruning
from moduscape.methods.hdhpa.apriori import Itemsets, Mined

# Weights are whole multiples of this, so that every later sum and comparison is exact.
WEIGHT_UNIT = 2.0**-20
MOST_SHOWN = 10_000
_MOST_SHOWN_A_PART = 60
_ROUNDING = 1e-12


@storable
@dataclass(frozen=True, eq=False)
class Hypergraph:
    """members: an int32 row for each hyperedge, filled up with -1. weights: positive int64."""

    size: int
    members: Array
    weights: Array

    @property
    def vertices(self) -> Array:
        """Those in a hyperedge."""
        return np.flatnonzero(np.bincount(self.members[self.members >= 0]))

    def groups_touched(self, group: Array) -> Sparse:
        """Hyperedges × groups, from the group of each vertex that is in a hyperedge."""
        present = self.members >= 0
        starts = np.concatenate(([0], np.cumsum(present.sum(axis=1))))
        columns = group[self.members[present]]
        shape = (len(self.weights), group.max() + 1)
        return binary(sparse.csr_array((np.ones(len(columns), bool), columns, starts), shape))


@storable
@dataclass(frozen=True, eq=False)
class MinedHypergraph(Hypergraph):
    """Its hyperedges go by size. rows: the row of each among the frequent itemsets of its size."""

    rows: Array
    pruning: Pruning


def weigh_itemsets(
    context: Context, mined: Mined, size: int, confidence: float, lift: float, closeness: float = 0
) -> MinedHypergraph:
    """The weight is the mean confidence of the rules that pass."""
    members, weights, rows, confident = [], [], [], [0]
    for length, itemsets in enumerate(mined.by_size[1:], 2):
        confidences, lifts = _rules(mined, length, size, slice(None))
        passes = confidences >= confidence
        confident.append(int(np.count_nonzero(passes.any(axis=0))))
        passes &= lifts >= lift
        if closeness:
            passes &= _closeness(mined, length, size) >= closeness - _ROUNDING
        [kept] = np.nonzero(passes.any(axis=0))
        weights.append((confidences * passes).sum(axis=0)[kept] / passes.sum(axis=0)[kept])
        padding = ((0, 0), (0, len(mined.by_size) - length))
        members.append(np.pad(itemsets.items.take(kept, axis=0), padding, constant_values=-1))
        rows.append(kept.astype(np.int32))
    units = np.rint(np.concatenate(weights) / WEIGHT_UNIT).astype(np.int64)
    pruning = Pruning(
        counted=np.array([itemsets.counted for itemsets in mined.by_size]),
        frequent=np.array([len(itemsets.support) for itemsets in mined.by_size]),
        confident=np.array(confident),
        kept=np.array([0, *map(len, rows)]),
    )
    return MinedHypergraph(
        size, np.concatenate(members), np.maximum(units, 1), np.concatenate(rows), pruning
    )


def sample_hyperedges(mined: Mined, hypergraph: MinedHypergraph, part: Array | None) -> Hyperedges:
    """Hyperedges to show, evenly spaced within each part. `part` is each vertex's, if any."""
    total = len(hypergraph.weights)
    if part is None:
        owner, most = np.zeros(total, np.int32), MOST_SHOWN
    else:
        padded = np.append(part, np.int32(-1))
        owner = np.maximum.reduce([padded[column] for column in hypergraph.members.T])
        most = _MOST_SHOWN_A_PART
    chosen = _evenly_spaced(owner, most)
    members = hypergraph.members[chosen]
    lengths = (members >= 0).sum(axis=1)
    support, (confidence, lift) = np.zeros_like(chosen), np.zeros((2, len(chosen)), np.float32)
    for length, itemsets in enumerate(mined.by_size[1:], 2):
        own = lengths == length
        rows = hypergraph.rows[chosen[own]]
        support[own] = itemsets.support[rows]
        confidence[own], lift[own] = np.max(_rules(mined, length, hypergraph.size, rows), axis=1)
    weight = (hypergraph.weights[chosen] * WEIGHT_UNIT).astype(np.float32)
    return Hyperedges(members, support, confidence, lift, weight, owner[chosen], total)


def _evenly_spaced(owner: Array, most: int) -> Array:
    """Up to `most` positions for each owner; fewer, but never none, past MOST_SHOWN in all."""
    counts = np.bincount(owner)
    quotas = range(1, most + 1)
    fitting = bisect(quotas, MOST_SHOWN, key=lambda quota: np.minimum(counts, quota).sum())
    taken = np.minimum(counts, max(fitting, 1))
    whose = np.repeat(np.arange(len(counts)), taken)
    turn = np.arange(len(whose)) - (np.cumsum(taken) - taken)[whose]
    places = (np.cumsum(counts) - counts)[whose] + turn * counts[whose] // taken[whose]
    # NumPy sorts the narrowest integers by radix, several times faster.
    order = np.argsort(owner.astype(np.min_scalar_type(len(counts))), kind="stable")
    chosen: Array = order[places].astype(np.int32)
    return chosen


def _rules(mined: Mined, length: int, size: int, rows: Array | slice) -> tuple[Array, Array]:
    """Confidences and lifts, as members × itemsets. A rule predicts one member from the rest."""
    smaller, itemsets = mined.by_size[length - 2 : length]
    support = itemsets.support[rows].astype(float)
    rest = smaller.support[itemsets.subsets[rows].T.copy()]
    predicted = _item_support(mined, size)[itemsets.items[rows].T.copy()]
    # One division each, so that a rule exactly on a threshold is kept.
    return support / rest, support * mined.transaction_count / (rest * predicted)


def _closeness(mined: Mined, length: int, size: int) -> Array:
    """Each itemset's cosine, over the highest that any of its members has in a pair.

    The cosine is the support over the geometric mean of the members' own. A protein that sticks
    to every bait is predicted well by anything, but its cosine with each partner is low.
    """
    item_support = _item_support(mined, size)
    pairs, itemsets = mined.by_size[1], mined.by_size[length - 1]

    def cosines(itemsets: Itemsets) -> Array:
        means: Array = np.exp(np.log(item_support[itemsets.items]).mean(axis=1))
        return itemsets.support / means

    best = np.zeros(size)
    np.maximum.at(best, pairs.items, cosines(pairs)[:, None])
    closeness: Array = cosines(itemsets) / best[itemsets.items].max(axis=1)
    return closeness


def _item_support(mined: Mined, size: int) -> Array:
    singles = mined.by_size[0]
    return np.bincount(singles.items[:, 0], singles.support, minlength=size)
