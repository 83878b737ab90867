"""The degrees of a network."""

import numpy as np
import plotly.graph_objects as go

from moduscape.core.arrays import Sparse, row_sizes
from moduscape.plots.style import (
    ACCENT,
    figure,
)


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
