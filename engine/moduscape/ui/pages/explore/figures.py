"""Explore's drawings: all clusters, the chosen ones, and a protein among its partners."""

from dataclasses import replace
from functools import partial

import streamlit as st

from moduscape.analysis.families import ancestors
from moduscape.plots.drawing.figure import draw_clusters
from moduscape.plots.drawing.of_relatives import children_of, draw_family, draw_partners
from moduscape.ui.state.drawings import drawn, overview_of
from moduscape.ui.state.scene import Result
from moduscape.ui.state.selection import Selection
from moduscape.ui.widgets.controls import segments
from moduscape.ui.widgets.editing import show_edits
from moduscape.ui.widgets.figure import Marks, Pick, show_figure

# The table below it stays within reach of the close-up.
_HEIGHT = 560
# A larger cluster opens on the clusters inside it, unless one of its proteins was sought.
_MOST_AS_ONE = 60


def show_all_clusters(result: Result) -> None:
    findings, focus = result.findings, result.focus

    def pick(picked: Pick) -> None:
        """A disc opens beside the figure at the first click, and in its place at the second."""
        is_again = picked.clusters == (focus.cluster,) and picked.node is None
        if is_again and (picked.is_folded or picked.clusters[0] + 1 in result.view.whole):
            result.tab.view(whole=tuple({*result.view.whole} ^ {picked.clusters[0] + 1}))
        _choose(result, picked)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        chosen = result.chosen_clusters
        show_edits(result.editor, findings.names, chosen, lambda c: result.select(Selection(c)))
    figure = overview_of(result)
    above = () if focus.cluster is None else ancestors(findings.shown_under, focus.cluster)
    marks = Marks(result.chosen_clusters, focus.node, list(above))
    show_figure("overview", figure, result.editor, marks, pick, height=_HEIGHT, scrolls=True)
    is_folded = 'class="module folded"' in figure.svg
    st.caption(
        f"{findings.original.clustering.in_words}. Click to open"
        + ", again to unfold" * is_folded
        + ", Shift-click for several; drag to move."
    )


def show_close_up(result: Result, cluster: int) -> None:
    findings, clusters = result.findings, result.chosen_clusters
    draw = partial(drawn, result, result.findings_key, by_value=result.by_value)
    is_inside = len(clusters) == 1 and _wants_inside(result, cluster)

    def pick(picked: Pick) -> None:
        if picked.node is not None:
            result.select(replace(result.focus, node=picked.node), together=clusters)
            result.tab.view(close_up="inside" if is_inside else "members")
        else:
            _choose(result, picked)

    if is_inside:
        figure = draw(draw_family, findings, cluster=cluster)
    else:
        figure = draw(draw_clusters, findings, clusters=sorted(clusters))
    marks = Marks((), result.focus.node)
    show_figure("subnetwork", figure, result.editor, marks, pick, height=420)


def show_among_partners(result: Result, node: int) -> None:
    look = {"node": node, "by_value": result.by_value}
    figure = drawn(result, result.findings_key, draw_partners, result.findings, **look)
    show_figure("partners", figure, result.editor, pick=partial(_choose, result), height=420)


def _choose(result: Result, picked: Pick) -> None:
    cluster = picked.clusters[-1] if picked.clusters else None
    result.select(Selection(cluster, picked.node), together=picked.clusters)


def _wants_inside(result: Result, cluster: int) -> bool:
    if not (count := len(children_of(result.findings, cluster))):
        return False
    is_large = result.findings.clustering.sizes[cluster] > _MOST_AS_ONE
    titles = {"members": "All members", "inside": f"Clusters inside it ({count:,})"}
    value = result.view.close_up or (
        "inside" if is_large and result.focus.node is None else "members"
    )
    return bool(segments(result, "Close-up", "close_up", titles, value=value) == "inside")
