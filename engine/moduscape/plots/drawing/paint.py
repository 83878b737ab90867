"""Which colour a value gets, and how strong a line is."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from moduscape.core.arrays import Array
from moduscape.plots.drawing.parts import Layout

NEUTRAL, BAIT_COLOUR = "#B4BAC4", "#D1352B"
# ColorBrewer's RdBu. In greyscale, the signs are told apart by a dash.
_DIVERGING = ("#2166AC", "#67A9CF", "#F4F4F4", "#EF8A62", "#B2182B")
_SEQUENTIAL = ("#EDF8B1", "#7FCDBB", "#2C7FB8", "#253494")
_THINNEST, _THICKEST = 0.3, 1.0


@dataclass(frozen=True)
class Paint:
    """Values from `low` to `high`, and edges' weights from `weakest` to `strongest`."""

    colours: tuple[str, ...]
    low: float
    high: float
    is_clipped: bool
    weakest: float
    strongest: float

    @classmethod
    def of(cls, layout: Layout) -> Self:
        proteins = [seat.protein for seat in layout.seats]
        proteins += [each for s in layout.shapes if not s.seats for each in s.module.members]
        values = np.array([value for protein in proteins for value in protein.values], float)
        values = values[np.isfinite(values)] if np.isfinite(values).any() else np.array([0.0, 1.0])
        low, high, scale = float(values.min()), float(values.max()), layout.subject.scale
        colours: tuple[str, ...] = _SEQUENTIAL
        # The scale stops short of outliers, which would leave all the rest pale.
        if low < 0 < high or (scale and scale.is_ratio):
            high = _rounded_up(float(np.quantile(abs(values), 0.95, method="higher")))
            colours, low = _DIVERGING, -high
        else:
            high = float(np.quantile(values, 0.95, method="higher"))
        weights = [link.weight for link in layout.links if link.kind == "edge"] or [1]
        is_clipped = any(v < low or v > high for protein in proteins for v in protein.values)
        return cls(colours, low, high, is_clipped, min(weights), max(weights))

    @property
    def is_diverging(self) -> bool:
        return self.colours == _DIVERGING

    @property
    def fall(self) -> float:
        """Below this, a slice is dark enough to be taken for a rise in greyscale."""
        return self.low / 4

    def fill(self, value: float) -> str:
        if math.isnan(value):
            return "none"
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 1
        stops: Array = np.array([[*bytes.fromhex(colour[1:])] for colour in self.colours])
        places = np.linspace(0, 1, len(stops))
        return "#" + bytes(round(np.interp(share, places, each)) for each in stops.T).hex().upper()

    def edge_width(self, weight: float) -> float:
        span = self.strongest - self.weakest
        return _THINNEST + (_THICKEST - _THINNEST) * (
            (weight - self.weakest) / span if span else 0.4
        )


def bundle_width(edges: float) -> float:
    return min(0.6 + 0.45 * math.log2(edges), 4)


def _rounded_up(value: float) -> float:
    if not value:
        return 1
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * unit >= value)
