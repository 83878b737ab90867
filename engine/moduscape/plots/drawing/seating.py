"""The places of one module's proteins, with room for every label."""

import itertools
import math
from functools import cache

import numpy as np

from moduscape.analysis.maps.layouts import stress_layout
from moduscape.core.arrays import Array
from moduscape.plots.drawing.sizes import LABEL_SIZE, LINE, NODE_RADIUS

ROW = 2 * NODE_RADIUS + LINE * LABEL_SIZE + 2.5
_GAP = 3.0
_LARGEST_RING = 7
_ROUNDS = 3


def seats(widths: Array, weights: Array, most_width: float) -> Array:
    """A few proteins stand in a ring, and more on a brick pattern, partners close together."""
    pitch = max(widths.max(), 2 * NODE_RADIUS + 8) + _GAP
    if len(widths) <= _LARGEST_RING:
        places = _ring(widths, weights, pitch)
        if np.ptp(places.real) + pitch <= most_width:
            return places
    return _bricks(weights, pitch, most_width)


def _ring(widths: Array, weights: Array, pitch: float) -> Array:
    count = len(widths)
    if count <= 2:
        return np.arange(count) * complex(max(widths.mean() + _GAP + 1, 20))
    spots = np.exp(2j * np.pi * (np.arange(count) / count - 0.25))
    orders = _orders(count)
    lengths = abs(spots[orders][:, :, None] - spots[orders][:, None, :])
    spots = spots[orders[np.argmin((lengths * weights).sum(axis=(1, 2)).round(6))]]
    first, second = np.triu_indices(count, 1)
    across, down = (
        abs((spots[first] - spots[second]).real),
        abs((spots[first] - spots[second]).imag),
    )
    needed = (widths[first] + widths[second]) / 2 + _GAP
    # Of the ellipses on which no two labels touch, the one with the shortest rim.
    heights = np.linspace(0.62 * ROW, 1.8 * ROW, 24)[:, None]
    is_level = heights * down < ROW - 1
    reaches = np.where(is_level, needed / np.maximum(across, 1e-9), 0).max(axis=1)
    reaches = np.maximum(reaches, 0.9 * heights[:, 0])
    best = np.argmin(reaches + 1.3 * heights[:, 0])
    places: Array = spots.real * reaches[best] + 1j * spots.imag * heights[best]
    return places


@cache
def _orders(count: int) -> Array:
    """Every order around a ring that starts with the first protein."""
    return np.array([(0, *rest) for rest in itertools.permutations(range(1, count))])


def _bricks(weights: Array, pitch: float, most_width: float) -> Array:
    from scipy.optimize import linear_sum_assignment

    count = len(weights)
    reach = math.isqrt(count) + 3
    columns, rows = np.meshgrid(np.arange(-reach, reach + 1), np.arange(-count, count + 1))
    spots = ((columns + rows % 2 / 2) * pitch + 1j * ROW * rows).ravel()
    spots = spots[abs(spots.real - pitch / 4) <= max(most_width - pitch, pitch) / 2]
    # Off the middle, so that few spots tie.
    off = spots - complex(pitch / 4, ROW / 5)
    spots = spots[np.argsort(np.hypot(off.real / 1.25, off.imag), kind="stable")[:count]]
    centred = spots - spots.mean()
    wanted = stress_layout(weights)
    wanted = (wanted - wanted.mean()) * centred.std() / max(wanted.std(), 1e-9)
    for _ in range(_ROUNDS):
        places = centred[linear_sum_assignment(abs(wanted[:, None] - centred).round(4) ** 2)[1]]
        pulled = (weights @ places + places) / (weights.sum(axis=1) + 1)
        wanted = (places + pulled * places.std() / max(pulled.std(), 1e-9)) / 2
    seated: Array = places
    return seated
