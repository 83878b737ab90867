"""Places boxes on a page so that none overlap."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from moduscape.core.arrays import Array
from moduscape.plots.drawing.outlines import bounds

_STEP = 2.0
_MOST_SPOTS = 40_000
# How much a box prefers its partners, and a small picture, to the middle of the page.
_ATTRACTION, _THRIFT = 1.6, 1.5
_WIDE = 1.35
# A box goes this far out of its way to keep a line of strength 1 clear of another box.
_DETOUR = 110.0
# The best spots are tried for that, on a coarser grid.
_SPOTS_TRIED, _COARSER = 500, 3
# The first of some linked boxes keeps out of gaps where the rest could not follow.
_ELBOW_ROOM = 8 + 8j

type _Cost = Callable[[int, Array, Array, list[int], Array], Array]


def pack_around(sizes: Array, links: Array, order: Sequence[int], width: float) -> Array:
    """Centres. Each box in turn takes the free spot nearest its partners and the middle."""

    def cost(box: int, x: Array, y: Array, placed: list[int], centres: Array) -> Array:
        pull = links[box, placed]
        # The fourth power fills the corners of a page that a circle would leave empty.
        costs: Array = np.sqrt(np.sqrt((x / _WIDE) ** 4 + y**4))
        if pull.any():
            near = pull @ centres[placed] / pull.sum()
            costs += _ATTRACTION * np.sqrt(((x - near.real) / _WIDE) ** 2 + (y - near.imag) ** 2)
        return costs + _THRIFT * _room_taken(x, y, sizes[box], centres[placed], sizes[placed])

    return _pack(sizes, links, order, width, cost)


def pack_tightly(sizes: Array, links: Array, order: Sequence[int], width: float) -> Array:
    """Centres. The others gather round the first box in a small rectangle."""

    def cost(box: int, x: Array, y: Array, placed: list[int], centres: Array) -> Array:
        costs: Array = np.sqrt(x**2 + y**2) / 2
        return costs + _room_taken(x, y, sizes[box], centres[placed], sizes[placed])

    return _pack(sizes, links, order, width, cost)


def _room_taken(x: Array, y: Array, size: complex, centres: Array, sizes: Array) -> Array:
    """As a length: the rectangle around these boxes and another at each spot."""
    low, high = bounds(np.concatenate([centres - sizes / 2, centres + sizes / 2, [0]]))
    across = np.maximum(x + size.real / 2, high.real) - np.minimum(x - size.real / 2, low.real)
    down = np.maximum(y + size.imag / 2, high.imag) - np.minimum(y - size.imag / 2, low.imag)
    taken: Array = np.sqrt(across * down) + 0.15 * (across + down)
    return taken


def pack_from_top(sizes: Array, order: Sequence[int], width: float) -> Array:
    """Upper left corners. Each box in turn takes the highest free spot."""
    corners, placed = np.zeros(len(sizes), complex), list[int]()
    for box in order:
        low, high = corners[placed], corners[placed] + sizes[placed]
        x, y = np.unique(np.append(high.real, 0)), np.unique(np.append(high.imag, 0))
        spots = (x[(x == 0) | (x + sizes[box].real <= width + 1e-6)] + 1j * y[:, None]).ravel()
        is_taken = np.ones((len(spots), len(placed)), bool)
        for part in (np.real, np.imag):
            is_taken &= _overlap(part(spots[:, None]), part(sizes[box]), part(low), part(high))
        corners[box] = spots[np.argmin(is_taken.any(axis=1))]
        placed.append(box)
    return corners


def pack_low(sizes: Array, width: float) -> Array:
    """Upper left corners, by whichever order of large to small takes the least height."""
    keys = (sizes.imag + share * sizes.real for share in np.linspace(0, 1.4, 12) ** 2)
    tries = (pack_from_top(sizes, np.argsort(-key, kind="stable").tolist(), width) for key in keys)
    return min(tries, key=lambda corners: (corners + sizes).imag.max())


def widened(corners: Array, sizes: Array) -> Array:
    """Each box's two corners, once it has taken the free room beside and below it."""
    low = np.array([corners.real, corners.imag])
    high = low + np.array([sizes.real, sizes.imag])
    for axis in (0, 1):
        for box in range(len(sizes)):
            start, end = low[1 - axis], high[1 - axis]
            is_level = _overlap(start[box], end[box] - start[box], start, end)
            after = is_level & (low[axis] > low[axis, box])
            before = is_level & (low[axis] < low[axis, box])
            high[axis, box] = low[axis, after].min(initial=high[axis].max())
            low[axis, box] = high[axis, before].max(initial=0)
    return np.column_stack([low[0] + 1j * low[1], high[0] + 1j * high[1]])


def _overlap(start: Array, length: Array, low: Array, high: Array) -> Array:
    overlaps: Array = (start < high - 1e-6) & (start + length > low + 1e-6)
    return overlaps


def linked_order(links: Array, ranks: Sequence[float]) -> list[int]:
    """Always the best ranked box that is tied to one before it, or else the best of all.

    Sizes and strengths have no say, since every new cut-off changes them a little.
    """
    left, order = np.argsort(ranks, kind="stable"), list[int]()
    while len(left):
        order.append(int(left[np.argmax(links[np.ix_(left, order)].any(axis=1))]))
        left = left[left != order[-1]]
    return order


def crosses(starts: Array, ends: Array, centres: Array, sizes: Array) -> Array:
    """Whether lines run through boxes. The arrays broadcast."""
    half, off = (ends - starts) / 2, (starts + ends) / 2 - centres
    across, down = abs(half.real), abs(half.imag)
    is_through: Array = (
        (abs(off.real) < across + sizes.real / 2)
        & (abs(off.imag) < down + sizes.imag / 2)
        & (abs((off * half.conj()).imag) < (sizes.real * down + sizes.imag * across) / 2)
    )
    return is_through


def _pack(sizes: Array, links: Array, order: Sequence[int], width: float, cost: _Cost) -> Array:
    width = max(width, sizes.real.max())
    height = 1.5 * np.sum(sizes.real * sizes.imag) / width + 3 * sizes.imag.max()
    while (centres := _try(sizes, links, order, complex(width, height), cost)) is None:
        height *= 1.5
    return centres


def _try(
    sizes: Array, links: Array, order: Sequence[int], page: complex, cost: _Cost
) -> Array | None:
    step = max(_STEP, math.sqrt(page.real * page.imag / _MOST_SPOTS))
    xs, ys = (
        step * np.arange(-(n := int(side / 2 / step)), n + 1) for side in (page.real, page.imag)
    )
    centres, placed = np.zeros(len(sizes), complex), list[int]()
    for box in order:
        half = sizes[box] / 2
        x = xs[abs(xs) <= page.real / 2 - half.real + 1e-6]
        y = ys[abs(ys) <= page.imag / 2 - half.imag]
        costs = cost(box, x[None, :], y[:, None], placed, centres)
        starts_a_group = links[box].any() and not links[box, placed].any()
        reach = half + sizes[placed] / 2 + _ELBOW_ROOM * starts_a_group
        low, high = centres[placed] - reach, centres[placed] + reach
        columns = np.searchsorted(x, low.real, "right"), np.searchsorted(x, high.real)
        rows = np.searchsorted(y, low.imag, "right"), np.searchsorted(y, high.imag)
        for left, right, top, bottom in np.array([*columns, *rows]).T.tolist():
            costs[top:bottom, left:right] = np.inf
        if (best := costs.min()) == np.inf:
            return None
        is_tried = costs == best
        is_tried[::_COARSER, ::_COARSER] |= costs[::_COARSER, ::_COARSER] < best + 2 * _DETOUR
        row, column = np.nonzero(is_tried)
        tried = np.argsort(costs[row, column], kind="stable")[:_SPOTS_TRIED]
        spots, costs = (x[column] + 1j * y[row])[tried], costs[row, column][tried]
        in_the_way = _in_the_way(box, spots, sizes, links, placed, centres)
        centres[box] = spots[np.argmin(costs + _DETOUR * in_the_way)]
        placed.append(box)
    return centres


def _in_the_way(
    box: int, spots: Array, sizes: Array, links: Array, placed: list[int], centres: Array
) -> Array:
    """For the box at each spot: the lines that cross it, and the boxes that its own lines cross.

    Each counts by the line's strength.
    """
    among = np.triu(links[np.ix_(placed, placed)])
    starts, ends = centres[placed][np.argwhere(among)].T
    counts: Array = crosses(starts, ends, spots[:, None], sizes[box]) @ among[among > 0]
    for partner in (each for each in placed if links[box, each]):
        others = [each for each in placed if each != partner]
        through = crosses(spots[:, None], centres[partner], centres[others], sizes[others])
        counts += links[box, partner] * through.sum(axis=1)
    return counts
