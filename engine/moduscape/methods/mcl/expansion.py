"""MCL's kernels: they square rows of the flow, inflate them and prune them.

Each row is kept in falling powers of two, so that its negligible entries are a tail to be skipped.
"""

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.compiled.rows import Rows
from moduscape.core.kernels import kernel

# A row keeps this many of its largest entries, and none that inflation makes negligible beside
# its largest. Time grows with the square of the number kept.
ROW_ENTRIES = 600
_NEGLIGIBLE = 1e-4
# A product is skipped if it is under this share of the smallest sum that a row would keep.
_NEGLIGIBLE_PRODUCT = 0.003
# In the first round, a hub passes walks on to this many partners. Each would get next to nothing.
MOST_FOLLOWED = 2000
# Enough to tell apart entries that differ by a few parts in ten thousand.
_BISECTIONS = 16
# Of a float32: the bits below its exponent, and the exponent of 1.
_FRACTION_BITS, _EXPONENT_OF_ONE = 23, 127
_AHEAD = 6


@kernel
def square_and_inflate(flow: Rows, rows: Array, inflation: float, new: Rows) -> None:
    """Fill `new` with those rows of the next flow, in no order."""
    starts, columns, shares = flow
    size, least_kept = len(starts) - 1, _NEGLIGIBLE ** (1 / inflation)
    sums, ends = np.zeros(size, np.float32), np.empty(size, np.uint32)
    reached, values = np.empty(size + 1, np.uint32), np.empty(size + 1, np.float32)
    for place, row in enumerate(rows):
        steps = columns[starts[row] : starts[row + 1]]
        factors = shares[starts[row] : starts[row + 1]]
        work = _add_products(flow, steps, factors, least_kept * _NEGLIGIBLE_PRODUCT, sums, ends)

        # Collect the sums by whichever is shorter: all columns, or the same walk again.
        count = 0
        if work > size:
            for column in range(size):
                count = _collect(sums, column, reached, values, count)
        else:
            for step in range(len(steps)):
                for entry in range(starts[steps[step]], ends[step]):
                    count = _collect(sums, columns[entry], reached, values, count)

        free = new.starts[place]
        new.starts[place + 1] = free + _inflate(
            reached[:count], values[:count], inflation, new.columns[free:], new.values[free:]
        )


@kernel
def sort_by_power(flow: Rows) -> None:
    """A counting sort of each row, by the exponents of its shares."""
    for row in range(len(flow.starts) - 1):
        columns = flow.columns[flow.starts[row] : flow.starts[row + 1]]
        bits = flow.values[flow.starts[row] : flow.starts[row + 1]].view(np.uint32)
        if len(columns) == 1:
            continue
        old_columns, old_bits = columns.copy(), bits.copy()
        places = np.zeros(_EXPONENT_OF_ONE + 2, np.uint32)
        for share in old_bits:
            places[_EXPONENT_OF_ONE + 1 - (share >> _FRACTION_BITS)] += 1
        for power in range(_EXPONENT_OF_ONE):
            places[power + 1] += places[power]
        for entry, share in enumerate(old_bits):
            power = _EXPONENT_OF_ONE - (share >> _FRACTION_BITS)
            columns[places[power]], bits[places[power]] = old_columns[entry], share
            places[power] += 1


@kernel
def _add_products(
    flow: Rows, steps: Array, factors: Array, negligible: float, sums: Array, ends: Array
) -> int:
    """Add each step's row, times its factor, to `sums`, and count the products.

    Those that are negligible beside the largest are left out; `ends` says where each row stopped.
    """
    starts, columns, shares = flow
    largest = np.float32(0)
    for step in range(len(steps)):
        largest = max(largest, factors[step] * shares[starts[steps[step]]])
    work = 0
    for step in range(len(steps)):
        later = starts[steps[min(step + _AHEAD, len(steps) - 1)]]
        for entry in range(later, later + 64, 16):
            prefetch(columns, entry)
            prefetch(shares, entry)
        first, factor = starts[steps[step]], factors[step]
        last = min(starts[steps[step] + 1], np.uint32(first + MOST_FOLLOWED))
        least, end = _power_of_two_below(negligible * largest / factor), first
        while end < last and shares[end] >= least:
            sums[columns[end]] += factor * shares[end]
            end += np.uint32(1)
        ends[step] = end
        work += int(np.int64(end - first))
    return work


@kernel
def _power_of_two_below(value: float) -> np.float32:
    bits = np.float32(value).view(np.uint32)
    return np.uint32(bits >> _FRACTION_BITS << _FRACTION_BITS).view(np.float32)


@kernel
def _collect(sums: Array, column: int, reached: Array, values: Array, count: int) -> int:
    # Always writing, and keeping only what was not zero, is quicker than a branch.
    reached[count], values[count] = column, sums[column]
    sums[column] = 0
    return count + int(values[count] > 0)


@kernel
def _inflate(reached: Array, values: Array, inflation: float, columns: Array, shares: Array) -> int:
    """Write the entries worth keeping, inflated and scaled to sum to 1. Returns their number."""
    largest = np.float32(0)
    for value in values:
        largest = max(largest, value)
    least = np.float32(largest * _NEGLIGIBLE ** (1 / inflation))
    ample, scarce = _cutoffs(values, least, largest)
    spare = ROW_ENTRIES - _count_above(values, scarce)
    count, total = 0, 0.0
    for entry, value in enumerate(values):
        if value > scarce or (value > ample and spare > 0):
            spare -= value <= scarce
            ratio = value / largest
            columns[count] = reached[entry]
            # The default spares a general power, which costs as much as the rest of a late round.
            shares[count] = ratio * ratio if inflation == 2 else ratio**inflation
            total += shares[count]
            count += 1
    for entry in range(count):
        shares[entry] /= total
    return count


@kernel
def _cutoffs(values: Array, ample: np.float32, scarce: np.float32) -> tuple[np.float32, np.float32]:
    """Bisects until the values above `scarce` fit in a row and those down to `ample` are tied."""
    if _count_above(values, ample) <= ROW_ENTRIES:
        return ample, ample
    for _ in range(_BISECTIONS):
        middle = np.sqrt(ample * scarce)
        if _count_above(values, middle) > ROW_ENTRIES:
            ample = middle
        else:
            scarce = middle
    return ample, scarce


@kernel
def _count_above(values: Array, cutoff: np.float32) -> int:
    count = 0
    for entry in range(len(values)):
        count += values[entry] > cutoff
    return count
