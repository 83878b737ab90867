"""Names written straight onto a picture, wherever they do not cover each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from moduscape.core.arrays import Array
from moduscape.plots.lettering import FONT_SIZE, place_labels, rewrapped, text_size
from moduscape.plots.style import DARK_INK, ink_on, plain

# Only the browser knows a picture's size, so labels are placed for a small one. Lengths here are
# in lettering's pixels, which are for print.
_SCREEN_FONT_SIZE = 12
_ENLARGEMENT = 0.92 * _SCREEN_FONT_SIZE / FONT_SIZE
_FRAME = 410 / _ENLARGEMENT
_WIDEST, _MARKER_RADIUS = 78, 6
# The first few may cover other discs; the others need a clear spot.
_LEADING, _MOST_LABELS = 3, 11
_PILL = {"bgcolor": "rgba(255, 255, 255, 0.8)", "borderpad": 0}


def name_labels(
    names: Sequence[str],
    places: Array,
    radii: Array | float,
    view: Array,
    fills: Sequence[str] = (),
) -> list[dict[str, Any]]:
    """Annotations for discs at complex `places`, in a plane with this view. Earlier ones go first.

    A name goes on its disc if it fits and `fills` gives the colour; else beside it. What it has in
    brackets is left to the hover text.
    """
    if not names:
        return []
    scale = _FRAME / np.ptp(view.real)
    texts = [rewrapped(plain(name.partition(" (")[0], 38), _WIDEST) for name in names]
    reaches = np.broadcast_to(radii, len(places)) * scale
    labels = []
    for disc, fill in enumerate(fills):
        text = rewrapped(texts[disc], 1.5 * reaches[disc])
        if fill and abs(text_size(text)) <= 2.15 * reaches[disc]:
            ink = ink_on(fill)
            text = f'<span style="color:{ink}">{text}</span>' if ink else text
            labels.append(_annotation(text, places[disc], 0))
            texts[disc] = ""
    points, obstacles = (places - view[0]) * scale, np.maximum(reaches, _MARKER_RADIUS)
    centres = place_labels(texts, points, obstacles, _FRAME * (1 + 1j), _LEADING, _MOST_LABELS)
    for disc, centre in centres.items():
        # The disc grows with the picture and the label does not, so it hangs on the disc's rim.
        offset = centre - points[disc]
        rim = offset / abs(offset) * reaches[disc]
        labels.append(_annotation(texts[disc], places[disc] + rim / scale, offset - rim) | _PILL)
    return labels


def _annotation(text: str, place: complex, shift: complex) -> dict[str, Any]:
    return {
        "x": place.real,
        "y": place.imag,
        "xshift": shift.real * _ENLARGEMENT,
        "yshift": shift.imag * _ENLARGEMENT,
        "text": text,
        "showarrow": False,
        "font": {"size": _SCREEN_FONT_SIZE, "color": DARK_INK},
    }
