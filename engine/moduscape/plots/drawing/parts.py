"""The things in a figure, each with its place. Their ids stay from one layout to the next."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from moduscape.core.arrays import Array
from moduscape.plots.drawing import sizes
from moduscape.plots.drawing.outlines import bounds, circle, outline_of
from moduscape.plots.drawing.sizes import BAIT_RADIUS, LINE, NODE_RADIUS, PADDING, width_of
from moduscape.plots.drawing.subject import Module, Protein, Subject

_LEAST_TITLE_WIDTH = 66.0
MARGIN = "margin"
_SMALLEST_DISC, _LARGEST_DISC = 4.5, 30.0


@dataclass(frozen=True)
class Seat:
    """A protein's circle in its module's `colour` with its label below, or with none, in a list."""

    id: str
    protein: Protein
    place: complex = 0
    colour: str = ""

    @property
    def is_listed(self) -> bool:
        return not self.colour

    @property
    def radius(self) -> float:
        return sizes.LISTED_RADIUS if self.is_listed else NODE_RADIUS

    @property
    def label_top(self) -> complex:
        """Its middle, or in a list, its start."""
        beside = complex(self.radius + 1.3, -LINE * sizes.LABEL_SIZE / 2)
        return self.place + (beside if self.is_listed else 1j * self.radius)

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
        return self.place + _circle_and_label(NODE_RADIUS, self.width, sizes.LABEL_SIZE)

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
    """A bait, with its name below."""

    id: str
    name: str
    label: str
    place: complex = 0

    @property
    def extent(self) -> Array:
        width = width_of(self.label, sizes.BAIT_SIZE, bold=True)
        return self.place + _circle_and_label(BAIT_RADIUS, width, sizes.BAIT_SIZE)

    def moved(self, by: complex) -> Self:
        return replace(self, place=self.place + by)


@dataclass(frozen=True)
class Shape:
    """A module with its name: an outline around its seats, or with none, a disc."""

    id: str
    module: Module
    seats: tuple[Seat, ...]
    origin: complex = 0
    is_named_below: bool = False

    @property
    def radius(self) -> float:
        return min(max(1.9 * math.sqrt(len(self.module.members)), _SMALLEST_DISC), _LARGEST_DISC)

    @cached_property
    def outline(self) -> Array:
        if not self.seats:
            return circle(self.origin, self.radius)
        return outline_of(np.ravel([seat.core for seat in self.seats]), PADDING)

    @property
    def place(self) -> complex:
        return complex(np.mean([seat.place for seat in self.seats])) if self.seats else self.origin

    @cached_property
    def title(self) -> tuple[str, ...]:
        width = max(round(np.ptp(self.outline.real), 3), _LEAST_TITLE_WIDTH)
        module = self.module
        name = ((self.seats and module.label) or module.name) + "*" * module.is_edited
        return sizes.title_lines(name, module.remark, width)

    @property
    def title_box(self) -> tuple[complex, complex]:
        low, high = bounds(self.outline)
        half = max(width_of(line, sizes.TITLE_SIZE, bold=True) for line in self.title) / 2
        height = len(self.title) * LINE * sizes.TITLE_SIZE
        top = high.imag + 1 if self.is_named_below else low.imag - 1 - height
        corner = complex((low.real + high.real) / 2 - half, top)
        return corner, corner + complex(2 * half, height)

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
    """All lies between 0 and `size`."""

    subject: Subject
    parts: tuple[Part, ...]
    links: tuple[Link, ...]
    size: complex
    width_mm: float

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


def _circle_and_label(radius: float, width: float, size: float) -> Array:
    top, bottom = 1j * radius, 1j * (radius + LINE * size)
    sides = np.array([-width, width]) / 2
    return np.array([-top, -radius, radius, *(top + sides), *(bottom + sides)])
