"""The symbols that the picture and its legend share."""

from collections.abc import Sequence

import numpy as np

from moduscape.plots.drawing.markup import disc, polygon, slice_of
from moduscape.plots.drawing.paint import BAIT_COLOUR, Paint
from moduscape.plots.drawing.subject import Mark
from moduscape.plots.style import DARK_INK

# Of a full circle's radius.
SHARES: dict[Mark, float] = {"": 1, "faint": 0.68, "absent": 0.68, "new": 1}
_DIAMOND = np.array([-1j, 0.85, 1j, -0.85])
_DASH = np.array([-1.4 - 0.35j, 1.4 - 0.35j, 1.4 + 0.35j, -1.4 + 0.35j])
_RIM = {"stroke": "currentColor", "stroke_opacity": 0.75, "stroke_width": 0.4}


def node(centre: complex, radius: float, fills: Sequence[str], mark: Mark = "") -> str:
    """What is no hit is smaller, what was not measured is dashed, and what is new is ringed."""
    radius *= 0.75 if mark == "new" else SHARES[mark]
    if mark == "absent":
        drawn = disc(centre, radius, fill="none", stroke_dasharray="1 0.8", **_RIM)
    elif len(fills) == 1:
        drawn = disc(centre, radius, fill=fills[0], **_RIM)
    else:
        slices = (slice_of(centre, radius, n, len(fills), fill=f) for n, f in enumerate(fills))
        drawn = "".join(slices) + disc(centre, radius, fill="none", **_RIM)
    if mark == "new":
        drawn += disc(centre, radius / 0.72, fill="none", stroke="currentColor", stroke_width=0.6)
    return drawn


def valued_node(
    centre: complex, radius: float, values: Sequence[float], paint: Paint, mark: Mark = ""
) -> str:
    """A dash marks a fall, or in a slice a dot, since red and blue look alike in greyscale."""
    drawn = node(centre, radius, list(map(paint.fill, values)), mark)
    for number, value in enumerate(values if paint.is_diverging and mark != "absent" else ()):
        ink = "white" if value < paint.low / 2 else DARK_INK
        if len(values) == 1 and value < 0:
            drawn += polygon(centre + _DASH, fill=ink)
        elif value < paint.fall:
            bearing = -1j * np.exp(2j * np.pi * (number + 0.5) / len(values))
            drawn += disc(centre + 0.58 * radius * bearing, 0.45, fill=ink)
    return drawn


def folded(
    centre: complex, radius: float, colour: str, values: Sequence[float], paint: Paint
) -> str:
    """Like an outline around one spot, so that it is not taken for a protein."""
    look = {"fill": colour, "fill_opacity": 0.14 if values else 0.3, "stroke": colour}
    inner = radius - min(2.2, 0.35 * radius)
    spot = valued_node(centre, inner, values, paint) if values else disc(centre, inner, fill=colour)
    return disc(centre, radius, stroke_width=0.5, **look) + spot


def diamond(centre: complex, radius: float) -> str:
    return polygon(centre + radius * _DIAMOND, fill=BAIT_COLOUR, **_RIM)
