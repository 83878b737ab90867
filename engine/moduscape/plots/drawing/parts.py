"""The things in a figure, each with its place. Their ids stay from one layout to the next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from moduscape.core.arrays import Array
from moduscape.plots.drawing import sizes
from moduscape.plots.drawing.outlines import bounds, circle, outline_of
from moduscape.plots.drawing.sizes import BAIT_RADIUS, LINE, NODE_RADIUS, PADDING, width_of
from moduscape.plots.drawing.subject import Module, Protein, Subject

_LEAST_TITLE_WIDTH, _LEAST_UNDER_A_DISC, _LONGEST_TITLE = 66.0, 56.0, 90
MARGIN = "margin"
_SMALLEST_DISC, _LARGEST_DISC = 4.5, 24.0


@dataclass(frozen=True)
class Seat:
    """A protein's circle in its module's `colour` with its label, or with no colour, in a list."""

    id: str
    protein: Protein
    place: complex = 0
    colour: str = ""
    is_named_above: bool = False

    @property
    def is_listed(self) -> bool:
        return not self.colour

    @property
    def radius(self) -> float:
        return sizes.LISTED_RADIUS if self.is_listed else NODE_RADIUS

    @property
    def label_top(self) -> complex:
        """Its middle, or in a list, its start."""
        height = LINE * sizes.LABEL_SIZE
        if self.is_listed:
            return self.place + complex(self.radius + 1.3, -height / 2)
        return self.place + 1j * (-self.radius - height if self.is_named_above else self.radius)

    @property
    def label(self) -> str:
        return sizes.short(self.protein.label)

    @property
    def width(self) -> float:
        return width_of(self.label, sizes.LABEL_SIZE)

    @property
    def extent(self) -> Array:
        if self.is_listed:
            far = self.label_top + complex(self.width, LINE * sizes.LABEL_SIZE)
            return np.array([complex(self.place.real - self.radius, self.label_top.imag), far])
        around = _circle_and_label(NODE_RADIUS, self.width, sizes.LABEL_SIZE)
        return self.place + (-around if self.is_named_above else around)

    @property
    def core(self) -> tuple[complex, complex, complex]:
        """Points that its circle and label lie well within an outline's padding of."""
        middle = self.label_top + 0.5j * LINE * sizes.LABEL_SIZE
        half = max(self.width / 2 - 3, 0)
        return self.place, middle - half, middle + half

    def moved(self, by: complex) -> Self:
        return replace(self, place=self.place + by)


@dataclass(frozen=True)
class Diamond:
    """A bait, with its name below or, as a heading, beside it."""

    id: str
    name: str
    label: str
    node: int = -1
    place: complex = 0
    is_heading: bool = False

    @property
    def label_top(self) -> complex:
        """Its middle, or in a heading, its start."""
        beside = complex(sizes.LIST_INDENT + 2, -LINE * sizes.BAIT_SIZE / 2)
        return self.place + (beside if self.is_heading else 1j * BAIT_RADIUS)

    @property
    def extent(self) -> Array:
        width = width_of(self.label, sizes.BAIT_SIZE, bold=True)
        if self.is_heading:
            return np.append(circle(self.place, BAIT_RADIUS), self.label_top + width)
        return self.place + _circle_and_label(BAIT_RADIUS, width, sizes.BAIT_SIZE)

    def moved(self, by: complex) -> Self:
        return replace(self, place=self.place + by)


@dataclass(frozen=True)
class Shape:
    """A module with its name: an outline around its seats, or with none, a disc.

    row_width: of the list that the disc is a row of, with its name beside it.
    """

    id: str
    module: Module
    seats: tuple[Seat, ...]
    origin: complex = 0
    is_named_below: bool = False
    row_width: float = 0

    @property
    def radius(self) -> float:
        root = math.sqrt(len(self.module.members))
        if self.row_width:
            return min(max(root, 2.2), sizes.LIST_INDENT)
        return min(max(1.4 * root, _SMALLEST_DISC), _LARGEST_DISC)

    @cached_property
    def outline(self) -> Array:
        if not self.seats:
            return circle(self.origin, self.radius)
        return outline_of(np.ravel([seat.core for seat in self.seats]), PADDING)

    @property
    def place(self) -> complex:
        return complex(np.mean([seat.place for seat in self.seats])) if self.seats else self.origin

    @property
    def title_size(self) -> float:
        return sizes.TITLE_SIZE if self.seats else sizes.LABEL_SIZE

    @cached_property
    def title(self) -> tuple[str, ...]:
        """Bold over an outline."""
        module = self.module
        name = sizes.short(module.label or module.name, _LONGEST_TITLE) + "*" * module.is_edited
        name += f" ({module.remark})" if module.remark else ""
        if self.row_width:
            return sizes.wrapped(name, self.row_width - 2 * sizes.LIST_INDENT - 2, self.title_size)
        least = _LEAST_TITLE_WIDTH if self.seats else _LEAST_UNDER_A_DISC
        width = max(round(np.ptp(self.outline.real), 3), least)
        return sizes.title_lines(name, width, self.title_size, bold=bool(self.seats))

    @property
    def title_box(self) -> tuple[complex, complex]:
        low, high = bounds(self.outline)
        width, height = max(self._line_widths), len(self.title) * LINE * self.title_size
        if self.row_width:
            corner = self.origin + complex(sizes.LIST_INDENT + 2, -height / 2)
        else:
            top = high.imag + 1 if self.is_named_below else low.imag - 1 - height
            corner = complex((low.real + high.real - width) / 2, top)
        return corner, corner + complex(width, height)

    @property
    def lettering(self) -> list[tuple[str, complex]]:
        """Each line of the title, with its upper left corner."""
        corner, widths = self.title_box[0], np.array(self._line_widths)
        indents = (widths.max() - widths) / 2 * (not self.row_width)
        corners = corner + indents + 1j * LINE * self.title_size * np.arange(len(widths))
        return list(zip(self.title, corners.tolist(), strict=True))

    @property
    def _line_widths(self) -> list[float]:
        return [width_of(line, self.title_size, bold=bool(self.seats)) for line in self.title]

    def named_below(self) -> Self:
        """In the same room."""
        rise = bounds(self.outline)[0].imag - self.title_box[0].imag
        return replace(self, is_named_below=True).moved(-1j * rise)

    @property
    def extent(self) -> Array:
        return np.append(self.outline, self.title_box)

    def moved(self, by: complex) -> Self:
        seats = tuple(seat.moved(by) for seat in self.seats)
        shape = replace(self, seats=seats, origin=self.origin + by)
        vars(shape).update(outline=self.outline + by, title=self.title)
        return shape


@dataclass(frozen=True)
class Roll:
    """Proteins in no module, in columns."""

    id: str
    seats: tuple[Seat, ...]

    @cached_property
    def outline(self) -> Array:
        low, high = bounds(np.concatenate([seat.extent for seat in self.seats]))
        corners = [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]
        return outline_of(np.array(corners), 1.8)

    @property
    def place(self) -> complex:
        return sum(bounds(self.outline)) / 2

    @property
    def extent(self) -> Array:
        return self.outline

    def moved(self, by: complex) -> Self:
        return replace(self, seats=tuple(seat.moved(by) for seat in self.seats))


type Part = Diamond | Shape | Roll


@dataclass(frozen=True)
class Link:
    """Between two ids. An edge's weight is its confidence, and a bundle's its number of edges."""

    kind: Literal["edge", "bundle", "bait"]
    first: str
    second: str
    weight: float = 1


@dataclass(frozen=True, eq=False)
class Layout:
    """All lies between 0 and `size`. frames: two corners of each panel, if there are several."""

    subject: Subject
    parts: tuple[Part, ...]
    links: tuple[Link, ...]
    size: complex
    width_mm: float
    frames: tuple[tuple[complex, ...], ...] = ()

    @cached_property
    def shapes(self) -> list[Shape]:
        return [part for part in self.parts if isinstance(part, Shape)]

    @cached_property
    def diamonds(self) -> list[Diamond]:
        return [part for part in self.parts if isinstance(part, Diamond)]

    @cached_property
    def seats(self) -> list[Seat]:
        return [seat for p in self.parts if not isinstance(p, Diamond) for seat in p.seats]

    @cached_property
    def by_id(self) -> dict[str, Part | Seat]:
        return {part.id: part for part in (*self.parts, *self.seats)}


def bounds_of(parts: Sequence[Part]) -> tuple[complex, complex]:
    return bounds(np.concatenate([part.extent for part in parts]))


def _circle_and_label(radius: float, width: float, size: float) -> Array:
    top, bottom = 1j * radius, 1j * (radius + LINE * size)
    sides = np.array([-width, width]) / 2
    return np.array([-top, -radius, radius, *(top + sides), *(bottom + sides)])
