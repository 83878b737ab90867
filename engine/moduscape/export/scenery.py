"""The figure as a network program can hold it: a place and a look for each node, and annotations.

The network keeps its nodes and edges. So a protein that is drawn twice is a node the first time and
an annotation after that, and the nodes that the figure leaves out stand in rows below it.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np

from moduscape.analysis.maps.geometry import sunflower
from moduscape.core.arrays import Array
from moduscape.plots.drawing.glyphs import SHARES
from moduscape.plots.drawing.outlines import bounds, circle
from moduscape.plots.drawing.paint import BAIT_COLOUR, NEUTRAL, Paint
from moduscape.plots.drawing.parts import Layout, Seat, Shape
from moduscape.plots.drawing.sizes import BAIT_RADIUS, BAIT_SIZE, LABEL_SIZE, width_of
from moduscape.plots.drawing.subject import Protein
from moduscape.plots.style import DARK_INK

# Cytoscape's units in a point. Its font sizes are whole numbers.
UNITS = 4
_BELOW_THE_FIGURE, _WIDEST_PITCH = 30.0, 32.0
_ANNOTATIONS = "org.cytoscape.view.presentation.annotations"
# An annotation is key=value|key=value, with no way to escape either sign.
_LOOKALIKES = str.maketrans("|=", "\u2223\ua78a")


class Spot(NamedTuple):
    """kind: "bait", "listed" for a label at the side, or ""."""

    place: complex
    radius: float
    fill: str
    label_size: float = LABEL_SIZE
    kind: str = ""

    def in_units(self) -> Spot:
        place, radius, size = UNITS * self.place, UNITS * self.radius, UNITS * self.label_size
        return Spot(place, radius, self.fill, size, self.kind)


@dataclass(frozen=True)
class Scenery:
    """lines: the width and colour of each edge that the figure shows, by its sorted ends."""

    spots: list[Spot]
    lines: dict[tuple[int, int], tuple[float, str]]
    annotations: list[str]


def scenery_of(
    layout: Layout, nodes: Mapping[str, int], baits: Mapping[str, int], colours: list[str]
) -> Scenery:
    """nodes, baits: the node of each protein's name, and of each diamond's id. colours: by node."""
    paint, spots = Paint.of(layout), dict[int, Spot]()
    notes = list(_outlines(layout))
    for bait in layout.diamonds:
        spots[baits[bait.id]] = Spot(bait.place, BAIT_RADIUS, BAIT_COLOUR, BAIT_SIZE, "bait")
    seated = {}
    for seat in layout.seats:
        fill = _fill(seat.protein, seat.colour or NEUTRAL, paint)
        if (node := nodes[seat.protein.name]) in spots:
            notes += _copy(seat, fill)
        else:
            radius = seat.radius * SHARES[seat.protein.mark]
            spots[node] = Spot(seat.place, radius, fill, kind="listed" * seat.is_listed)
            seated[seat.id] = node
    for shape in (each for each in layout.shapes if not each.seats):
        members = shape.module.members
        pitch = 1.6 * shape.radius / math.sqrt(len(members))
        places = shape.place + (shape.radius - pitch / 3) * sunflower(len(members))
        for protein, place in zip(members, places.tolist(), strict=True):
            fill = _fill(protein, shape.module.colour, paint)
            spots.setdefault(nodes[protein.name], _in_a_crowd(place, pitch, fill))

    rest = sorted(set(range(len(colours))) - spots.keys(), key=lambda node: (colours[node], node))
    columns = max(math.isqrt(len(rest)), int(layout.size.real / _WIDEST_PITCH))
    pitch, top = layout.size.real / columns, layout.size.imag + _BELOW_THE_FIGURE
    for number, node in enumerate(rest):
        place = pitch * complex(number % columns + 0.5, number // columns + 0.5) + 1j * top
        spots[node] = _in_a_crowd(place, pitch, colours[node])
    if rest:
        notes.append(_text("Not in the figure", 1j * (top - 10), BAIT_SIZE, is_bold=True))

    lines = {
        _ends(seated[link.first], seated[link.second]): (paint.edge_width(link.weight), NEUTRAL)
        for link in layout.links
        if link.first in seated and link.second in seated
    }
    for link in layout.links:
        if link.kind == "bait" and isinstance(part := layout.by_id[link.second], Shape):
            ends = (_ends(baits[link.first], nodes[each.name]) for each in part.module.members)
            lines |= dict.fromkeys(ends, (0.4, BAIT_COLOUR))
    annotations = [
        "|".join(f"{key}={value}" for key, value in (note | {"z": z, "uuid": UUID(int=z)}).items())
        for z, note in enumerate(reversed(notes))
    ]
    return Scenery(
        [spots[node].in_units() for node in range(len(colours))],
        {ends: (UNITS * width, colour) for ends, (width, colour) in lines.items()},
        annotations,
    )


def _ends(first: int, second: int) -> tuple[int, int]:
    return min(first, second), max(first, second)


def _in_a_crowd(place: complex, pitch: float, fill: str) -> Spot:
    return Spot(place, min(pitch / 3.5, 3), fill, min(pitch / 5.5, LABEL_SIZE))


def _fill(protein: Protein, otherwise: str, paint: Paint) -> str:
    """A node has one colour, so of several slices it takes the strongest."""
    known = [value for value in protein.values if not math.isnan(value)]
    if known:
        return paint.fill(max(known, key=abs))
    return "#FFFFFF" if protein.values else otherwise


def _outlines(layout: Layout) -> Iterator[dict[str, Any]]:
    for shape in layout.shapes:
        yield _shape(shape.module.name, shape.outline, shape.module.colour, 14)
        for words, corner in shape.lettering:
            yield _text(words, corner, shape.title_size, is_bold=bool(shape.seats))


def _copy(seat: Seat, fill: str) -> Iterator[dict[str, Any]]:
    yield _shape(seat.label, circle(seat.place, seat.radius), fill, 100)
    shift = 0 if seat.is_listed else width_of(seat.label, LABEL_SIZE) / 2
    yield _text(seat.label, seat.label_top - shift, LABEL_SIZE)


def _shape(name: str, corners: Array, colour: str, opacity: int) -> dict[str, Any]:
    low, high = bounds(corners)
    path = " L ".join(f"{z.real:.1f} {z.imag:.1f}" for z in np.multiply(corners - low, UNITS))
    return _annotation("Shape", name, low) | {
        "shapeType": "CUSTOM",
        "customShape": f"NZ M {path} Z",
        "width": round(UNITS * (high - low).real, 1),
        "height": round(UNITS * (high - low).imag, 1),
        "fillColor": _java_colour(colour),
        "fillOpacity": opacity,
        "edgeColor": _java_colour(colour),
        "edgeThickness": 2,
    }


def _text(words: str, corner: complex, size: float, *, is_bold: bool = False) -> dict[str, Any]:
    return _annotation("Text", words, corner) | {
        "text": words.translate(_LOOKALIKES),
        "color": _java_colour(DARK_INK),
        "fontFamily": "Arial",
        "fontSize": round(UNITS * size),
        "fontStyle": int(is_bold),
    }


def _annotation(kind: str, name: str, corner: complex) -> dict[str, Any]:
    return {
        "type": f"{_ANNOTATIONS}.{kind}Annotation",
        "name": name.translate(_LOOKALIKES),
        "canvas": "background",
        "x": round(UNITS * corner.real, 1),
        "y": round(UNITS * corner.imag, 1),
    }


def _java_colour(colour: str) -> int:
    """Opaque ARGB as a signed integer."""
    return int(colour[1:], 16) - 0x1000000
