"""Networks: the degrees of a whole one, and a drawing of a small part."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from moduscape.analysis.findings import Findings
from moduscape.analysis.maps.layouts import readable_layout
from moduscape.core.arrays import Array, Sparse, edges_of, row_sizes
from moduscape.plots.style import (
    ACCENT,
    GAP,
    GREY,
    HIDDEN_AXIS,
    INK,
    cluster_colour,
    colour_bar,
    figure,
    plain,
    plane,
    strokes,
    value_scale,
)

MOST_DRAWN_NODES = 80
_MOST_PARTNERS = 60
_FEW_NODES = 10
# Confidence, from low to high; the last also serves for networks without weights.
_EDGE_COLOURS = ("#F0D9A8", "#C9CFA6", "#97B8B4", "#6689AB")


def degree_plot(adjacency: Sparse) -> go.Figure:
    degrees, counts = np.unique(row_sizes(adjacency), return_counts=True)
    scale = {"type": "log", "dtick": 1} if counts.max() > 50 else {"rangemode": "tozero"}
    trace = go.Scatter(
        x=degrees,
        y=counts,
        mode="markers",
        marker={"color": ACCENT, "size": 7},
        hovertemplate="%{y:,} nodes have %{x:,} partners<extra></extra>",
        cliponaxis=False,
    )
    return figure(
        [trace],
        300,
        xaxis={"title": "Partners (degree)", **scale},
        yaxis={"title": "Nodes", **scale},
    )


def cluster_network(
    findings: Findings,
    cluster: int,
    *,
    by_value: str | None = None,
    marked: int | None = None,
    height: int = 480,
) -> go.Figure:
    """A cluster's best connected members. Diamonds are new to its known complex."""
    members = findings.members(cluster).head(MOST_DRAWN_NODES)
    nodes = members.index.to_numpy()
    shapes = np.where(members["new"], "diamond", "circle") if "new" in members else "circle"
    look = {"color": cluster_colour(cluster), "symbol": shapes}
    return drawing(findings, nodes, look, by_value, marked, height)


def partner_network(
    findings: Findings, node: int, *, by_value: str | None = None, height: int = 480
) -> go.Figure:
    """A node among its partners, those of the best represented clusters first and in colour."""
    clusters = findings.partners(node)["cluster"] - 1
    company = clusters.map(clusters.value_counts()).where(clusters >= 0, 0)
    clusters = clusters[company.sort_values(ascending=False, kind="stable").index]
    clusters = clusters.head(_MOST_PARTNERS)
    colours = [INK, *(cluster_colour(c) if c >= 0 else GREY for c in clusters)]
    nodes = np.append(node, clusters.index)
    return drawing(findings, nodes, {"color": colours}, by_value, node, height)


def drawing(
    findings: Findings,
    nodes: Array,
    look: dict[str, Any],
    by_value: str | None,
    marked: int | None,
    height: int,
) -> go.Figure:
    """Each point's customdata is its node; its size shows its partners in the drawing."""
    network = findings.dataset.network[nodes][:, nodes]
    places, degrees = readable_layout(network), row_sizes(network)
    largest = float(np.clip(130 / np.sqrt(len(nodes)), 13, 28))
    sizes = largest * (0.45 + 0.55 * np.sqrt(degrees / max(degrees.max(), 1)))
    outline = {
        "color": np.where(nodes == marked, "#E4572E", "white"),
        "width": 1 + 2 * (nodes == marked),
    }
    marker = {**look, "size": sizes, "opacity": 1, "line": outline}
    layout: dict[str, Any] = {"dragmode": "pan"}
    if len(nodes) > _FEW_NODES:
        # Labels are wide, so a crowd is stretched across the whole picture.
        layout["yaxis"] = HIDDEN_AXIS
    if by_value:
        values = findings.dataset.values[by_value]
        marker |= {"color": values[nodes], "coloraxis": "coloraxis"}
        layout["coloraxis"] = value_scale(values, by_value)
    about = findings.node_table.iloc[nodes]
    points = go.Scatter(
        x=places.real,
        y=places.imag,
        mode="markers+text",
        marker=marker,
        customdata=nodes,
        text=[plain(symbol, 20) for symbol in about["symbol"]],
        textposition="top center",
        textfont={"size": 12 if len(nodes) < 40 else 10},
        cliponaxis=False,
        hovertext=[plain(text, 50, 3) for text in about["description"]],
        hovertemplate="<b>%{text}</b><br>%{hovertext}<extra></extra>",
    )
    edges = _edges(network, places, findings.dataset.network.data)
    return plane([*edges, points], height, margin={"l": 24, "r": 24, "t": 24, "b": 8}, **layout)


def _edges(network: Sparse, places: Array, all_weights: Array) -> list[go.Scatter]:
    first, second, weights = edges_of(network)
    opacity = float(np.clip(12 / np.sqrt(len(first) + 1), 0.25, 0.9))

    def drawn(edges: Array, colour: str, width: float, opacity: float) -> go.Scatter:
        """A node's edges are one stroke, out and back, since a browser pays for each stroke."""
        ends = np.column_stack([places[first[edges]], places[second[edges]]]).ravel()
        path = np.insert(ends, 2 * np.flatnonzero(np.diff(first[edges])) + 2, GAP)
        line = {"color": colour, "width": width, "simplify": False}
        return strokes(path[None], line=line, opacity=opacity)

    low, high = (all_weights.min(), all_weights.max()) if len(first) else (0, 0)
    if low == high:
        return [drawn(np.arange(len(first)), _EDGE_COLOURS[-1], 1, opacity * 0.7)]
    count = len(_EDGE_COLOURS)
    band = np.minimum((weights - low) / (high - low) * count, count - 1).astype(int)
    traces = [drawn(band == n, colour, 1.4, opacity) for n, colour in enumerate(_EDGE_COLOURS)]
    bar = {**colour_bar("Confidence"), "orientation": "h", "y": -0.08, "len": 0.5, "thickness": 6}
    key = {"colorscale": _EDGE_COLOURS, "cmin": low, "cmax": high, "color": [low], "colorbar": bar}
    return [*traces, go.Scatter(x=[None], y=[None], mode="markers", marker=key, hoverinfo="skip")]
