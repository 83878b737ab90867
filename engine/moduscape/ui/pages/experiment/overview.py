"""All findings at a glance: the dot plot, and the list beside it."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.grid import grid_of
from moduscape.plots.findings import finding_dots
from moduscape.ui.pages.experiment.baits import show_baits
from moduscape.ui.pages.experiment.module import open_module
from moduscape.ui.state.experiments import Tested
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import attempt, mounted
from moduscape.ui.widgets.displays import chart

ARROWS = {"up": "▲ up", "down": "▼ down", "": ""}
_ROW_HEIGHT, _HEADING_HEIGHT, _LEAST_HEIGHT, _HEIGHT_ABOVE = 26, 38, 420, 280
_FEW_COLUMNS, _MOST_BESIDE_THE_LIST = 20, 32


def show_overview(scene: Scene, found: Tested) -> None:
    findings = found.findings
    grid, table = grid_of(findings), findings.table
    # After a click, Plotly would fade every other dot.
    figure = finding_dots(grid).update_traces(unselected={"marker": {"opacity": 1}})

    def pick_dot(place: list[int]) -> None:
        open_module(scene, place[0] + 1, findings.experiment.comparisons[place[1]])

    def pick_row(row: int) -> None:
        open_module(scene, int(table["cluster"].iloc[row]), table["comparison"].iloc[row])

    height = max(figure.layout.height, _LEAST_HEIGHT)
    if len(grid.columns) > _MOST_BESIDE_THE_LIST:
        right, left, height = st.container(), st.container(), _HEIGHT_ABOVE
    else:
        left, right = st.columns([11, 9] if len(grid.columns) <= _FEW_COLUMNS else [2, 1])
    with right:
        if findings.experiment.design == "baits":
            show_baits(scene, table, height)
        else:
            look = {"column_config": _columns(), "alt": "Every finding"}
            clickable_table(_listed(findings), "findings", found.key, pick_row, height, **look)
    with left:
        chart(figure, "findings", "The modules that each comparison points to", pick_dot)
    st.caption(f"Click a finding to open its module. {grid.caption}")


def clickable_table(
    table: pd.DataFrame, name: str, key: Any, pick: Callable[[int], None], most: int, **look: Any
) -> None:
    """`key` differs for other rows, so that a late click cannot pick among them."""
    mount = mounted(f"rows-{name}", None, key)

    def report() -> None:
        for row, _ in st.session_state[mount.key]["selection"]["cells"]:
            if mount.is_current:
                attempt(pick, row)

    st.dataframe(
        table,
        key=mount.key,
        hide_index=True,
        height=min(_HEADING_HEIGHT + _ROW_HEIGHT * len(table), most),
        row_height=_ROW_HEIGHT,
        placeholder="",
        on_select=report,
        selection_mode="single-cell",
        **look,
    )


def _listed(findings: ExperimentFindings) -> pd.DataFrame:
    table = findings.table
    shown = table.assign(direction=table["direction"].map(ARROWS))
    columns = ["comparison"] * (len(findings.experiment.comparisons) > 1)
    columns += ["direction"] * findings.readings.is_directed
    return shown[[*columns, "name", "q", "genes", "hits", "size"]]


def _columns() -> dict[str, Any]:
    config = st.column_config
    return {
        "comparison": config.TextColumn("Comparison"),
        "direction": config.TextColumn("", width=68),
        "genes": config.TextColumn("Proteins", width=190),
        "name": config.TextColumn("Module", width=190),
        "q": config.NumberColumn("q", format="%.2g", width=64),
        "hits": config.NumberColumn("Hits", help="The members that the finding rests on."),
        "size": config.NumberColumn("Of", help="The members that are in the background."),
    }
