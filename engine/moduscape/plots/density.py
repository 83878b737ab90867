"""The density order: dense parts from left to right, and what the thresholds did to them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from moduscape.core.arrays import Array
from moduscape.core.details import DensityOrder
from moduscape.plots.style import ACCENT, FAINT, GREY, INK, figure, strokes

_FATE_COLOURS = (ACCENT, "#E69F00", "#CC79A7")
_MOST_DRAWN_NODES = 3000
_DASHED = {"color": INK, "dash": "dash", "width": 1.5}


def density_order(order: DensityOrder, chosen: int | None = None) -> go.Figure:
    """A point's customdata is its part's number, from 1."""
    sizes = order.sizes
    ends = np.cumsum(sizes)
    # Parts too narrow to see are left out, and the one before them takes their room.
    starts, stops, drawn = ends - sizes, ends.copy(), np.zeros(len(sizes), bool)
    drawn[np.unique(starts * _MOST_DRAWN_NODES // len(order.part), return_index=True)[1]] = True
    stops[drawn] = np.append(starts[drawn], ends[-1:])[1:]
    traces = []
    for fate, (name, colour) in enumerate(zip(order.FATES, _FATE_COLOURS, strict=True)):
        [parts] = np.nonzero(drawn & (order.fate == fate))
        left, right, top = starts[parts], stops[parts], 1j * order.density[parts]
        blocks = np.column_stack([left, left + top, right + top, right])
        traces.append(strokes(blocks, fill="toself", fillcolor=colour, line={"width": 0}))
        hover = f"Part %{{customdata}}: Conformance %{{y:.2f}}, {name}<extra></extra>"
        traces.append(
            go.Scatter(
                x=(left + right) / 2,
                y=order.conformance[parts],
                yaxis="y2",
                mode="markers",
                marker={"color": colour, "size": 5},
                customdata=parts.astype(np.int32) + 1,
                hovertemplate=hover,
                name=f"{np.sum(order.fate == fate):,} {name}",
            )
        )
    traces += [_handles(order, np.flatnonzero(drawn)), *_aggregation(order)]
    in_parts, size = int(sizes.sum()), len(order.part)
    shapes = [
        _threshold(order.conformance_threshold, "y2"),
        _threshold(order.aggregation_threshold, "y3"),
    ]
    if in_parts < size:
        tail = {"x0": in_parts, "x1": size, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
        legend = {"name": f"{size - in_parts:,} outliers, in no hyperedge", "showlegend": True}
        shapes.append({"type": "rect", "fillcolor": FAINT, "line": {"width": 0}, **tail, **legend})
    if chosen is not None:
        band = {"x0": ends[chosen] - sizes[chosen], "x1": ends[chosen], "y0": 0, "y1": 1}
        shapes.append({"type": "rect", "yref": "paper", "line": {"color": INK, "width": 1}, **band})
    return figure(
        traces,
        540,
        hoverdistance=60,
        xaxis={"title": "Nodes, densest part first", "range": (0, size), "anchor": "y3"},
        yaxis={"title": "Density", "domain": (0.56, 1), "rangemode": "tozero"},
        yaxis2={"title": "Conformance", "domain": (0.28, 0.51), "range": (-0.05, 1.05)},
        yaxis3={"title": "Aggregation", "domain": (0, 0.23), "rangemode": "tozero"},
        shapes=shapes,
        showlegend=True,
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "itemsizing": "constant"},
    )


def parts_by_support(supports: Sequence[int], parts: Sequence[int], current: int) -> go.Figure:
    hover = "σ = %{x}: %{y:,} dense parts<extra></extra>"
    line = go.Scatter(x=supports, y=parts, mode="lines+markers", hovertemplate=hover)
    now = {"x0": current, "x1": current, "yref": "paper", "y0": 0, "y1": 1}
    return figure(
        [line.update(line={"color": ACCENT})],
        340,
        xaxis={"title": "Minimum support (σ); the dashed line is this run's", "dtick": 1},
        yaxis={"title": "Dense parts", "rangemode": "tozero"},
        shapes=[{"type": "line", "line": _DASHED, **now}],
    )


def _handles(order: DensityOrder, parts: Array) -> go.Scatter:
    """Plotly reports clicks on points alone, so each block has an unseen one in its middle."""
    sizes = order.sizes
    return go.Scatter(
        x=(np.cumsum(sizes) - sizes / 2)[parts].astype(np.float32),
        y=order.density[parts].astype(np.float32) / 2,
        mode="markers",
        marker={"color": "rgba(0,0,0,0)"},
        customdata=parts.astype(np.int32) + 1,
        hovertemplate="Part %{customdata}<extra></extra>",
        showlegend=False,
    )


def _aggregation(order: DensityOrder) -> list[go.Scatter]:
    [nodes] = np.nonzero(order.part >= 0)
    aggregation = order.aggregation[nodes[np.argsort(order.part[nodes], kind="stable")]]
    drawn = np.arange(0, len(nodes), len(nodes) // _MOST_DRAWN_NODES + 1)
    below = aggregation[drawn] < order.aggregation_threshold
    return [
        go.Scatter(
            x=places.astype(np.float32) + 0.5,
            y=aggregation[places].astype(np.float32),
            yaxis="y3",
            mode="markers",
            marker={"color": colour, "size": 3},
            hoverinfo="skip",
            showlegend=False,
        )
        for places, colour in ((drawn[~below], GREY), (drawn[below], _FATE_COLOURS[2]))
    ]


def _threshold(level: float, axis: str) -> dict[str, Any]:
    across = {"xref": "paper", "x0": 0, "x1": 1, "yref": axis, "y0": level, "y1": level}
    return {"type": "line", "line": _DASHED, **across}
