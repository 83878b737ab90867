"""Apriori's kernels: they extend itemsets by one item."""

from typing import NamedTuple

from moduscape.core.arrays import Array
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.kernels import kernel

_AHEAD = 8


class Occurrences(NamedTuple):
    """The transactions lie end to end in `stream`; `ends` says where the one at each place ends.

    An itemset knows the places of its last item in every transaction that holds it, which are
    places[starts[row]:starts[row + 1]]. The items that follow those places are its extensions.
    """

    stream: Array
    ends: Array
    places: Array
    starts: Array


@kernel
def count_steps(occurrences: Occurrences, steps_before: Array) -> None:
    """For each itemset, how many items are read to extend all those before it."""
    _, ends, places, starts = occurrences
    total = 0
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            total += ends[places[i]] - places[i] - 1
        steps_before[row + 1] = total


@kernel
def find_frequent(
    occurrences: Occurrences,
    first: int,
    last: int,
    minimum: int,
    counts: Array,
    seen: Array,
    found: Array,
) -> tuple[int, int]:
    """Fill `found` with rows of parent, item and support, in order, for the parents first:last.

    Returns how many extensions were frequent, and how many were counted.
    """
    stream, ends, places, starts = occurrences
    filled = counted = 0
    for parent in range(first, last):
        distinct = 0
        for i in range(starts[parent], starts[parent + 1]):
            _fetch_ahead(stream, ends, places, i)
            for later in range(places[i] + 1, ends[places[i]]):
                item = stream[later]
                seen[distinct] = item
                distinct += counts[item] == 0
                counts[item] += 1
        counted += distinct
        frequent = 0
        for i in range(distinct):
            item = seen[i]
            if counts[item] >= minimum:
                seen[frequent] = item
                frequent += 1
            else:
                counts[item] = 0
        _sort_first(seen, frequent)
        for i in range(frequent):
            found[filled, 0], found[filled, 1], found[filled, 2] = parent, seen[i], counts[seen[i]]
            counts[seen[i]] = 0
            filled += 1
    return filled, counted


@kernel
def _fetch_ahead(stream: Array, ends: Array, places: Array, i: int) -> None:
    place = places[min(i + _AHEAD, len(places) - 1)]
    prefetch(stream, place + 1)
    prefetch(ends, place)


@kernel
def _sort_first(items: Array, count: int) -> None:
    """Shell sort, because numba's own sort takes seconds to compile."""
    gap = count
    while gap > 1:
        gap = 1 if gap < 40 else gap // 3
        for i in range(gap, count):
            item, j = items[i], i
            while j >= gap and items[j - gap] > item:
                items[j] = items[j - gap]
                j -= gap
            items[j] = item


@kernel
def describe(
    found: Array,
    parent_items: Array,
    parent_subsets: Array,
    sibling_starts: Array,
    items: Array,
    subsets: Array,
    support: Array,
) -> None:
    """Fill a row of `items`, `subsets` and `support` for each row of `found`."""
    last = parent_items.shape[1]
    for row in range(len(found)):
        if row + _AHEAD < len(found):
            for slot in range(last):
                subset = parent_subsets[found[row + _AHEAD, 0], slot]
                prefetch(parent_items, sibling_starts[subset])
        parent, item = found[row, 0], found[row, 1]
        items[row, last], subsets[row, last], support[row] = item, parent, found[row, 2]
        for slot in range(last):
            items[row, slot] = parent_items[parent, slot]
            # The subset is frequent too, so it is among the extensions of the parent's subset.
            low = sibling_starts[parent_subsets[parent, slot]]
            span = sibling_starts[parent_subsets[parent, slot] + 1] - low
            while span > 1:
                half = span >> 1
                low += half * (parent_items[low + half, last - 1] <= item)
                span -= half
            subsets[row, slot] = low


@kernel
def locate(occurrences: Occurrences, found: Array, cursors: Array, located: Array) -> None:
    """Fill `located` with the places of the itemsets in `found`. `cursors` is -1 for every item."""
    stream, ends, places, starts = occurrences
    row = filled = 0
    while row < len(found):
        parent, first = found[row, 0], row
        while row < len(found) and found[row, 0] == parent:
            cursors[found[row, 1]] = filled
            filled += found[row, 2]
            row += 1
        for i in range(starts[parent], starts[parent + 1]):
            _fetch_ahead(stream, ends, places, i)
            for later in range(places[i] + 1, ends[places[i]]):
                if cursors[stream[later]] >= 0:
                    located[cursors[stream[later]]] = later
                    cursors[stream[later]] += 1
        for done in range(first, row):
            cursors[found[done, 1]] = -1
