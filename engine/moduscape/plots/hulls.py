"""One dense part close up: its place on the map, with its hyperedges drawn as hulls."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from moduscape.analysis.findings import Findings
from moduscape.core.arrays import Array
from moduscape.core.details import NodeMap
from moduscape.plots.style import (
    ACCENT,
    GREY,
    INK,
    LEGEND_BELOW,
    PALETTE,
    all_plain,
    plane,
    translucent,
)

_DIRECTIONS = np.exp(2j * np.pi * np.arange(32) / 32)
_MOST_NAMED = 15
_MOST_AT_FULL_STRENGTH = 12
_MOST_DRAWN = 2000
_INSIDE, _LEANING = ("Inside the part", ACCENT), ("Reaching a denser part", PALETTE[1])


def part_hulls(
    findings: Findings, node_map: NodeMap, in_part: Array, members: Array, marked: int | None
) -> go.Figure:
    """`members` has a row for each hyperedge, filled up with -1. Customdata is a point's node."""
    places = node_map.positions @ (1, 1j)
    members = np.where(members >= 0, members, members[:, :1])
    involved = np.union1d(np.flatnonzero(in_part), members).astype(int)
    corners = np.array([node_map.positions[involved].min(0), node_map.positions[involved].max(0)])
    span = max(np.ptp(corners, axis=0).max(), np.ptp(node_map.positions) / 100) or 1
    low, high = corners + np.array([[-0.15], [0.15]]) * span
    symbols = findings.node_table["symbol"].to_numpy()

    def points(nodes: Array, name: str, named: bool = False, **marker: Any) -> go.Scatter:
        nodes = nodes[:: len(nodes) // _MOST_DRAWN + 1]
        return go.Scatter(
            x=places[nodes].real,
            y=places[nodes].imag,
            mode="markers+text" if named else "markers",
            marker=marker,
            customdata=nodes.astype(np.int32),
            text=all_plain(symbols[nodes]),
            textposition="top center",
            name=name,
            hovertemplate="<b>%{text}</b><extra></extra>",
        )

    traces, listed = [], set()
    # Margins differ, so that hulls which share a side can be told apart.
    margins = span * np.linspace(0.025, 0.06, len(members))
    strength = _MOST_AT_FULL_STRENGTH / max(len(members), _MOST_AT_FULL_STRENGTH)
    for row, outline in zip(members, hulls(places[members], margins), strict=True):
        name, colour = _INSIDE if in_part[row].all() else _LEANING
        traces.append(_hull(outline, name, colour, strength, name not in listed))
        listed.add(name)
    in_view = ((node_map.positions >= low) & (node_map.positions <= high)).all(axis=1)
    named = len(involved) <= _MOST_NAMED
    traces.append(points(np.flatnonzero(in_view & ~in_part), "Other nodes", color=GREY, size=7))
    own: dict[str, Any] = {"color": ACCENT, "size": 11, "line": {"color": "white", "width": 1}}
    traces.append(points(np.flatnonzero(in_part), "Its nodes", named, **own))
    if marked is not None and in_view[marked]:
        look: dict[str, Any] = {"symbol": "diamond-open", "color": INK, "line": {"width": 2}}
        traces.append(points(np.array([marked]), "Selected", size=18, **look))
    return plane(traces, 440, showlegend=True, legend=LEGEND_BELOW, dragmode="pan")


def hulls(corners: Array, margins: Array) -> Array:
    """For each row of complex points, the outline of its convex hull grown by a round margin."""
    reach = (corners[:, :, None] * _DIRECTIONS.conj()).real
    outermost = np.take_along_axis(corners, reach.argmax(axis=1), axis=1)
    outlines: Array = outermost + margins[:, None] * _DIRECTIONS
    return outlines


def _hull(
    outline: Array, name: str, colour: str, strength: float, in_legend: bool
) -> dict[str, Any]:
    closed = np.append(outline, outline[0]).astype(np.complex64)
    return {
        "type": "scatter",
        "x": closed.real,
        "y": closed.imag,
        "mode": "lines",
        "fill": "toself",
        "fillcolor": translucent(colour, 0.06 * strength),
        "line": {"color": translucent(colour, 0.6 * strength**0.5), "width": 1},
        "hoverinfo": "skip",
        "name": name,
        "legendgroup": name,
        "showlegend": in_legend,
    }
