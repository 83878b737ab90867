"""What all figures share. The colours read on light and dark pages, and to colour-blind eyes."""

import html
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb, unlabel_rgb

from moduscape.core.arrays import Array
from moduscape.core.edits import Edits

# From Okabe and Ito's palette, then Paul Tol's muted and light ones.
PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
    "#999933", "#AA4499", "#44BB99", "#CC6677", "#DDCC77", "#6F63BB",
)  # fmt: skip
ACCENT = "#0F8B8D"
GREY = "rgba(135, 143, 155, 0.5)"
FAINT = "rgba(135, 143, 155, 0.2)"
INK = "rgb(120, 128, 140)"
DARK_INK = "#1C2430"
MOST_COLOURED = 4 * len(PALETTE)
_BLUE_TO_RED = [[0, "rgb(33, 102, 172)"], [0.5, "rgb(214, 216, 220)"], [1, "rgb(178, 24, 43)"]]
# The ends of that scale, and the accent for a finding with no direction.
DIRECTION_COLOURS = {"up": "#B2182B", "down": "#2166AC", "": ACCENT}
# Breaks a line of complex points.
GAP = complex(np.nan, np.nan)
HIDDEN_AXIS = {"visible": False}
LEGEND_BELOW = {"orientation": "h", "yanchor": "top", "y": 0, "itemsizing": "constant"}


def cluster_colour(cluster: int, edits: Edits | None = None) -> str:
    own = edits.colours.get(cluster) if edits else None
    return own or PALETTE[cluster % len(PALETTE)]


def coloured_clusters(significant: Array) -> Array:
    """The largest significant ones. More would make the colours meaningless."""
    return np.flatnonzero(significant)[:MOST_COLOURED]


def numbered_colour(number: int) -> str:
    """Where significance is not known: for a cluster's position, or -1 for none."""
    return FAINT if number < 0 else cluster_colour(number) if number < MOST_COLOURED else GREY


def translucent(colour: str, opacity: float) -> str:
    """Of a hex colour. The others here are translucent already."""
    if not colour.startswith("#"):
        return colour
    return "rgba({}, {}, {}, {:.3f})".format(*bytes.fromhex(colour[1:]), opacity)


def ink_on(fill: str) -> str | None:
    """The colour of text on this one. None where the page shows through, and so decides."""
    if fill.startswith("rgba"):
        return None
    channels = hex_to_rgb(fill) if fill.startswith("#") else unlabel_rgb(fill)
    return "white" if np.dot(channels, (0.299, 0.587, 0.114)) < 135 else DARK_INK


def plain(text: str, width: int | None = None, lines: int = 1) -> str:
    """Users' text as text: Plotly would render its tags, and MathJax its dollars."""
    wrapped = textwrap.wrap(text, width, max_lines=lines, placeholder="…") if width else [text]
    return "<br>".join(map(_escaped, wrapped))


def all_plain(texts: Iterable[str]) -> Array:
    """For thousands at once."""
    return np.array(list(map(_escaped, texts)), object)


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("$", "&#36;")


def figure(traces: list[Any], height: int, **layout: Any) -> go.Figure:
    margin = {"l": 8, "r": 8, "t": 8, "b": 8}
    defaults = {"height": height, "margin": margin, "showlegend": False, "hovermode": "closest"}
    return go.Figure(traces, {**defaults, **layout})


def plane(traces: list[Any], height: int, view: Array | None = None, **layout: Any) -> go.Figure:
    """A picture without axes, in which a circle stays round. `view` is from `view_of`."""
    axes: dict[str, Any] = {"xaxis": {**HIDDEN_AXIS}, "yaxis": {**HIDDEN_AXIS, "scaleanchor": "x"}}
    if view is not None:
        axes["xaxis"]["range"], axes["yaxis"]["range"] = view.real.tolist(), view.imag.tolist()
    return figure(traces, height, **{**axes, **layout})


def view_of(places: Array, radii: Array | float = 0, margin: float = 0.04) -> Array:
    """The lower left and upper right corners of a square around discs at complex places."""
    both = np.array([places.real, places.imag], float)
    low, high = (both - radii).min(axis=1), (both + radii).max(axis=1)
    reach = (np.max(high - low) or 1) * (0.5 + margin)
    corners: Array = complex(*(low + high) / 2) + reach * np.array([-1 - 1j, 1 + 1j])
    return corners


def strokes(paths: Array, **style: Any) -> go.Scatter:
    """Many lines or shapes as one trace, from a row of complex points for each."""
    gaps = np.full((len(paths), 1), GAP)
    points = np.hstack([paths, gaps]).ravel().astype(np.complex64)
    return go.Scatter(
        x=points.real, y=points.imag, mode="lines", hoverinfo="skip", showlegend=False, **style
    )


def value_scale(values: Array, title: str) -> dict[str, Any]:
    """A colour axis for the user's values: diverging around zero if they have both signs."""
    known = values[np.isfinite(values)]
    low, high = (known.min(), known.max()) if known.size else (0, 1)
    scale = {"colorscale": "Viridis", "cmin": low, "cmax": high}
    if low < 0 < high:
        scale = diverging_scale(max(high, -low))
    return {**scale, "colorbar": colour_bar(plain(title, 40))}


def diverging_scale(reach: float) -> dict[str, Any]:
    return {"colorscale": _BLUE_TO_RED, "cmin": -reach, "cmax": reach}


def colour_bar(title: str) -> dict[str, Any]:
    return {
        "title": {"text": title, "side": "right"},
        "thickness": 10,
        "len": 0.6,
        "outlinewidth": 0,
    }
