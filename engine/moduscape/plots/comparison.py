"""Several runs on one dataset: overlaid curves, and who went where."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
from scipy import sparse

from moduscape.core.arrays import Array
from moduscape.core.details import Curves
from moduscape.plots.style import (
    FAINT,
    GREY,
    PALETTE,
    figure,
    numbered_colour,
    plain,
    translucent,
)

_SANKEY_CLUSTERS = 10
_DASHES = ("solid", "dash", "dot", "dashdot")


def overlaid_curves(curves: Mapping[str, Curves], loss: str) -> go.Figure:
    traces = [
        go.Scatter(
            x=np.arange(1, len(each.losses[loss]) + 1),
            y=each.losses[loss],
            mode="lines",
            line={"color": PALETTE[number], "dash": _DASHES[number % len(_DASHES)]},
            name=plain(title, 40),
        )
        for number, (title, each) in enumerate(curves.items())
        if loss in each.losses
    ]
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    axes = {"xaxis": {"title": "Epoch"}, "yaxis": {"title": loss}}
    return figure(traces, 340, showlegend=True, legend=legend, **axes)


def flows(titles: Sequence[str], labels: Sequence[Array], numbers: Sequence[Array]) -> go.Figure:
    """A Sankey diagram of each run's largest clusters. `numbers` gives each cluster's colour."""
    width = _SANKEY_CLUSTERS + 2
    names, colours, boxes = [], [], []
    for column, (found, colour_of) in enumerate(zip(labels, numbers, strict=True)):
        shown = np.unique(found[found >= 0])[:_SANKEY_CLUSTERS].tolist()
        box = np.where(found < 0, width - 1, width - 2)
        box[np.isin(found, shown)] = np.searchsorted(shown, found[np.isin(found, shown)])
        boxes.append(box + column * width)
        unused = [""] * (_SANKEY_CLUSTERS - len(shown))
        names += [*(f"Cluster {c + 1}" for c in shown), *unused, "Other clusters", "In none"]
        colours += [
            *(numbered_colour(colour_of[c]) for c in shown),
            *[GREY] * len(unused),
            GREY,
            FAINT,
        ]
    ends = np.concatenate(boxes[:-1]), np.concatenate(boxes[1:])
    moves = sparse.csr_array((np.ones(len(ends[0])), ends)).tocoo()
    tints = [FAINT if colours[box] == GREY else translucent(colours[box], 0.3) for box in moves.row]
    sankey = go.Sankey(
        node={"label": names, "color": colours, "pad": 8, "thickness": 14, "line": {"width": 0}},
        link={"source": moves.row, "target": moves.col, "value": moves.data, "color": tints},
        valueformat=",d",
        valuesuffix=" nodes",
        textfont={"shadow": "none"},
    )
    headings = [
        {"text": plain(title, 36), "x": x, "y": 1, "yanchor": "bottom", "showarrow": False}
        for title, x in zip(titles, np.linspace(0, 1, len(titles)), strict=True)
    ]
    return figure([sankey], 440, annotations=headings, margin={"l": 8, "r": 8, "t": 28, "b": 8})
