"""Parallel Apriori: frequent itemsets, size by size, within bounds on time and memory."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, row_sizes
from moduscape.core.codec import storable
from moduscape.core.context import Context
from moduscape.core.errors import LimitError
from moduscape.core.kernels import map_in_threads
from moduscape.methods.hdhpa import extensions
from moduscape.methods.hdhpa.extensions import Occurrences

# With MAX_NODES, this also keeps the exact sums of the density decomposition within 64 bits.
MAX_ITEMSETS = 4_000_000
MAX_PLACES = 100_000_000
MAX_STEPS = 4_000_000_000
QUICK_ITEMSETS = 600_000
_QUICK_STEPS = 100_000_000
_STEPS_A_BATCH = 500_000
_PROBED_AT_ONCE = 64


@storable
@dataclass(frozen=True, eq=False)
class Itemsets:
    """The frequent itemsets of one size, a row each, in lexicographic order.

    subsets: for each item, the row of the itemset without it among those one smaller.
    counted: how many itemsets were counted to find these.
    """

    items: Array
    support: Array
    subsets: Array
    counted: int


@storable
@dataclass(frozen=True, eq=False)
class Mined:
    """`by_size[0]` holds the single items."""

    by_size: tuple[Itemsets, ...]
    transaction_count: int


class _PastLimit(Exception):
    pass


def mine(context: Context, transactions: Sparse, support: int, largest: int) -> Mined:
    """Every itemset of up to `largest` items that at least `support` transactions hold."""
    if mined := _mine_within_limits(context, transactions, support, largest):
        return mined
    context.progress("Too many frequent itemsets: finding the support that would work")
    failing, working = support, int(np.bincount(transactions.indices).max()) + 1
    while working - failing > 1:
        trial = min(2 * failing, (failing + working) // 2)
        if _mine_within_limits(context.muted(), transactions, trial, largest):
            working = trial
        else:
            failing = trial
    raise LimitError(
        f"At support {support} there are too many frequent itemsets to mine; "
        f"support {working} would work."
    )


def has_larger_itemsets(transactions: Sparse, mined: Mined, support: int) -> bool:
    """Whether the cap on size left any frequent itemset out."""
    largest = mined.by_size[-1]
    parent = largest.subsets[:, -1]
    # Apriori's join: only an itemset that differs from the next in its last item can grow.
    [rows] = np.nonzero(parent[:-1] == parent[1:])
    holders = transactions.T.tocsr()
    for first in range(0, len(rows), _PROBED_AT_ONCE):
        items = largest.items[rows[first : first + _PROBED_AT_ONCE]]
        holding_all = holders[items[:, 0]]
        for column in items.T[1:]:
            holding_all = holding_all * holders[column]
        if np.sum((holding_all @ transactions).data >= support) > items.size:
            return True
    return False


def _mine_within_limits(
    context: Context, transactions: Sparse, support: int, largest: int
) -> Mined | None:
    miner = _Miner(context, transactions, support)
    try:
        for size in range(2, largest + 1):
            miner.grow(is_last=size == largest)
    except _PastLimit:
        return None
    return Mined(tuple(miner.by_size), transactions.shape[0])


class _Miner:
    """Holds the itemsets so far, and the largest ones' places as `Occurrences` describes them."""

    def __init__(self, context: Context, transactions: Sparse, support: int) -> None:
        self.context, self.support = context, support
        self.item_count = transactions.shape[1]
        counts = np.bincount(transactions.indices, minlength=self.item_count).astype(np.int32)
        frequent = (counts >= support)[transactions.indices]
        self.stream = transactions.indices[frequent].astype(np.int32)
        ends = _starts_of(frequent)[transactions.indptr[1:]]
        self.ends = np.repeat(ends, row_sizes(transactions))[frequent].astype(np.int32)
        self.places = _places_by_item(self.stream, self.item_count)
        items = np.argwhere(counts >= support).astype(np.int32)
        counted = int(np.count_nonzero(counts))
        self.by_size = [Itemsets(items, counts[items[:, 0]], np.zeros_like(items), counted)]
        self.batch_sizes: list[int] = []

    def grow(self, is_last: bool) -> None:
        """Add the next size: count first, and take the memory only if it is within the limits."""
        parents = self.by_size[-1]
        occurrences = Occurrences(self.stream, self.ends, self.places, _starts_of(parents.support))
        batches, counted = zip(*self._find_extensions(occurrences), strict=True)
        rows = _starts_of([len(found) for found in batches])
        place_starts = _starts_of([0 if is_last else found[:, 2].sum() for found in batches])
        if place_starts[-1] > MAX_PLACES:
            raise _PastLimit
        items, subsets = np.empty((2, rows[-1], len(self.by_size) + 1), np.int32)
        support, places = np.empty(rows[-1], np.int32), np.empty(place_starts[-1], np.int32)
        sibling_starts = _starts_of(np.bincount(parents.subsets[:, -1]))

        def fill(batch: int) -> None:
            found, own = batches[batch], slice(rows[batch], rows[batch + 1])
            extensions.describe(
                found,
                parents.items,
                parents.subsets,
                sibling_starts,
                items[own],
                subsets[own],
                support[own],
            )
            if not is_last:
                cursors = np.full(self.item_count, -1, np.int32)
                extensions.locate(occurrences, found, cursors, places[place_starts[batch] :])

        map_in_threads(fill, range(len(batches)))
        self.places = places
        self.by_size.append(Itemsets(items, support, subsets, sum(counted)))

    def _find_extensions(self, occurrences: Occurrences) -> list[tuple[Array, int]]:
        """Batches of rows of parent, item and support, each with the number that it counted."""
        parent_count = len(self.by_size[-1].support)
        steps_before = np.zeros(parent_count + 1, np.int64)
        extensions.count_steps(occurrences, steps_before)
        steps = int(steps_before[-1])
        self._check(steps, _QUICK_STEPS, MAX_STEPS)
        text = f"Mining frequent itemsets of {len(self.by_size) + 1}"

        def find(parents: tuple[int, int]) -> tuple[Array, int]:
            first, last = parents
            self._check(sum(self.batch_sizes), QUICK_ITEMSETS, MAX_ITEMSETS)
            self.context.progress(text, float(steps_before[first] / max(steps, 1)))
            most = (steps_before[last] - steps_before[first]) // self.support
            found = np.empty((most, 3), np.int32)
            counts, seen = np.zeros((2, self.item_count + 1), np.int32)
            count, counted = extensions.find_frequent(
                occurrences, first, last, self.support, counts, seen, found
            )
            self.batch_sizes.append(count)
            return found[:count].copy(), counted

        # Each batch clears a count for every item, which must stay a small part of its work.
        stride = max(_STEPS_A_BATCH, 5 * self.item_count)
        cuts = np.searchsorted(steps_before, np.arange(stride, steps, stride))
        batches = map_in_threads(find, pairwise([0, *np.unique(cuts).tolist(), parent_count]))
        self._check(sum(self.batch_sizes), QUICK_ITEMSETS, MAX_ITEMSETS)
        return batches

    def _check(self, amount: int, quick: int, limit: int) -> None:
        if amount > quick:
            self.context.expect_long_work()
        if amount > limit:
            raise _PastLimit


def _places_by_item(stream: Array, item_count: int) -> Array:
    """An argsort in linear time, by transposing a matrix with a row for each place."""
    entries = np.ones(len(stream), bool), stream, np.arange(len(stream) + 1, dtype=np.int32)
    places: Array = sparse.csr_array(entries, (len(stream), item_count)).tocsc().indices
    return places


def _starts_of(sizes: Array | list[int]) -> Array:
    return np.cumulative_sum(np.asarray(sizes), dtype=np.int64, include_initial=True)
