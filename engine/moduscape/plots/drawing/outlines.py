"""Convex outlines. Corners are complex numbers, in order around the shape."""

import numpy as np

from moduscape.core.arrays import Array

_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)


def outline_of(points: Array, padding: float) -> Array:
    """The convex hull of the points, widened and rounded."""
    from scipy.spatial import ConvexHull

    around = (points[:, None] + padding * _DIRECTIONS).ravel()
    corners: Array = around[ConvexHull(np.column_stack([around.real, around.imag])).vertices]
    return corners


def circle(centre: complex, radius: float) -> Array:
    corners: Array = centre + radius * _DIRECTIONS
    return corners


def bounds(points: Array) -> tuple[complex, complex]:
    """The upper left and the lower right corner."""
    x, y = points.real, points.imag
    return complex(x.min(), y.min()), complex(x.max(), y.max())


def exit_point(corners: Array, inside: complex, towards: complex) -> complex:
    """Where a line from inside the outline leaves it, or its end if that is inside too."""
    normals = (np.roll(corners, -1) - corners) * -1j
    room = ((corners - inside) * normals.conj()).real
    speed = ((towards - inside) * normals.conj()).real
    leaving = speed > 0
    return inside + (towards - inside) * float((room[leaving] / speed[leaving]).min(initial=1))


def past_box(box: tuple[complex, complex], start: complex, end: complex) -> complex:
    """Where the line from `start` to `end` comes out of the box, or `start` if it misses it."""
    enters, leaves = 0.0, 1.0
    for part in (np.real, np.imag):
        speed = float(part(end - start)) or 1e-9
        first, last = sorted(float(part(corner - start)) / speed for corner in box)
        enters, leaves = max(enters, first), min(leaves, last)
    return start + (end - start) * leaves if enters < leaves else start
