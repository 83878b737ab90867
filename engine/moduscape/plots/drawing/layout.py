"""From a subject to places. Each module is laid out alone, and then they are packed."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array, Sparse, incidence
from moduscape.plots.drawing import seating
from moduscape.plots.drawing.outlines import bounds
from moduscape.plots.drawing.packing import linked_order, pack_around, pack_from_top, pack_tightly
from moduscape.plots.drawing.parts import MARGIN, Diamond, Layout, Link, Part, Roll, Seat, Shape
from moduscape.plots.drawing.sizes import (
    DOUBLE_COLUMN,
    LIST_ROW,
    PADDING,
    POINTS_A_MM,
    SINGLE_COLUMN,
    check_width,
    short,
)
from moduscape.plots.drawing.subject import Module, Panel, Protein, Subject

_MOST_PROTEINS_IN_ONE_COLUMN = 45
BORDER = 3.0
# A small picture is enlarged to fill the column, until its labels are this many times 6 pt.
_MOST_ENLARGED = 1.5
# The legend needs this much.
_LEAST_WIDTH = 160.0
# Modules stand further apart where lines run between them.
_GAP, _GAP_IN_A_PANEL, _AROUND_A_BAIT = 11.0, 3.0, 6.0
_PANEL_GAP, _MARGIN_HEADING, _COLUMN_GAP = 8.0, 18.0, 2.0
# Of the lines between modules, each keeps its strongest few. More would hide them.
_BUNDLES_EACH = 2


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
    room = column - 2 * BORDER
    is_one = len(subject.panels) == 1
    panels = [
        _panel(panel, subject.network, "" if is_one else f"{panel.baits[0].name}/", room)
        for panel in subject.panels
        if panel.modules or panel.baits
    ]
    parts = _side_by_side([each for each, _ in panels], room)
    low, high = _bounds(parts) if parts else (0j, 0j)
    least = max(column / _MOST_ENLARGED, math.sqrt(400 * len(subject.margin)), _LEAST_WIDTH)
    width = max(min(least, column), high.real - low.real + 2 * BORDER)
    shift = complex((width - low.real - high.real) / 2, BORDER - low.imag)
    parts = [part.moved(shift) for part in parts]
    if subject.margin:
        margin = _roll(MARGIN, subject.margin, width - 2 * BORDER - 2)
        corner = complex(BORDER, high.imag + shift.imag + _MARGIN_HEADING)
        parts.append(margin.moved(corner - bounds(margin.extent)[0]))
    parts = [_as_moved(part, moves or {}, width) for part in parts]
    height = (_bounds(parts)[1].imag if parts else 0) + BORDER
    links = tuple(link for _, each in panels for link in each)
    return Layout(subject, tuple(parts), links, complex(width, height), width_mm)


def _suitable_width(subject: Subject) -> float:
    modules = [module for panel in subject.panels for module in panel.modules]
    listed = len(subject.margin) + sum(len(b.preys) for p in subject.panels for b in p.baits)
    count = sum(4 + (0 if m.is_folded else len(m.members)) for m in modules) + listed / 2
    return SINGLE_COLUMN if count <= _MOST_PROTEINS_IN_ONE_COLUMN else DOUBLE_COLUMN


def _panel(
    panel: Panel, network: Sparse | None, prefix: str, room: float
) -> tuple[list[Part], list[Link]]:
    shapes, links = [], []
    for module in panel.modules:
        shape, edges = _shape(module, network, f"{prefix}{module.cluster + 1}", room)
        shapes.append(shape)
        links += edges
    diamonds = [
        Diamond(f"bait {b.name}", b.name, short(b.label or b.name, 26)) for b in panel.baits
    ]
    parts: list[Part] = [*diamonds, *shapes]
    between = list(_bundles(shapes, network))
    for bait, diamond in zip(panel.baits, diamonds, strict=True):
        between += [Link("bait", diamond.id, f"{prefix}{cluster + 1}") for cluster in bait.clusters]
        if bait.preys:
            parts.append(_roll(f"preys {bait.name}", bait.preys, 23 * math.sqrt(len(bait.preys))))
            between.append(Link("bait", diamond.id, parts[-1].id))
    number = {part.id: place for place, part in enumerate(parts)}
    between = [link for link in between if link.second in number]

    ties = np.zeros((len(parts), len(parts)))
    for link in between:
        ties[number[link.first], number[link.second]] = math.sqrt(link.weight)
    ties += ties.T
    boxes = np.array([bounds(part.extent) for part in parts])
    gaps = np.full(len(parts), _GAP_IN_A_PANEL if prefix else _GAP)
    gaps[: len(diamonds)] += _AROUND_A_BAIT
    sizes = boxes[:, 1] - boxes[:, 0] + gaps * (1 + 1j)
    width = min(
        room + gaps.min(), 2 * math.sqrt(np.sum(sizes.real * sizes.imag)) + sizes.real.max()
    )
    if prefix:
        centres = pack_tightly(sizes, width)
    else:
        centres = pack_around(sizes, ties, linked_order(sizes, ties), width)
    parts = [part.moved(by) for part, by in zip(parts, centres - boxes.mean(axis=1), strict=True)]
    # A name stands on the side that fewer lines come from.
    towards = centres - centres[:, None]
    is_tied_upwards = (ties * towards.imag / np.maximum(abs(towards), 1)).sum(axis=1) < -0.3
    for place in np.flatnonzero(is_tied_upwards).tolist():
        if isinstance(part := parts[place], Shape):
            parts[place] = part.named_below()
    return parts, links + between


def _shape(
    module: Module, network: Sparse | None, id: str, room: float
) -> tuple[Shape, list[Link]]:
    if module.is_folded:
        return Shape(id, module, ()), []
    seats = [Seat(f"{id}:{each.name}", each, colour=module.colour) for each in module.members]
    weights = _weights(module.members, network)
    widths = np.array([seat.width for seat in seats])
    places = seating.seats(widths, weights / (weights.max() or 1), room - 4 * PADDING)
    edges = [
        Link("edge", seats[a].id, seats[b].id, weights[a, b])
        for a, b in np.argwhere(np.triu(weights)).tolist()
    ]
    seated = (seat.moved(place) for seat, place in zip(seats, places.tolist(), strict=True))
    return Shape(id, module, tuple(seated)), edges


def _weights(proteins: Sequence[Protein], network: Sparse | None) -> Array:
    nodes = np.array([protein.node for protein in proteins])
    if network is None:
        return np.zeros((len(nodes), len(nodes)))
    weights: Array = network[nodes][:, nodes].toarray() * np.outer(nodes >= 0, nodes >= 0)
    return weights


def _bundles(shapes: list[Shape], network: Sparse | None) -> Iterator[Link]:
    """One line for all the edges between two modules."""
    if network is None or len(shapes) < 2:
        return
    groups = [[each.node for each in shape.module.members if each.node >= 0] for shape in shapes]
    holds = incidence(groups, network.shape[0])
    counts = (holds @ (network > 0) @ holds.T).toarray()
    np.fill_diagonal(counts, 0)
    # Against what the two have with all modules, so that a hub does not take every line.
    totals = np.sqrt(counts.sum(axis=1) + 1)
    strongest = np.argsort(-counts / np.outer(totals, totals), axis=1, kind="stable")
    chosen = np.zeros(counts.shape, bool)
    np.put_along_axis(chosen, strongest[:, :_BUNDLES_EACH], True, axis=1)
    mutual = chosen & chosen.T
    np.put_along_axis(mutual, strongest[:, :1], True, axis=1)
    for a, b in np.argwhere(np.triu((mutual | mutual.T) & (counts > 0))).tolist():
        yield Link("bundle", shapes[a].id, shapes[b].id, counts[a, b])


def _side_by_side(panels: list[list[Part]], room: float) -> list[Part]:
    if len(panels) < 2:
        return [part for panel in panels for part in panel]
    boxes = np.array(list(map(_bounds, panels)))
    sizes = boxes[:, 1] - boxes[:, 0] + _PANEL_GAP * (1 + 1j)
    width = min(room + _PANEL_GAP, 1.5 * math.sqrt(np.sum(sizes.real * sizes.imag)))
    shifts = pack_from_top(sizes, width) - boxes.mean(axis=1)
    return [part.moved(by) for panel, by in zip(panels, shifts, strict=True) for part in panel]


def _roll(id: str, proteins: Sequence[Protein], width: float) -> Roll:
    """By alphabet, down as few rows as keep the columns within the width."""
    seats = [Seat(f"{id}:{p.name}", p) for p in sorted(proteins, key=lambda p: p.label.casefold())]
    widths = [np.ptp(seat.extent.real) + _COLUMN_GAP for seat in seats]
    for rows in range(min(math.ceil(sum(widths) / width), len(seats)), len(seats) + 1):
        columns = [max(column) for column in itertools.batched(widths, rows, strict=False)]
        if sum(columns) <= width or rows == len(seats):
            break
    starts = np.cumsum([0, *columns])
    places = (complex(starts[n // rows], n % rows * LIST_ROW) for n in range(len(seats)))
    return Roll(id, tuple(map(Seat.moved, seats, places, strict=True)))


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


def _bounds(parts: Sequence[Part]) -> tuple[complex, complex]:
    return bounds(np.concatenate([part.extent for part in parts]))
