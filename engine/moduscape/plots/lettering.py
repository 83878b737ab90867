"""Text in a figure of fixed size: how much room it takes, and where it fits. Lengths are pixels."""

import html
import re
from collections.abc import Sequence

import numpy as np

from moduscape.core.arrays import Array

FONT = "Arial, Helvetica, sans-serif"
FONT_SIZE = 7 * 96 / 72
LINE_HEIGHT = 1.3 * FONT_SIZE

_CHARACTERS_BY_WIDTH = {
    0.23: "'ijl",
    0.28: " \xa0!,./:;I[\\]ft|",
    0.34: "()-`r{}",
    0.5: '"*Jcksvxyz^',
    0.56: "#$0123456789?L_abdeghnopquäöüéκ",
    0.62: "+<=>FTZ~−≤≥αβγδ",
    0.67: "&ABEKPSVXY",
    0.73: "CDHNRUw",
    0.78: "GOQ",
    0.84: "Mm",
}
_WIDTHS = {c: width for width, characters in _CHARACTERS_BY_WIDTH.items() for c in characters}

_GAP = 1.0
# Above, below, right, left, then the corners.
_SIDES = np.array([1j, -1j, 1, -1, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j])
# A label is left out if points lie under more of it than this, unless it is a leading one.
_MOST_COVERED = 0.06


def text_size(markup: str) -> complex:
    """Width + height · i of Plotly markup in Arial, rather too large than too small."""
    lines = [html.unescape(re.sub("<[^>]*>", "", line)) for line in markup.split("<br>")]
    width = 1.04 * max(map(ems, lines))
    return complex(width * FONT_SIZE, len(lines) * LINE_HEIGHT)


def rewrapped(markup: str, width: float) -> str:
    lines: list[str] = []
    for word in markup.replace("<br>", " ").split(" "):
        if lines and text_size(f"{lines[-1]} {word}").real <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "<br>".join(lines)


def place_labels(
    labels: Sequence[str],
    points: Array,
    radii: Array,
    frame: complex,
    leading: int = 12,
    most: int | None = None,
) -> dict[int, complex]:
    """The centre of each label that fits beside its point, inside the frame and clear of the rest.

    Points are complex. Earlier labels choose first, and take the side that hides the least.
    """
    centres: dict[int, complex] = {}
    sizes: list[complex] = []
    for point, label in enumerate(labels):
        if not label or len(centres) == most:
            continue
        size = text_size(label) + complex(_GAP, -_GAP)
        beside = _SIDES / abs(_SIDES) * (radii[point] + _GAP)
        spots = (
            points[point] + beside + (_SIDES.real * size.real + 1j * _SIDES.imag * size.imag) / 2
        )
        spots.real = np.clip(spots.real, size.real / 2, frame.real - size.real / 2)
        spots.imag = np.clip(spots.imag, size.imag / 2, frame.imag - size.imag / 2)
        taken = _shared_area(spots, size, np.array(list(centres.values())), np.array(sizes)) > 0
        taken |= _shared_area(spots, size, points[[point]], radii[[point]] * (1 + 1j)) > 0
        covered = _shared_area(spots, size, points, 1.8 * radii * (1 + 1j)) / (
            size.real * size.imag
        )
        best = np.argmin(np.where(taken, np.inf, covered))
        if not taken[best] and (covered[best] <= _MOST_COVERED or len(centres) < leading):
            centres[point] = complex(spots[best])
            sizes.append(size)
    return centres


def _shared_area(spots: Array, size: complex, others: Array, other_sizes: Array) -> Array:
    """Of a box at each spot with all the other boxes."""
    area = np.ones((len(spots), len(others)))
    for part in (np.real, np.imag):
        reach = (part(size) + part(other_sizes)) / 2 - abs(part(spots[:, None] - others))
        area *= np.clip(reach, 0, np.minimum(part(size), part(other_sizes)))
    total: Array = area.sum(axis=1)
    return total


def ems(text: str) -> float:
    """Its width in Arial or Helvetica. A character from another font counts as a wide one."""
    return sum(_WIDTHS.get(character, 1.02) for character in text)
