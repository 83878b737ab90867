"""The figure for the paper, and one module of it close up."""

from functools import partial
from typing import Any

import streamlit as st

from moduscape.export.experiment.formats import experiment_bytes
from moduscape.export.formats import file_stem
from moduscape.plots.drawing.figure import draw_experiment, draw_module
from moduscape.ui.pages.export.files import download, offer_drawing
from moduscape.ui.state.drawings import drawn
from moduscape.ui.state.experiments import Tested
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import segments, view_control
from moduscape.ui.widgets.figure import Hands, Marks, Pick, show_figure

_FILLS = {"ratio": "Fill by ratio", "module": "By module"}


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

    chosen = [n - 1 for n in view.modules_together if n <= count and n - 1 != cluster]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("The figure", anchor=False, width="stretch")
        options = _choose_options(scene, found)
        stem = file_stem(findings.experiment.origin.source, "figure")
        offers = st.container(width="content")
    svg = drawn(scene, found.key, draw_experiment, findings, **options)
    with offers, st.popover("Download", icon=":material/download:", type="primary"):
        offer_drawing(svg, stem)
        cx2 = partial(experiment_bytes, found.run, findings, ".cx2", **options)
        download("CX2, for Cytoscape", f"{stem}.cx2", cx2)
    marks = Marks([*chosen, cluster])
    show_figure("experiment", svg, found.run.id, marks, Hands(pick), height=640)


def show_module_figure(scene: Scene, found: Tested, cluster: int, comparison: int) -> None:
    options = {"cluster": cluster, "comparison": comparison}
    svg = drawn(scene, found.key, draw_module, found.findings, **options)
    show_figure("module", svg, (found.run.id, cluster), Marks(), Hands(), height=420)


def _choose_options(scene: Scene, found: Tested) -> dict[str, Any]:
    experiment, view = found.findings.experiment, scene.view
    names = experiment.comparisons
    if len(names) > 1:
        every = "All baits" if experiment.design == "baits" else "All comparisons"
        look = {"placeholder": every, "label_visibility": "collapsed", "width": 280}
        options = {name: name for name in names}
        view_control(scene, st.multiselect, "Comparisons", "drawn", options=options, **look)
    if experiment.ratios is not None:
        segments(scene, "Fill", "fill", _FILLS)
    view_control(scene, st.toggle, "Hits in no module", "loose_hits")
    return {
        "comparisons": [n for n, name in enumerate(names) if name in view.drawn] or None,
        "by_module": view.fill == "module",
        "with_loose_hits": view.loose_hits,
        "opened": [number - 1 for number in view.modules_whole],
    }
