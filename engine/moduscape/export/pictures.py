"""A figure without axes, laid out for print. Lengths are pixels, and places complex numbers.

Plotly lets labels overlap and run off the edge, so here the scale is fixed first and each label is
then placed where it fits.
"""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from moduscape.core.arrays import Array
from moduscape.plots.lettering import LINE_HEIGHT, place_labels, rewrapped, text_size

_TALLEST = 520
_PADDING = 22
_WIDEST_LABEL = 95
_BAR_LENGTH, _BAR_ROOM = 130, 42
_ON_PAPER = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "middle"}
_LABEL = {"showarrow": False, "borderpad": 0, "borderwidth": 0, "bgcolor": "rgba(255,255,255,0.8)"}


def lay_out_picture(figure: go.Figure, width: int, screen_height: float) -> None:
    """`layout.meta` is left with the number of labels that found no room."""
    tallest = min(width, _TALLEST)
    frame, low, high = _frame(figure, width, tallest)
    for trace in figure.data:
        if trace.marker.size is not None:
            trace.marker.size = np.multiply(trace.marker.size, min(tallest / screen_height, 1))

    labels, points, radii = _take_labels(figure)
    points, span = points - low, high - low
    in_pixels = points.real / span.real * frame.real + 1j * points.imag / span.imag * frame.imag
    centres = place_labels(labels, in_pixels, radii, frame)
    notes = [
        {**_LABEL, **_ON_PAPER, "text": labels[n], "x": at.real / width, "y": at.imag / frame.imag}
        for n, at in centres.items()
    ]
    legend, legend_height = _legend(figure, width)
    footer = legend_height + _place_colour_bars(figure, frame, legend_height)
    figure.layout.annotations = notes + legend
    figure.update_layout(
        height=frame.imag + footer,
        margin={"l": 0, "r": 0, "t": 0, "b": footer, "autoexpand": False},
        xaxis_range=(low.real, high.real),
        yaxis={"range": (low.imag, high.imag), "scaleanchor": False},
        showlegend=False,
        meta={"labels_left_out": sum(map(bool, labels)) - len(centres)},
    )


def _frame(figure: go.Figure, width: int, tallest: int) -> tuple[complex, complex, complex]:
    """The picture's size, and the data at its lower left and upper right corners."""
    places = np.concatenate([_places(trace) for trace in figure.data])
    places = places[np.isfinite(places)]
    both = np.array([places.real, places.imag]) if len(places) else np.zeros((2, 1))
    spans, middle = np.ptp(both, axis=1), (both.min(axis=1) + both.max(axis=1)) / 2
    scales = (np.array([width, tallest]) - 2 * _PADDING) / np.maximum(spans, 1e-6)
    if figure.layout.yaxis.scaleanchor:
        scales[:] = scales.min()
    size = np.array([width, round(max(spans[1] * scales[1] + 2 * _PADDING, tallest / 3))])
    reach = size / 2 / scales
    return complex(*size), complex(*middle - reach), complex(*middle + reach)


def _places(trace: go.Scatter) -> Array:
    places: Array = np.array(trace.x, float) + 1j * np.array(trace.y, float)
    return places


def _take_labels(figure: go.Figure) -> tuple[list[str], Array, Array]:
    """Each marker's label (or ""), place and radius. An annotation labels the nearest marker."""
    labels: list[str] = []
    points, radii = [np.zeros(0, complex)], [np.zeros(0)]
    for trace in figure.data:
        if trace.marker.size is not None:
            labels.extend(trace.text if trace.mode == "markers+text" else [""] * len(trace.x))
            points.append(_places(trace))
            radii.append(np.broadcast_to(trace.marker.size, len(trace.x)) / 2)
            trace.mode = "markers"
    places = np.concatenate(points)
    for note in figure.layout.annotations:
        labels[np.argmin(abs(places - complex(note.x, note.y)))] = rewrapped(
            note.text, _WIDEST_LABEL
        )
    return labels, places, np.concatenate(radii)


def _legend(figure: go.Figure, width: int) -> tuple[list[dict[str, Any]], int]:
    """Columns of text under the picture, and their height. Plotly's own rows are twice as tall."""
    listed = [trace for trace in figure.data if figure.layout.showlegend and trace.showlegend]
    entries = [f'<span style="color:{t.marker.color}">●</span> {t.name}' for t in listed]
    if not entries:
        return [], 0
    pitch = max(text_size(entry).real for entry in entries) + 2
    rows = math.ceil(len(entries) / max((width - 4) // pitch, 1))
    columns = ["<br>".join(entries[n : n + rows]) for n in range(0, len(entries), rows)]
    anchors = {**_ON_PAPER, "xanchor": "left", "yanchor": "top", "y": 0}
    notes = [
        {**_LABEL, **anchors, "text": text, "align": "left", "x": 0.5 + shift * pitch / width}
        for shift, text in zip(np.arange(len(columns)) - len(columns) / 2, columns, strict=True)
    ]
    return notes, math.ceil(rows * LINE_HEIGHT + 4)


def _place_colour_bars(figure: go.Figure, frame: complex, below: int) -> int:
    """Side by side under the picture and its legend. Returns their height."""
    owners = [figure.layout.coloraxis, *(trace.marker for trace in figure.data)]
    bars = [owner.colorbar for owner in owners if owner.colorbar.title.text]
    for number, bar in enumerate(bars):
        bar.update(
            orientation="h", lenmode="pixels", len=_BAR_LENGTH, thickness=6, nticks=5, tickangle=0,
            x=(number + 0.5) / len(bars), xanchor="center", y=-below / frame.imag, yanchor="top",
            xpad=0, ypad=0, title_side="top",
        )  # fmt: skip
    return _BAR_ROOM if bars else 0
