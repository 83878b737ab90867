"""A layout as one SVG, for the page, the report and the journal alike.

Ink is `currentColor` and tints are translucent, so a page can show it on any background by hiding
`.paper`. Each part is a group with its `data-id`, and each line names its two ends.
"""

import math
from collections import Counter
from typing import Any

from moduscape.plots.drawing import glyphs, sizes
from moduscape.plots.drawing.legend import legend
from moduscape.plots.drawing.markup import element, escaped, line, polygon, text
from moduscape.plots.drawing.outlines import bounds, exit_point, past_box
from moduscape.plots.drawing.paint import BAIT_COLOUR, NEUTRAL, Paint, bundle_width
from moduscape.plots.drawing.parts import MARGIN, Diamond, Layout, Link, Part, Roll, Seat, Shape
from moduscape.plots.drawing.sizes import BAIT_RADIUS, LINE
from moduscape.plots.lettering import FONT
from moduscape.plots.style import DARK_INK


def svg_of(layout: Layout) -> str:
    paint, width = Paint.of(layout), layout.size.real
    key, height = legend(layout, paint)
    crowding = Counter(link.first for link in layout.links) + Counter(
        link.second for link in layout.links
    )
    lines = (_link(link, layout, paint, crowding) for link in layout.links)
    loose = (
        _roll(part, paint, layout.subject.loose_means)
        for part in layout.parts
        if isinstance(part, Roll)
    )
    layers = (
        element("title", escaped(layout.subject.title)),
        element("rect", class_="paper", width=width, height=height, fill="white"),
        element(
            "g",
            "".join(map(_frame, layout.frames)),
            class_="frames",
            fill="none",
            stroke=NEUTRAL,
            stroke_width=0.4,
        ),
        element("g", "".join(lines), class_="links", stroke="currentColor"),
        element(
            "g",
            "".join(_shape(shape, paint) for shape in layout.shapes)
            + "".join([*loose, *map(_diamond, layout.diamonds)]),
            text_anchor="middle",
        ),
        key,
    )
    return element(
        "svg",
        "\n".join(layers),
        xmlns="http://www.w3.org/2000/svg",
        width=f"{layout.width_mm:g}mm",
        height=f"{layout.width_mm * height / width:.1f}mm",
        viewBox=f"0 0 {width:.2f} {height:.2f}",
        role="img",
        color=DARK_INK,
        fill="currentColor",
        font_family=FONT,
        text_rendering="geometricPrecision",
    )


def _frame(corners: tuple[complex, ...]) -> str:
    low, size = corners[0], corners[1] - corners[0]
    return element("rect", x=low.real, y=low.imag, width=size.real, height=size.imag, rx=3)


def ends_of(link: Link, layout: Layout) -> tuple[complex, complex]:
    """A line stops at the rim of what it joins, and a bait's strikes through neither name.

    A line between modules is pale enough to pass behind one. Cut short, it would join nothing.
    """
    first, second = layout.by_id[link.first], layout.by_id[link.second]
    return _rim(first, second.place, link), _rim(second, first.place, link)


def _rim(part: Part | Seat, towards: complex, link: Link) -> complex:
    direction = (towards - part.place) / (abs(towards - part.place) or 1)
    if isinstance(part, Seat):
        return part.place + direction * part.radius * glyphs.SHARES[part.protein.mark]
    if isinstance(part, Roll):
        return exit_point(part.outline, part.place, towards)
    if isinstance(part, Diamond):
        rim = part.place + direction * 0.6 * BAIT_RADIUS
        return past_box(bounds(part.extent[3:]), rim, towards)
    rim, size = exit_point(part.outline, part.place, towards), part.title_size
    # Line by line, or it would end in the air beside a short one.
    for words, corner in part.lettering if link.kind == "bait" else ():
        far = corner + complex(sizes.width_of(words, size, bold=bool(part.seats)), LINE * size)
        rim = past_box((corner, far), rim, towards)
    return rim


def _link(link: Link, layout: Layout, paint: Paint, crowding: Counter[str]) -> str:
    look: dict[str, Any]
    if link.kind == "bait":
        is_module = isinstance(layout.by_id[link.second], Shape)
        width, opacity = (1.0, 0.7) if is_module else (0.5, 0.5)
        look = {"stroke": BAIT_COLOUR, "stroke_width": width, "stroke_opacity": opacity}
    elif link.kind == "bundle":
        look = {"stroke_width": bundle_width(link.weight), "stroke_opacity": 0.22}
    else:
        # The more lines lie behind the labels, the paler each is.
        crowd = math.sqrt(crowding[link.first] * crowding[link.second])
        opacity = min(max(1.5 / crowd**1.15, 0.015), 0.34)
        look = {"stroke_width": paint.edge_width(link.weight), "stroke_opacity": f"{opacity:.3f}"}
    return line(*ends_of(link, layout), data_from=link.first, data_to=link.second, **look)


def _shape(shape: Shape, paint: Paint) -> str:
    module = shape.module
    # A tint must not be mistaken for a value.
    tint = 0.04 if module.members[0].values else 0.14
    if shape.seats:
        look = {"fill_opacity": tint, "stroke": module.colour, "stroke_width": 0.6}
        body = polygon(shape.outline, class_="outline", fill=module.colour, **look)
    else:
        body = glyphs.folded(shape.place, shape.radius, module.colour, module.means, paint)
    low, high = shape.title_box
    x, anchor = (low.real, "start") if shape.row_width else ((low.real + high.real) / 2, None)
    font = {"font_weight": "bold" if shape.seats else None, "text_anchor": anchor}
    title = "".join(
        text(words, complex(x, corner.imag), shape.title_size, **font)
        for words, corner in shape.lettering
    )
    tip = f"{module.name}: cluster {module.cluster + 1}, {len(module.members):,} proteins"
    return element(
        "g",
        element("title", escaped(tip))
        + body
        + title
        + "".join(_seat(s, paint) for s in shape.seats),
        class_="module" if shape.seats else "module folded",
        data_id=shape.id,
        data_cluster=module.cluster + 1,
    )


def _seat(seat: Seat, paint: Paint) -> str:
    protein = seat.protein
    if protein.values:
        body = glyphs.valued_node(seat.place, seat.radius, protein.values, paint, protein.mark)
    else:
        body = glyphs.node(seat.place, seat.radius, [seat.colour or NEUTRAL], protein.mark)
    numbers = ", ".join("no value" if math.isnan(v) else f"{v:.3g}" for v in protein.values)
    tip = "\n".join(filter(None, (protein.label, protein.description, numbers)))
    label = text(seat.label, seat.label_top, sizes.LABEL_SIZE)
    content = element("title", escaped(tip)) + body + label
    return element("g", content, class_="protein", data_id=seat.id, data_node=protein.node)


def _diamond(bait: Diamond) -> str:
    label = text(
        bait.label,
        bait.label_top,
        sizes.BAIT_SIZE,
        font_weight="bold",
        text_anchor="start" if bait.is_heading else None,
    )
    content = element("title", escaped(bait.name)) + glyphs.diamond(bait.place, BAIT_RADIUS) + label
    return element("g", content, class_="bait", data_id=bait.id)


def _roll(roll: Roll, paint: Paint, meaning: str) -> str:
    if roll.id == MARGIN:
        top = bounds(roll.outline)[0] - 1j * LINE * sizes.TITLE_SIZE
        words = f"{meaning} ({len(roll.seats):,})"
        head = text(words, top, sizes.TITLE_SIZE, font_weight="bold")
    else:
        head = polygon(roll.outline, fill=NEUTRAL, fill_opacity=0.16)
    seats = "".join(_seat(seat, paint) for seat in roll.seats)
    return element("g", head + seats, class_="list", data_id=roll.id, text_anchor="start")
