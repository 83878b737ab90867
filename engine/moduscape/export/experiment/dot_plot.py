"""The dot plot as SVG. It is written directly, since Plotly needs a browser to draw one."""

import math
import textwrap
from collections.abc import Iterator

import numpy as np

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.grid import KEY_Q, Grid, diameters, grid_of
from moduscape.data.messages import shorten
from moduscape.export.graphs import to_xml
from moduscape.plots.lettering import FONT, FONT_SIZE, LINE_HEIGHT, text_size
from moduscape.plots.style import DARK_INK, DIRECTION_COLOURS

# Lengths are pixels, of which there are 96 to the inch.
_MM_A_PIXEL = 25.4 / 96
_MARGIN, _PITCH, _KEY_WIDTH, _NARROWEST = 6, 15, 90, 336
_ON_PAPER = 0.75
_SLANT = 55
_MOST_ROWS = 200
_LINES, _KEY_GREY = "#E8EBEF", "#A8AEB7"


def dot_plot(result: ExperimentFindings) -> str:
    grid = grid_of(result, _MOST_ROWS)
    shapes, corner = _plot(grid) if grid.rows else ([], 0j)
    width = max(corner.real, _NARROWEST)
    # The legend belongs to the paper, but what the picture lacks must be said in it.
    note = grid.omissions if grid.rows else f"{result.headline}. {result.explanation}"
    lines = textwrap.wrap(note, int(width / (0.56 * FONT_SIZE)))
    for number, line in enumerate(lines, 1):
        shapes.append(_text(line, complex(_MARGIN, corner.imag + number * LINE_HEIGHT)))
    height = corner.imag + len(lines) * LINE_HEIGHT + 2 * _MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _MM_A_PIXEL:.1f}mm" '
        f'height="{height * _MM_A_PIXEL:.1f}mm" viewBox="0 0 {width:.1f} {height:.1f}" '
        f'font-family="{FONT}" font-size="{FONT_SIZE:.2f}" fill="{DARK_INK}">'
    )
    title = f"<title>{to_xml(result.headline)}</title>"
    paper = '<rect width="100%" height="100%" fill="white"/>'
    return "\n".join([opening, title, paper, *shapes, "</svg>\n"])


def _plot(grid: Grid) -> tuple[list[str], complex]:
    """The shapes, and their lower right corner. Points are complex."""
    rows, columns = ([shorten(name, 72) for name in names] for names in (grid.rows, grid.columns))
    longest = max(map(_width, columns))
    is_slanted = (longest + _MARGIN) * len(columns) > 160
    pitch = _PITCH if is_slanted else max(_PITCH, longest + _MARGIN)
    reach = longest * np.exp(1j * math.radians(_SLANT)) * is_slanted
    start = complex(2 * _MARGIN + max(map(_width, rows)), _MARGIN + LINE_HEIGHT + reach.imag)
    xs = start.real + pitch * (np.arange(len(columns)) + 0.5)
    ys = start.imag + _PITCH * (np.arange(len(rows)) + 0.5)
    end = start + complex(pitch * len(columns), _PITCH * len(rows))

    lines = [f"M{x:.1f} {start.imag:.1f}V{end.imag:.1f}" for x in xs]
    lines += [f"M{start.real:.1f} {y:.1f}H{end.real:.1f}" for y in ys]
    shapes = [f'<path d="{"".join(lines)}" stroke="{_LINES}" stroke-width="0.7"/>']
    for name, y in zip(rows, ys, strict=True):
        shapes.append(_text(name, complex(start.real - _MARGIN, y), "end"))
    for name, x in zip(columns, xs, strict=True):
        place = complex(x, start.imag - _MARGIN)
        shapes.append(_text(name, place, "start" if is_slanted else "middle", _SLANT * is_slanted))
    for dot in grid.dots.itertuples():
        about = f"{dot.comparison}: {dot.hits} of {dot.size}, q = {dot.q:.2g}. {dot.genes}"
        place, colour = complex(xs[dot.column], ys[dot.row]), DIRECTION_COLOURS[dot.direction]
        shapes.append(_dot(place, dot.neg_log10_q, colour, dot.folded_under > 0, about))

    key = list(_key(grid))
    for number, (label, strength, colour, is_ring) in enumerate(key):
        place = complex(end.real + 2 * _PITCH, ys[0] + number * _PITCH)
        shapes += [_dot(place, strength, colour, is_ring), _text(label, place + 10)]
    right = max(end.real + _KEY_WIDTH, xs[-1] + reach.real + _MARGIN)
    return shapes, complex(right, max(end.imag, start.imag + len(key) * _PITCH))


def _key(grid: Grid) -> Iterator[tuple[str, float, str, bool]]:
    for direction in grid.directions:
        yield direction.capitalize(), 3, DIRECTION_COLOURS[direction], False
    for label, strength in KEY_Q.items():
        yield label, strength, _KEY_GREY, False
    if (grid.dots["folded_under"] > 0).any():
        yield "Folded", 3, _KEY_GREY, True


def _dot(place: complex, strength: float, colour: str, is_ring: bool, about: str = "") -> str:
    radius = _ON_PAPER * diameters(np.array(strength)) / 2
    paint = f'fill="white" stroke="{colour}"' if is_ring else f'fill="{colour}"'
    title = about and f"<title>{to_xml(shorten(about, 300))}</title>"
    centre = f'cx="{place.real:.1f}" cy="{place.imag:.1f}"'
    return f'<circle {centre} r="{radius:.2f}" {paint}>{title}</circle>'


def _text(text: str, place: complex, anchor: str = "start", slant: float = 0) -> str:
    """Centred on `place` in height by a shift, since drawing programs ignore baselines."""
    moved = f"translate({place.real:.1f} {place.imag:.1f})" + f" rotate({-slant})" * bool(slant)
    position = f'transform="{moved}" y="{0.35 * FONT_SIZE:.1f}" text-anchor="{anchor}"'
    return f"<text {position}>{to_xml(text)}</text>"


def _width(text: str) -> float:
    return text_size(to_xml(text)).real
