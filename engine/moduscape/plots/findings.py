"""An experiment's findings as a dot plot of modules by comparisons."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from moduscape.analysis.experiment.grid import KEY_Q, Grid, diameters
from moduscape.plots.enrichment import named_ticks, power_of_ten
from moduscape.plots.style import DIRECTION_COLOURS, GREY, figure, plain

_ROW_HEIGHT = 24


def finding_dots(grid: Grid) -> go.Figure:
    """A dot's `customdata` holds the positions of its cluster and its comparison."""
    dots = [_dots(rows, str(direction)) for direction, rows in grid.dots.groupby("direction")]
    colour_key = [_key(each.capitalize(), 12, DIRECTION_COLOURS[each]) for each in grid.directions]
    size_key = [_key(label, float(diameters(np.array(q))), GREY) for label, q in KEY_Q.items()]
    columns = [plain(name, 36) for name in grid.columns]
    longest = max(map(len, columns), default=0)
    is_slanted = longest * len(columns) > 50
    across = {"tickangle": -55 * is_slanted, "range": (-0.6, len(columns) - 0.4), "showgrid": True}
    down = {"range": (len(grid.rows) - 0.4, -0.6), "showgrid": True}
    return figure(
        [*dots, *colour_key, *size_key],
        max(60 + 6 * longest * is_slanted + _ROW_HEIGHT * len(grid.rows), 160),
        showlegend=True,
        legend={"x": 1.02, "y": 1, "itemclick": False, "itemdoubleclick": False},
        xaxis={**named_ticks(columns), **across, "side": "top", "fixedrange": True},
        yaxis={**named_ticks([plain(name, 56) for name in grid.rows]), **down, "fixedrange": True},
    )


def _dots(rows: pd.DataFrame, direction: str) -> go.Scatter:
    marker = {
        "size": diameters(rows["neg_log10_q"].to_numpy()),
        "color": DIRECTION_COLOURS[direction],
        "symbol": np.where(rows["folded_under"] > 0, "circle-open", "circle"),
        "opacity": 1,
        "line": {"width": np.where(rows["folded_under"] > 0, 1.5, 0)},
    }
    return go.Scatter(
        x=rows["column"],
        y=rows["row"],
        mode="markers",
        marker=marker,
        customdata=np.column_stack([rows["cluster"] - 1, rows["position"]]).tolist(),
        hovertext=[
            f"<b>{plain(row.name, 50, 3)}</b><br>{plain(row.comparison, 50)}: {row.hits} of "
            f"{row.size} {row.direction or 'are hits'}, q = {power_of_ten(row.neg_log10_q)}<br>"
            f"{plain(row.genes[:200], 50, 3)}"
            for row in rows.itertuples()
        ],
        hoverinfo="text",
        showlegend=False,
        cliponaxis=False,
    )


def _key(name: str, size: float, colour: str) -> go.Scatter:
    marker = {"size": size, "color": colour}
    return go.Scatter(x=[None], y=[None], mode="markers", name=name, marker=marker)
