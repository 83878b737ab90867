"""Charts and tables."""

from collections.abc import Callable, Iterable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from moduscape.analysis.findings import value_column
from moduscape.ui.widgets.controls import attempt

_MOST_ROWS_SENT = 5000


def chart(
    figure: go.Figure,
    key: str,
    description: str,
    on_pick: Callable[[list[int]], None] | None = None,
    *,
    lasso: bool = False,
) -> None:
    """`on_pick` gets the customdata of the points that were clicked or lassoed."""

    def report() -> None:
        points = st.session_state[f"chart-{key}"]["selection"]["points"]
        picked = [point["customdata"] for point in points if "customdata" in point]
        if on_pick and picked:
            # A point's data are one position, or several.
            numbers = (each if isinstance(each, list) else [each] for each in picked)
            flat = [int(number) for each in numbers for number in each]
            attempt(on_pick, flat if isinstance(picked[0], list) else list(dict.fromkeys(flat)))

    config = {
        "displaylogo": False,
        "showSendToCloud": False,
        "toImageButtonOptions": {"format": "svg", "filename": key},
        "modeBarButtonsToRemove": ["autoScale2d", *([] if lasso else ["lasso2d", "select2d"])],
    }
    st.plotly_chart(
        figure,
        key=f"chart-{key}",
        config=config,
        alt=description,
        on_select=report if on_pick else "ignore",
        selection_mode=("points", "box", "lasso") if lasso else "points",
    )


def long_table(table: Any, most_height: int, **options: Any) -> None:
    """Of any length: the browser fetches a long one's rows as they scroll into view."""
    height, lazy = table_height(len(table), most_height), len(table) > _MOST_ROWS_SENT
    st.dataframe(table, hide_index=True, placeholder="", height=height, lazy=lazy, **options)


def table_height(rows: int, most: int) -> int:
    """In pixels: as high as its rows, or `most` with a scroll bar."""
    return min(38 + 35 * rows, most)


def value_columns(names: Iterable[str], prefix: str = "") -> dict[str, Any]:
    """The column configuration for the user's values."""
    column = st.column_config.NumberColumn
    return {value_column(name): column(prefix + name, format="%.3g") for name in names}
