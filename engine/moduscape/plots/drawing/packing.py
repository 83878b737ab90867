"""Places boxes on a page so that none overlap."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from moduscape.core.arrays import Array

_STEP = 2.0
_MOST_SPOTS = 40_000
# How much a box prefers its partners to the middle of the page.
_ATTRACTION = 2.0
_WIDE = 1.35
_OUT_OF_SIGHT = 60.0


def pack_around(sizes: Array, links: Array, order: Sequence[int], width: float) -> Array:
    """Centres. Each box in turn takes the free spot nearest its partners and the middle."""

    def cost(box: int, x: Array, y: Array, placed: list[int], centres: Array) -> Array:
        pull = links[box, placed]
        # The fourth power fills the corners of a page that a circle would leave empty.
        costs: Array = np.sqrt((x / _WIDE) ** 4 + y**4)
        if pull.any():
            near = pull @ centres[placed] / pull.sum()
            costs += _ATTRACTION * (((x - near.real) / _WIDE) ** 2 + (y - near.imag) ** 2)
        return costs

    return _pack(sizes, order, width, cost)


def pack_tightly(sizes: Array, width: float) -> Array:
    """Centres. The others, the largest first, gather round the first box, each in its sight."""

    def cost(box: int, x: Array, y: Array, placed: list[int], centres: Array) -> Array:
        costs: Array = np.hypot(x, y)
        if not placed:
            return costs
        across = _span(x, sizes[box].real, centres[placed].real, sizes[placed].real)
        down = _span(y, sizes[box].imag, centres[placed].imag, sizes[placed].imag)
        costs /= 2
        costs += np.sqrt(across * down) + 0.15 * (across + down)
        bearings = np.arctan2(y, x)
        for other in placed[1:]:
            shadow = np.arctan2(0.33 * abs(sizes[other]), abs(centres[other]))
            costs += _OUT_OF_SIGHT * (np.cos(bearings - np.angle(centres[other])) > np.cos(shadow))
        return costs

    areas = (sizes.real * sizes.imag)[1:]
    return _pack(sizes, [0, *(1 + np.argsort(-areas, kind="stable")).tolist()], width, cost)


def _span(at: Array, length: float, middles: Array, lengths: Array) -> Array:
    """Of all the boxes along one axis, with another at each of these places."""
    low, high = (middles - lengths / 2).min(), (middles + lengths / 2).max()
    span: Array = np.maximum(at + length / 2, high) - np.minimum(at - length / 2, low)
    return span


def pack_from_top(sizes: Array, width: float) -> Array:
    """Centres. The tallest box first, each takes the highest free spot."""
    order = np.argsort(-sizes.imag, kind="stable").tolist()
    return _pack(sizes, order, width, lambda _, x, y, *rest: y + x / 1000)


def linked_order(sizes: Array, links: Array) -> list[int]:
    """The largest box, then always the one most tied to those before it, or else the largest."""
    areas = sizes.real * sizes.imag
    ties, order = areas / areas.max() * 1e-6, list[int]()
    for _ in sizes:
        order.append(int(np.argmax(ties)))
        ties += links[order[-1]] * np.sqrt(areas)
        ties[order[-1]] = -np.inf
    return order


def _pack(sizes: Array, order: Sequence[int], width: float, cost: Callable[..., Array]) -> Array:
    width = max(width, sizes.real.max())
    height = 1.5 * np.sum(sizes.real * sizes.imag) / width + 3 * sizes.imag.max()
    while (centres := _try(sizes, order, complex(width, height), cost)) is None:
        height *= 1.5
    return centres


def _try(
    sizes: Array, order: Sequence[int], page: complex, cost: Callable[..., Array]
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
        reach = half + sizes[placed] / 2
        low, high = centres[placed] - reach, centres[placed] + reach
        columns = np.searchsorted(x, low.real, "right"), np.searchsorted(x, high.real)
        rows = np.searchsorted(y, low.imag, "right"), np.searchsorted(y, high.imag)
        for left, right, top, bottom in np.array([*columns, *rows]).T.tolist():
            costs[top:bottom, left:right] = np.inf
        row, column = np.unravel_index(np.argmin(costs), costs.shape)
        if costs[row, column] == np.inf:
            return None
        centres[box] = complex(x[column], y[row])
        placed.append(box)
    return centres
