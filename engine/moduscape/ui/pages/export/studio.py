"""Any of a run's figures at a journal's width. The browser draws and saves the charts."""

from functools import partial
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

from moduscape.core.words import counted
from moduscape.export.drawings import PNG_DPI
from moduscape.export.figures import labels_left_out
from moduscape.export.formats import file_stem
from moduscape.export.gallery import MAPS, OF_ONE_CLUSTER, OVERVIEW, SUBNETWORK, Exhibit, exhibits
from moduscape.plots.drawing.figure import Drawing, draw_clusters
from moduscape.plots.drawing.sizes import DOUBLE_COLUMN, SINGLE_COLUMN
from moduscape.ui.pages.export.files import offer_drawing
from moduscape.ui.state.drawings import drawn, overview_look
from moduscape.ui.state.scene import Result
from moduscape.ui.widgets.cluster_list import choose_cluster, choose_clusters
from moduscape.ui.widgets.controls import segments, view_control
from moduscape.ui.widgets.figure import show_figure
from moduscape.ui.widgets.node_map import await_map, choose_colour

_WIDTHS = {"single": SINGLE_COLUMN, "double": DOUBLE_COLUMN}
_HTML, _CSS, _JS = (
    Path(__file__).with_name(f"proof.{part}").read_text("utf-8") for part in ("html", "css", "js")
)


def show_studio(result: Result) -> None:
    findings, run = result.findings, result.run
    cluster = result.focus.cluster
    if cluster is None and run.clustering.count:
        cluster = int(findings.ranking[0])
    drawings = [OVERVIEW, SUBNETWORK][: 1 + (run.dataset.kind == "network")] * (cluster is not None)
    charts = (title for title in exhibits(run, findings, cluster) if title not in MAPS)
    titles = [*drawings, *charts, *MAPS]
    caption = "On white, exactly as it will be saved."
    card = st.card("Figures", icon=":material/image:", caption=caption, height="content")
    controls, proof = card.columns([1, 2.4], gap="large")
    with controls:
        title = view_control(
            result, st.selectbox, "Figure", "figure", options={t: t for t in titles}
        )
    if title in drawings:
        with controls:
            name, figure = _drawn_as_chosen(result, title)
        with proof:
            with st.container(horizontal=True, gap="xsmall"):
                offer_drawing(figure.svg, file_stem(name, title))
            show_figure("export", figure, result.editor, height=640, on_paper=True)
        return
    with proof:
        if technique := MAPS.get(title):
            if not (node_map := await_map(result, technique)):
                return
            run = run.attach(technique, node_map)
    exhibit = exhibits(run, findings, cluster)[title]
    subject = run.dataset.name
    with controls:
        if title in OF_ONE_CLUSTER and cluster is not None:
            subject = findings.names[cluster]
            choose_cluster(result)
        figure = _printed_as_chosen(result, exhibit)
    with proof:
        _show_proof(figure, file_stem(subject, title), exhibit.caption)


def _drawn_as_chosen(result: Result, title: str) -> tuple[str, Drawing]:
    """At first as wide as on Explore, so that it has the moves that were made there."""
    name, look = result.dataset.name, overview_look(result)
    if title == SUBNETWORK:
        clusters = choose_clusters(result)
        name = result.findings.names[clusters[0]] if len(clusters) == 1 else name
        look = {"by_value": result.by_value, "clusters": sorted(clusters)}
    choose_colour(result)
    draw = partial(drawn, result, result.findings_key, draw_clusters, result.findings, **look)
    figure = draw()
    width = _choose_width(result, figure.layout.width_mm)
    st.caption("Drag a module or a protein to move it. Explore renames, merges and hides them.")
    return name, figure if width == figure.layout.width_mm else draw(width_mm=width)


def _choose_width(result: Result, usual: float) -> float:
    titles = {name: f"{name.title()}, {mm} mm" for name, mm in _WIDTHS.items()}
    value = result.view.column or ("single" if usual == SINGLE_COLUMN else "double")
    look = {"value": value, "label_visibility": "visible", "width": "stretch"}
    return _WIDTHS[segments(result, "Width", "column", titles, **look)]


def _printed_as_chosen(result: Result, exhibit: Exhibit) -> go.Figure:
    if exhibit.takes_values:
        choose_colour(result)
    width = _choose_width(result, SINGLE_COLUMN)
    with st.spinner("Drawing the figure", show_time=True):
        figure = exhibit.printed(width, result.by_value)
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
