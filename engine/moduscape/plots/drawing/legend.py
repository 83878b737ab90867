"""A key to everything that a picture uses, in rows below it."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from moduscape.core.words import counted
from moduscape.plots.drawing import glyphs
from moduscape.plots.drawing.layout import BORDER
from moduscape.plots.drawing.markup import element, line, text
from moduscape.plots.drawing.paint import BAIT_COLOUR, NEUTRAL, Paint, bundle_width
from moduscape.plots.drawing.parts import Layout
from moduscape.plots.drawing.sizes import (
    LABEL_SIZE,
    LINE,
    NODE_RADIUS,
    POINTS_A_MM,
    short,
    width_of,
    wrapped,
)
from moduscape.plots.drawing.subject import Mark, Scale
from moduscape.plots.style import cluster_colour

_ROW, _GAP, _KEY = 11.0, 8.0, 12.0
_BAR, _STEPS = 54.0, 18
_HALF_LINE = LINE * LABEL_SIZE / 2


class _Item(NamedTuple):
    """`draw` takes the middle of its left edge."""

    width: float
    draw: Callable[[complex], str]


def legend(layout: Layout, paint: Paint) -> tuple[str, float]:
    """Its markup, and the height at which it ends."""
    right, place = layout.size.real - BORDER, complex(BORDER, layout.size.imag + _ROW)
    drawn = []
    for item in _items(layout, paint):
        if place.real + item.width > right and place.real > BORDER:
            place = complex(BORDER, place.imag + _ROW)
        drawn.append(item.draw(place))
        place += item.width + _GAP
    bottom = place.imag + _ROW / 2
    notes = " ".join(_notes(layout))
    for words in wrapped(notes, right - BORDER, LABEL_SIZE) if notes else ():
        drawn.append(text(words, complex(BORDER, bottom), LABEL_SIZE))
        bottom += LINE * LABEL_SIZE
    return element("g", "".join(drawn), class_="legend"), bottom + BORDER


def whole_height(layout: Layout) -> float:
    """With the legend, in points on paper."""
    return legend(layout, Paint.of(layout))[1] * layout.width_mm * POINTS_A_MM / layout.size.real


def _items(layout: Layout, paint: Paint) -> Iterator[_Item]:
    subject, seats = layout.subject, layout.seats
    kinds, marks = {link.kind for link in layout.links}, {seat.protein.mark for seat in seats}
    colour = layout.shapes[0].module.colour if layout.shapes else cluster_colour(0)

    def node(words: str, fill: str, mark: Mark = "") -> _Item:
        return _keyed(words, lambda at: glyphs.node(at, NODE_RADIUS, [fill], mark))

    def stroke(
        words: str, width: float, colour: str = "currentColor", opacity: float = 0.5
    ) -> _Item:
        look = {"stroke": colour, "stroke_width": width, "stroke_opacity": opacity}
        return _keyed(words, lambda at: line(at - _KEY / 2, at + _KEY / 2, **look))

    if layout.diamonds:
        yield _keyed(subject.bait_means, lambda at: glyphs.diamond(at, 5))
    if subject.scale:
        yield from _scale(subject.scale, paint, layout)
    else:
        if any(seat.colour for seat in seats):
            yield node("Protein, in its module's colour", colour)
        if any(not seat.colour for seat in seats):
            yield node(subject.loose_means, NEUTRAL)
    meanings: dict[Mark, str] = {"faint": subject.faint_means, "absent": subject.absent_means}
    meanings["new"] = "New to its complex"
    for mark, words in meanings.items():
        if mark in marks:
            yield node(words, NEUTRAL, mark)
    if any(not shape.seats for shape in layout.shapes):
        words = "Module, larger for more proteins" + ", filled by their mean" * bool(subject.scale)
        tint = NEUTRAL if subject.scale else colour
        yield _keyed(words, lambda at: glyphs.folded(at, 4.5, tint, (), paint))
    if "bait" in kinds:
        yield stroke(
            "Its preys" if subject.bait_means.startswith("Bait") else "Its partners",
            0.7,
            BAIT_COLOUR,
        )
    if "edge" in kinds and paint.weakest < paint.strongest:
        weak = stroke(f"Edge weight {paint.weakest:.3g}", paint.edge_width(paint.weakest))
        strong = stroke(f"{paint.strongest:.3g}", paint.edge_width(paint.strongest))
        offset = weak.width + 3
        yield _Item(offset + strong.width, lambda at: weak.draw(at) + strong.draw(at + offset))
    elif "edge" in kinds:
        yield stroke("Edge", paint.edge_width(paint.weakest))
    if "bundle" in kinds:
        most = max(link.weight for link in layout.links if link.kind == "bundle")
        words = f"Main ties of modules (widest: {counted(int(most), 'edge')})"
        yield stroke(words, bundle_width(most), opacity=0.22)


def _scale(scale: Scale, paint: Paint, layout: Layout) -> Iterator[_Item]:
    low, high = f"{paint.low:.3g}".replace("-", "−"), f"{paint.high:.3g}".replace("-", "−")
    if paint.is_clipped:
        low, high = f"≤ {low}" if paint.is_diverging else low, f"≥ {high}"
    title = wrapped(scale.title, layout.size.real / 2, LABEL_SIZE, 1)[0]
    before = width_of(f"{title}  {low} ", LABEL_SIZE) + 2

    def bar(at: complex) -> str:
        start, step = at + before, _BAR / _STEPS
        values = np.linspace(paint.low, paint.high, _STEPS).tolist()
        # Steps print the same everywhere, and each overlaps the next so that no seam shows.
        steps = (
            line(start + n * step, start + _BAR, stroke=paint.fill(value), stroke_width=6)
            for n, value in enumerate(values)
        )
        ends = _words(low, start - 2, text_anchor="end") + _words(high, start + _BAR + 2)
        return _words(title, at) + "".join(steps) + ends

    yield _Item(before + _BAR + 2 + width_of(high, LABEL_SIZE), bar)
    values = [v for s in layout.seats if s.protein.mark != "absent" for v in s.protein.values]
    values += [v for shape in layout.shapes if not shape.seats for v in shape.module.means]
    if len(scale.slices) > 1:
        for number, name in enumerate(scale.slices):
            fills = ["currentColor" if n == number else "none" for n in range(len(scale.slices))]
            yield _keyed(short(name, 40), partial(glyphs.node, radius=NODE_RADIUS, fills=fills))
        if paint.is_diverging and any(value < paint.fall for value in values):
            words = f"Below {paint.fall:.3g}".replace("-", "−")
            yield _keyed(
                words, lambda at: glyphs.valued_node(at, NODE_RADIUS, [paint.low] * 2, paint)
            )
    elif paint.is_diverging and any(value < 0 for value in values):
        yield _keyed("Below 0", lambda at: glyphs.valued_node(at, NODE_RADIUS, [paint.low], paint))
    if any(map(math.isnan, values)):
        yield _keyed("No value", lambda at: glyphs.node(at, NODE_RADIUS, ["none"]))


def _notes(layout: Layout) -> Iterator[str]:
    yield from layout.subject.notes
    panels = layout.subject.panels
    names = (
        [p.name for m in each.modules if not m.is_folded for p in m.members] for each in panels
    )
    if any(len(set(each)) < len(each) for each in names):
        yield "A protein that several modules hold is drawn in each."
    if any(shape.module.remark for shape in layout.shapes):
        yield "In brackets: the members shown / all members."
    if any(shape.module.is_edited for shape in layout.shapes):
        yield "* Named or merged by the authors."


def _keyed(words: str, key: Callable[[complex], str]) -> _Item:
    def draw(at: complex) -> str:
        return key(at + _KEY / 2) + _words(words, at + _KEY + 2)

    return _Item(_KEY + 2 + width_of(words, LABEL_SIZE), draw)


def _words(words: str, at: complex, **attributes: str) -> str:
    return text(words, at - 1j * _HALF_LINE, LABEL_SIZE, **attributes)
