"""One panel's parts and lines: a bait among its modules, a list under a bait, or a network."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array, Sparse, incidence
from moduscape.plots.drawing import seating
from moduscape.plots.drawing.outlines import bounds
from moduscape.plots.drawing.packing import crosses, linked_order, pack_around, pack_tightly
from moduscape.plots.drawing.parts import Diamond, Link, Part, Roll, Seat, Shape, bounds_of
from moduscape.plots.drawing.sizes import BAIT_RADIUS, LIST_INDENT, LIST_ROW, PADDING, short
from moduscape.plots.drawing.subject import MOST_SPOKES, Bait, Module, Panel, Protein

# Modules stand further apart where lines run between them.
_GAP, _GAP_OF_A_DISC, _GAP_IN_A_PANEL, _AROUND_A_BAIT = 11.0, 5.0, 2.5, 5.0
_COLUMN_GAP, _ROW_GAP = 2.0, 1.5
# Of the lines between modules, each keeps its strongest few. More would hide them.
_BUNDLES_EACH = 2
# How much more a bait's line matters than one of those.
_SPOKE = 3.0
_EASY_TO_JOIN = 2
# A line that only grazes a box misses the rounded outline in it.
_CORNER = 4.0

type Arranged = tuple[list[Part], list[Link]]


def as_network(panel: Panel, network: Sparse | None, prefix: str, room: float) -> Arranged:
    """prefix: of its modules' ids, if the panel is one of several."""
    is_headed = len(panel.baits) == 1 and len(panel.modules) > MOST_SPOKES
    shapes, links = _shapes(panel, network, prefix, room)
    parts: list[Part] = [*([] if is_headed else map(_diamond, panel.baits)), *shapes]
    between = list(_bundles(shapes, network))
    for bait in panel.baits:
        ends = [f"{prefix}{cluster + 1}" for cluster in bait.clusters]
        if bait.preys:
            width = min(23 * math.sqrt(len(bait.preys)), room - PADDING)
            parts.append(roll(f"preys {bait.name}", bait.preys, width))
            ends.append(parts[-1].id)
        between += [Link("bait", _diamond(bait).id, end) for end in ends if not is_headed]
    number = {part.id: place for place, part in enumerate(parts)}
    between = [link for link in between if link.second in number]

    ties = np.zeros((len(parts), len(parts)))
    for link in between:
        ties[number[link.first], number[link.second]] = _SPOKE if link.kind == "bait" else 1
    parts = _packed(parts, ties + ties.T, room, is_tight=bool(prefix) and not is_headed)
    if is_headed:
        heading = replace(_diamond(panel.baits[0]), is_heading=True)
        corner = bounds_of(parts)[0] + complex(LIST_INDENT, -BAIT_RADIUS - _ROW_GAP)
        parts.insert(0, heading.moved(corner))
    return parts, links + between


def _packed(parts: list[Part], ties: Array, room: float, *, is_tight: bool) -> list[Part]:
    """A few parts are packed in several orders, and the smallest with clear lines is kept."""
    boxes = np.array([bounds(part.extent) for part in parts])
    gaps = np.array([_gap(part, is_tight=is_tight) for part in parts])
    sizes = boxes[:, 1] - boxes[:, 0] + gaps * (1 + 1j)
    areas = sizes.real * sizes.imag
    width = min(room + gaps.min(), 2 * math.sqrt(areas.sum()) + sizes.real.max())

    def placed(centres: Array) -> list[Part]:
        moved = [p.moved(by) for p, by in zip(parts, centres - boxes.mean(axis=1), strict=True)]
        _keep_names_clear(moved, ties)
        return moved

    if not is_tight:
        order = linked_order(ties, [*map(_rank, parts)])
        return placed(pack_around(sizes, ties, order, width))
    rest = 1 + np.argsort(-areas[1:], kind="stable")
    turns = range(len(rest) if len(rest) > _EASY_TO_JOIN else 1)
    orders = [[0, *np.roll(rest, -turn).tolist()] for turn in turns]
    tries = (placed(pack_tightly(sizes, ties, order, width)) for order in orders)
    return min(tries, key=lambda each: _untidiness(each, ties))


def _rank(part: Part) -> float:
    """Clusters are numbered from the largest."""
    if isinstance(part, Shape):
        return part.module.cluster
    return -1 if isinstance(part, Diamond) else math.inf


def _untidiness(parts: list[Part], ties: Array) -> float:
    """The area, and a share more for each line through a part that it does not join."""
    ends = np.argwhere(np.triu(ties))
    starts, stops = np.array([part.place for part in parts])[ends].T[:, :, None]
    low, high = np.array([bounds(part.extent) for part in parts]).T
    through = crosses(starts, stops, (low + high) / 2, high - low - _CORNER * (1 + 1j))
    np.put_along_axis(through, ends, False, axis=1)
    span = complex(np.diff(bounds_of(parts))[0])
    return span.real * span.imag * (1 + 0.1 * float(ties[*ends.T] @ through.sum(axis=1)))


def as_list(panel: Panel, network: Sparse | None, prefix: str, room: float) -> Arranged:
    """Folded modules in rows under their bait. Spokes to so many would run through the names."""
    shapes, links = _shapes(panel, network, prefix, room)
    [bait] = panel.baits
    rows: list[Part] = [replace(_diamond(bait), is_heading=True)]
    rows += [shape if shape.seats else replace(shape, row_width=room) for shape in shapes]
    if bait.preys:
        rows.append(roll(f"preys {bait.name}", bait.preys, room - PADDING))
    parts, top = [], 0.0
    for part in rows:
        low, high = bounds(part.extent)
        is_symbol = isinstance(part, Diamond) or not part.seats
        parts.append(part.moved(complex(LIST_INDENT if is_symbol else -low.real, top - low.imag)))
        top += high.imag - low.imag + _ROW_GAP
    return parts, links


def roll(id: str, proteins: Sequence[Protein], width: float) -> Roll:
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


def _diamond(bait: Bait) -> Diamond:
    return Diamond(
        f"bait {bait.name}", bait.name, short(bait.label or bait.name, 26, 100), bait.node
    )


def _gap(part: Part, *, is_tight: bool) -> float:
    if isinstance(part, Diamond):
        return _GAP_IN_A_PANEL + _AROUND_A_BAIT if is_tight else 3 * _GAP
    return _GAP_IN_A_PANEL if is_tight else _GAP if part.seats else _GAP_OF_A_DISC


def _keep_names_clear(parts: list[Part], ties: Array) -> None:
    """A name goes below its module if fewer lines then cross it."""
    ends = np.argwhere(np.triu(ties)).T

    def struck(number: int, shape: Shape) -> int:
        moved = places.copy()
        moved[number], (low, high) = shape.place, shape.title_box
        starts, stops = moved[ends]
        return int(crosses(starts, stops, np.array((low + high) / 2), np.array(high - low)).sum())

    places = np.array([part.place for part in parts])
    for number, part in enumerate(parts):
        if isinstance(part, Shape) and (above := struck(number, part)):
            below = part.named_below()
            if struck(number, below) < above:
                parts[number], places[number] = below, below.place


def _shapes(
    panel: Panel, network: Sparse | None, prefix: str, room: float
) -> tuple[list[Shape], list[Link]]:
    shaped = [_shape(m, network, f"{prefix}{m.cluster + 1}", room) for m in panel.modules]
    return [shape for shape, _ in shaped], [link for _, links in shaped for link in links]


def _shape(
    module: Module, network: Sparse | None, id: str, room: float
) -> tuple[Shape, list[Link]]:
    if module.is_folded:
        return Shape(id, module, ()), []
    seats = [Seat(f"{id}:{each.name}", each, colour=module.colour) for each in module.members]
    weights = _weights(module.members, network)
    widths = np.array([seat.width for seat in seats])
    places, is_above = seating.seats(widths, weights / (weights.max() or 1), room - 4 * PADDING)
    edges = [
        Link("edge", seats[a].id, seats[b].id, weights[a, b])
        for a, b in np.argwhere(np.triu(weights)).tolist()
    ]
    seated = (
        replace(seat, place=place, is_named_above=above)
        for seat, place, above in zip(seats, places.tolist(), is_above.tolist(), strict=True)
    )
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
