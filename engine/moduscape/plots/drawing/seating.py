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
_ROUNDS, _WIDE = 3, 1.5
_MOST_PAIRS_TRIED = 4_000_000


def seats(widths: Array, weights: Array, most_width: float) -> tuple[Array, Array]:
    """Each protein's place, and whether its label goes above it.

    A few stand in a ring, labelled on the outside, where no edge runs. More stand in rows,
    partners close together.
    """
    pitch = max(widths.max(), 2 * NODE_RADIUS + 8) + _GAP
    if len(widths) <= _LARGEST_RING:
        places = _ring(widths, weights)
        if np.ptp(places.real) + pitch <= most_width:
            return places, places.imag < 0
    return _untangled(_in_rows(weights, pitch, most_width), weights), np.zeros(len(widths), bool)


def _ring(widths: Array, weights: Array) -> Array:
    count = len(widths)
    if count <= 2:
        return np.arange(count) * complex(max(widths.mean() + _GAP + 1, 20))
    # No protein is level with the middle.
    spots = np.exp(2j * np.pi * ((np.arange(count) + (count == 4) / 2) / count - 0.25))
    orders = _orders(count)
    lengths = abs(spots[orders][:, :, None] - spots[orders][:, None, :])
    first, second = np.triu_indices(count, 1)
    is_edge = (weights[first, second] > 0) * 1.0
    crossings = _crossing_chords(count) @ is_edge @ is_edge
    spots = spots[orders[np.lexsort(((lengths * weights).sum(axis=(1, 2)).round(6), crossings))[0]]]
    across = abs((spots[first] - spots[second]).real)
    needed = np.maximum((widths[first] + widths[second]) / 2, 2 * NODE_RADIUS) + _GAP
    # Of the ellipses on which no two labels touch, the one with the shortest rim.
    heights = np.linspace(0.52 * ROW, 1.8 * ROW, 26)[:, None]
    middles = heights * spots.imag + np.sign(spots.imag) * LINE * LABEL_SIZE / 2
    is_level = abs(middles[:, first] - middles[:, second]) < ROW - 1
    reaches = np.where(is_level, needed / np.maximum(across, 1e-9), 0).max(axis=1)
    reaches = np.maximum(reaches, heights[:, 0])
    best = np.argmin(reaches + heights[:, 0])
    places: Array = spots.real * reaches[best] + 1j * spots.imag * heights[best]
    return places


def _untangled(places: Array, weights: Array) -> Array:
    """Pairs change places while that shortens the edges, which then cross less."""
    count, pulls = len(places), (weights > 0) + weights / 4
    apart, spot = abs(places[:, None] - places), np.arange(count)
    # The length of each protein's edges, were it at each spot.
    lengths = pulls @ apart
    for _ in range(min(2 * count, _MOST_PAIRS_TRIED // count**2)):
        saved = lengths[np.arange(count), spot][:, None] - lengths[:, spot]
        gains = (saved + saved.T - 2 * pulls * apart[np.ix_(spot, spot)]).round(6)
        first, second = divmod(int(np.argmax(gains)), count)
        if gains[first, second] <= 0:
            break
        lengths += np.outer(pulls[first] - pulls[second], apart[spot[second]] - apart[spot[first]])
        spot[[first, second]] = spot[[second, first]]
    seated: Array = places[spot]
    return seated


@cache
def _orders(count: int) -> Array:
    """Every order around a ring that starts with the first protein."""
    return np.array([(0, *rest) for rest in itertools.permutations(range(1, count))])


@cache
def _crossing_chords(count: int) -> Array:
    """Orders × pairs × pairs. Two chords cross if their ends take turns around the ring."""
    low, high = np.sort(_orders(count)[:, np.triu_indices(count, 1)], axis=1).transpose(1, 0, 2)
    before, after = low[:, :, None], high[:, :, None]
    crosses: Array = (before < low[:, None]) & (low[:, None] < after) & (after < high[:, None])
    return crosses.astype(float)


def _in_rows(weights: Array, pitch: float, most_width: float) -> Array:
    from scipy.optimize import linear_sum_assignment

    count = len(weights)
    rows = round(2 * math.sqrt(count * pitch / (math.pi * _WIDE * ROW)))
    columns = max(int(most_width / pitch - 0.5), 1)
    rows = min(max(rows, math.ceil(count / columns)), count)
    # The rows fill in proportion to an ellipse's chords.
    chords = np.sqrt(1 - np.linspace(-1, 1, rows + 2)[1:-1] ** 2)
    turns = (np.arange(columns) + 0.5) / chords[:, None]
    lengths = np.bincount(np.argsort(turns, axis=None, kind="stable")[:count] // columns)
    if len(lengths) % 2 and (uneven := np.flatnonzero(lengths < lengths[::-1])).size:
        lengths[[uneven[0], len(lengths) // 2]] += 1, -1
    # They are staggered, so that the edge to the row below misses a label's middle.
    spots = np.concatenate(
        [
            (np.arange(n) - n / 2 + (n + row) % 2 / 2) * pitch + 1j * ROW * row
            for row, n in enumerate(lengths)
        ]
    )
    centred = spots - spots.mean()
    wanted = stress_layout(weights)
    wanted = (wanted - wanted.mean()) * centred.std() / max(wanted.std(), 1e-9)
    for _ in range(_ROUNDS):
        places = centred[linear_sum_assignment(abs(wanted[:, None] - centred).round(4) ** 2)[1]]
        pulled = (weights @ places + places) / (weights.sum(axis=1) + 1)
        wanted = (places + pulled * places.std() / max(pulled.std(), 1e-9)) / 2
    seated: Array = places
    return seated
