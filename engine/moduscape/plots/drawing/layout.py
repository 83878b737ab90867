"""From a subject to places. Each module is laid out alone, and then they are packed."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array
from moduscape.plots.drawing.outlines import bounds
from moduscape.plots.drawing.packing import pack_from_top, pack_low, widened
from moduscape.plots.drawing.panels import as_list, as_network, roll
from moduscape.plots.drawing.parts import MARGIN, Diamond, Layout, Link, Part, bounds_of
from moduscape.plots.drawing.sizes import (
    DOUBLE_COLUMN,
    PAGE_HEIGHT,
    POINTS_A_MM,
    SINGLE_COLUMN,
    check_width,
)
from moduscape.plots.drawing.subject import Subject

_MOST_PROTEINS_IN_ONE_COLUMN = 45
_MOST_IN_THE_TABLES_ORDER = 8
BORDER = 3.0
# A small picture is enlarged to fill the column, until its labels are this many times 6 pt
# or it takes this share of the page's height.
_MOST_ENLARGED, _MOST_OF_A_PAGE = 1.5, 0.6
# The legend needs this much, across and down.
_LEAST_WIDTH, _FOR_A_LEGEND = 190.0, 45.0
_IN_A_FRAME, _BETWEEN_FRAMES, _LEAST_LIST_WIDTH = 2.0, 3.0, 165.0
_MARGIN_HEADING, _AREA_OF_A_LISTED = 18.0, 330.0


def lay_out(
    subject: Subject, width_mm: float | None = None, moves: Mapping[str, complex] | None = None
) -> Layout:
    """The same input gives the same places.

    width_mm: by default one column of a journal if the picture is small, and else two.
    moves: shifts parts and seats, by id, from where they would be.
    """
    check_width(width_mm)
    width_mm = width_mm or _suitable_width(subject)
    column = width_mm * POINTS_A_MM
    parts, links, frames = _arranged(subject, column - 2 * BORDER)
    low, high = bounds(
        np.concatenate([frames.ravel(), *(p.extent for p in parts)] if parts else [[0j]])
    )
    least = max(column / _MOST_ENLARGED, _LEAST_WIDTH, _flat_enough(high - low, subject, width_mm))
    width = max(min(least, column), high.real - low.real + 2 * BORDER)
    shift = complex((width - low.real - high.real) / 2, BORDER - low.imag)
    parts = [part.moved(shift) for part in parts]
    if subject.margin:
        margin = roll(MARGIN, subject.margin, width - 2 * BORDER - 2)
        corner = complex(BORDER, high.imag + shift.imag + _MARGIN_HEADING)
        parts.append(margin.moved(corner - bounds(margin.extent)[0]))
    height = max(bounds_of(parts)[1].imag if parts else 0, high.imag + shift.imag) + BORDER
    size, corners = complex(width, height), tuple(map(tuple, (frames + shift).tolist()))
    return moved(Layout(subject, tuple(parts), tuple(links), size, width_mm, corners), moves or {})


def moved(layout: Layout, moves: Mapping[str, complex]) -> Layout:
    if not moves or not layout.parts:
        return layout
    parts = [_as_moved(part, moves, layout.size.real) for part in layout.parts]
    height = max(bounds_of(parts)[1].imag + BORDER, layout.size.imag)
    return replace(layout, parts=tuple(parts), size=complex(layout.size.real, height))


def _flat_enough(size: complex, subject: Subject, width_mm: float) -> float:
    """The least width at which the parts and the margin take their share of a page."""
    steepest = _MOST_OF_A_PAGE * PAGE_HEIGHT / width_mm
    margin = _AREA_OF_A_LISTED * len(subject.margin)
    return (size.imag + math.sqrt(size.imag**2 + 4 * steepest * margin)) / (2 * steepest)


def _suitable_width(subject: Subject) -> float:
    modules = [module for panel in subject.panels for module in panel.modules]
    listed = len(subject.margin) + sum(len(b.preys) for p in subject.panels for b in p.baits)
    count = sum(4 + (0 if m.is_folded else len(m.members)) for m in modules) + listed / 2
    return SINGLE_COLUMN if count <= _MOST_PROTEINS_IN_ONE_COLUMN else DOUBLE_COLUMN


def _arranged(subject: Subject, room: float) -> tuple[list[Part], list[Link], Array]:
    """With the corners of each panel's frame, if there are several."""
    panels = [panel for panel in subject.panels if panel.modules or panel.baits]
    if len(subject.panels) == 1 or not panels:
        parts, links = as_network(panels[0], subject.network, "", room) if panels else ([], [])
        return parts, links, np.zeros((0, 2), complex)

    modules = [module for panel in panels for module in panel.modules]
    is_list = 2 * sum(module.is_folded for module in modules) > len(modules)
    around = 2 * _IN_A_FRAME + _BETWEEN_FRAMES
    whole = room + _BETWEEN_FRAMES
    most = whole / max(whole // _LEAST_LIST_WIDTH, 1) if is_list else whole
    arrange = as_list if is_list else as_network
    arranged = [arrange(p, subject.network, f"{p.baits[0].name}/", most - around) for p in panels]
    boxes = np.array([bounds_of(parts) for parts, _ in arranged])
    sizes = boxes[:, 1] - boxes[:, 0] + around * (1 + 1j)
    if is_list:
        sizes.real = most
    else:
        whole = min(whole, 1.7 * math.sqrt(np.sum(sizes.real * sizes.imag)))
    # No cut-off changes this order, so baits tend to stay where they were.
    order = list(range(len(panels)))
    if not is_list and len(panels) > _MOST_IN_THE_TABLES_ORDER:
        order.sort(key=lambda each: -panels[each].baits[0].rows)
    corners = pack_from_top(sizes, order, whole)
    if not is_list and (corners + sizes).imag.max() > PAGE_HEIGHT * POINTS_A_MM - _FOR_A_LEGEND:
        corners = pack_low(sizes, whole)
    frames = widened(corners, sizes)
    shifts = frames[:, 0] + around / 2 * (1 + 1j) if is_list else frames.mean(1) - boxes.mean(1)
    parts = [p.moved(by) for (each, _), by in zip(arranged, shifts, strict=True) for p in each]
    frames += np.array([1 + 1j, -1 - 1j]) * _BETWEEN_FRAMES / 2
    return parts, [link for _, links in arranged for link in links], frames


def _as_moved(part: Part, moves: Mapping[str, complex], width: float) -> Part:
    if not isinstance(part, Diamond) and any(seat.id in moves for seat in part.seats):
        shifted = (seat.moved(moves.get(seat.id, 0)) for seat in part.seats)
        part = replace(part, seats=tuple(shifted))
    elif part.id not in moves:
        return part
    part = part.moved(moves.get(part.id, 0))
    # The column has its width, and the picture grows only downwards.
    low, high = bounds(part.extent)
    across = max(BORDER - low.real, 0) - max(high.real + BORDER - width, 0)
    return part.moved(complex(across, max(BORDER - low.imag, 0)))
