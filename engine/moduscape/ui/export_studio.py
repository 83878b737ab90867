"""Any of a run's figures at a journal's width. The browser draws it and saves it."""

from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

from moduscape.core.words import counted
from moduscape.export.figures import DOUBLE_COLUMN, PNG_DPI, SINGLE_COLUMN, labels_left_out
from moduscape.export.formats import file_stem
from moduscape.export.gallery import MAPS, OF_ONE_CLUSTER, Exhibit, exhibits
from moduscape.runs.run import Run
from moduscape.ui.cluster_list import choose_cluster
from moduscape.ui.map_panel import await_map
from moduscape.ui.widgets import remembered, segments
from moduscape.ui.workspace import Workspace

_COLUMNS = {SINGLE_COLUMN: "Single", DOUBLE_COLUMN: "Double"}
_BY_CLUSTER = ""
_HTML, _CSS, _JS = (
    Path(__file__).with_name(f"export_proof.{part}").read_text("utf-8")
    for part in ("html", "css", "js")
)


def show_studio(workspace: Workspace, run: Run) -> None:
    findings, view = workspace.findings(), workspace.view
    cluster = workspace.focus.cluster
    if cluster is None and run.clustering.count:
        cluster = int(findings.ranking[0])
    titles = [*(title for title in exhibits(run, findings, cluster) if title not in MAPS), *MAPS]
    caption = "On white, with 7 pt text, exactly as it will be saved."
    card = st.card("Figures", icon=":material/image:", caption=caption, height="content")
    controls, proof = card.columns([1, 2.4], gap="large")
    with controls:
        title = remembered(st.selectbox, "Figure", view, "figure", titles[0], options=titles)
    with proof:
        if title in MAPS and not await_map(workspace, MAPS[title]):
            return
    # The run may have gained its map just now.
    exhibit = exhibits(workspace.run or run, findings, cluster)[title]
    subject = run.dataset.name
    with controls:
        if title in OF_ONE_CLUSTER and cluster is not None:
            subject = findings.names[cluster]
            choose_cluster(workspace)
        figure = _printed_as_chosen(workspace, exhibit)
    with proof:
        _show_proof(figure, file_stem(subject, title), exhibit.caption)


def _printed_as_chosen(workspace: Workspace, exhibit: Exhibit) -> go.Figure:
    view, values, by_value = workspace.view, workspace.dataset.values, _BY_CLUSTER
    if exhibit.takes_values and values:
        by_value = remembered(
            st.selectbox, "Colour by", view, "figure colour", _BY_CLUSTER,
            options=[_BY_CLUSTER, *values], format_func=lambda name: name or "Cluster",
        )  # fmt: skip
    width = segments(
        "Width", view, "column", list(_COLUMNS), label_visibility="visible", width="stretch",
        format_func=lambda mm: f"{_COLUMNS[mm]}, {mm} mm",
    )  # fmt: skip
    with st.spinner("Drawing the figure", show_time=True):
        figure = exhibit.printed(width, by_value or None)
    st.caption(exhibit.caption)
    if missing := labels_left_out(figure):
        st.caption(f":material/info: No room for {counted(missing, 'label')} at this width.")
    return figure


def _show_proof(figure: go.Figure, name: str, description: str) -> None:
    # Streamlit loads Plotly only for a page that has a chart. The style sheet hides this one.
    st.plotly_chart(go.Figure(), key="plotly", alt="Not shown")
    data = {"figure": figure.to_json(), "name": name, "description": description, "dpi": PNG_DPI}
    proof = st.components.v2.component("figure_proof", html=_HTML, css=_CSS, js=_JS)
    proof(key="proof", data=data)
