"""The figure for the paper, and one module of it close up."""

from functools import partial

import streamlit as st

from moduscape.core.experiment import Experiment
from moduscape.export.experiment.formats import experiment_bytes
from moduscape.export.formats import file_stem
from moduscape.plots.drawing.figure import draw_experiment, draw_module
from moduscape.ui.pages.export.files import download, offer_drawing
from moduscape.ui.state.drawings import drawn, experiment_look
from moduscape.ui.state.experiments import Tested, editor_of
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import segments, view_control
from moduscape.ui.widgets.editing import show_edits
from moduscape.ui.widgets.figure import Marks, Pick, show_figure

_FILLS = {"ratio": "Ratio", "module": "Module"}


def show_experiment_figure(scene: Scene, found: Tested, cluster: int) -> None:
    """`cluster` is the one that the page shows close up."""
    findings, view = found.findings, scene.view
    names, count = findings.experiment.comparisons, findings.modules.clustering.count

    def pick(picked: Pick) -> None:
        if not picked.clusters:
            return
        *others, number = (each + 1 for each in picked.clusters)
        whole, bait = {*view.modules_whole}, picked.part.partition(f"/{number}")[0]
        if picked.is_folded and not others:
            whole |= {number}
        elif number == view.module and picked.node is None and not others:
            whole -= {number}
        scene.tab.view(
            module=number,
            comparison=bait if bait in names else view.comparison,
            modules_together=tuple(others),
            modules_whole=tuple(sorted(whole)),
        )

    def choose(merged: int) -> None:
        scene.tab.view(module=merged + 1, modules_together=())

    # A merged module may be no finding, and have no close-up.
    editor = editor_of(scene, found)
    if view.module and editor.run.clustering.count < view.module <= count:
        cluster = view.module - 1
    chosen = [*(n - 1 for n in view.modules_together if n <= count and n - 1 != cluster), cluster]
    look = experiment_look(view, findings.experiment)
    picture, controls = st.columns([3, 1], gap="medium")
    with picture:
        figure = drawn(scene, found.key, draw_experiment, findings, **look)
        show_figure("experiment", figure, editor, Marks(chosen), pick, height=760)
    with controls:
        st.header("The figure", anchor=False)
        st.caption(f"For a paper: {figure.layout.width_mm:g} mm wide, with no text under 6 pt.")
        stem = file_stem(findings.experiment.origin.source, "figure")
        with st.container(horizontal=True, gap="xsmall"):
            offer_drawing(figure.svg, stem)
            cx2 = partial(experiment_bytes, found.run, findings, ".cx2", **look)
            download("CX2 for Cytoscape", f"{stem}.cx2", cx2)
        _choose_look(scene, findings.experiment)
        st.subheader("The chosen module", anchor=False)
        st.caption("Click one, or Shift-click several. Drag a module or a protein to move it.")
        show_edits(editor, findings.names, chosen, choose)


def show_module_figure(scene: Scene, found: Tested, cluster: int, comparison: int) -> None:
    look = {"cluster": cluster, "comparison": comparison}
    figure = drawn(scene, found.key, draw_module, found.findings, **look)
    show_figure("module", figure, editor_of(scene, found), height=420)


def _choose_look(scene: Scene, experiment: Experiment) -> None:
    if len(experiment.comparisons) > 1:
        title = "Baits" if experiment.design == "baits" else "Comparisons"
        options = {name: name for name in experiment.comparisons}
        view_control(scene, st.multiselect, title, "drawn", options=options, placeholder="All")
    if experiment.ratios is not None:
        segments(scene, "Fill", "fill", _FILLS, label_visibility="visible")
    view_control(scene, st.toggle, "Hits in no module, if they fit", "loose_hits")
