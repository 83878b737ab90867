"""Explore's drawings: all clusters, the chosen ones, and a protein among its partners."""

from dataclasses import replace
from functools import partial

import streamlit as st

from moduscape.analysis.families import ancestors
from moduscape.plots.drawing.figure import draw_clusters
from moduscape.plots.drawing.of_relatives import children_of, draw_family, draw_partners
from moduscape.ui.state.drawings import drawn
from moduscape.ui.state.scene import Result
from moduscape.ui.state.selection import Selection
from moduscape.ui.widgets.controls import segments
from moduscape.ui.widgets.figure import Hands, Marks, Pick, show_figure

_HEIGHT = 520
# A larger cluster opens on the clusters inside it.
_MOST_AS_ONE = 60


def show_all_clusters(result: Result) -> None:
    findings, focus = result.findings, result.focus

    def pick(picked: Pick) -> None:
        """A disc opens beside the figure at the first click, and in its place at the second."""
        is_again = picked.clusters == (focus.cluster,) and picked.node is None
        if is_again and (picked.is_folded or picked.clusters[0] + 1 in result.view.whole):
            result.tab.view(whole=tuple({*result.view.whole} ^ {picked.clusters[0] + 1}))
        _choose(result, picked)

    opened = [number - 1 for number in result.view.whole]
    look = {"by_value": result.by_value, "opened": opened}
    svg = drawn(result, result.findings_key, draw_clusters, findings, **look)
    above = () if focus.cluster is None else ancestors(findings.shown_under, focus.cluster)
    marks = Marks(result.chosen_clusters, focus.node, list(above))
    hands = Hands(pick)
    show_figure("overview", svg, result.run_key, marks, hands, height=_HEIGHT)
    is_folded = 'class="module folded"' in svg
    st.caption(
        f"{findings.clustering.in_words}. Click one to open it"
        + ", and again to unfold it here" * is_folded
        + "; Shift-click for several."
    )


def show_close_up(result: Result, cluster: int) -> None:
    findings, clusters = result.findings, result.chosen_clusters
    draw = partial(drawn, result, result.findings_key, by_value=result.by_value)
    is_inside = len(clusters) == 1 and _wants_inside(result, cluster)

    def pick(picked: Pick) -> None:
        if picked.node is not None:
            result.select(replace(result.focus, node=picked.node), together=clusters)
        else:
            _choose(result, picked)

    if is_inside:
        svg = draw(draw_family, findings, cluster=cluster)
    else:
        svg = draw(draw_clusters, findings, clusters=sorted(clusters))
    subject, marks = (result.run_key, sorted(clusters), is_inside), Marks((), result.focus.node)
    show_figure("subnetwork", svg, subject, marks, Hands(pick), height=420)


def show_among_partners(result: Result, node: int) -> None:
    def pick(picked: Pick) -> None:
        _choose(result, picked)

    look = {"node": node, "by_value": result.by_value}
    svg = drawn(result, result.findings_key, draw_partners, result.findings, **look)
    show_figure("partners", svg, (result.run_key, node), Marks(), Hands(pick), height=420)


def _choose(result: Result, picked: Pick) -> None:
    cluster = picked.clusters[-1] if picked.clusters else None
    result.select(Selection(cluster, picked.node), together=picked.clusters)


def _wants_inside(result: Result, cluster: int) -> bool:
    if not (count := len(children_of(result.findings, cluster))):
        return False
    is_large = result.findings.clustering.sizes[cluster] > _MOST_AS_ONE
    titles = {"members": "All members", "inside": f"Clusters inside it ({count:,})"}
    value = result.view.close_up or ("inside" if is_large else "members")
    return bool(segments(result, "Close-up", "close_up", titles, value=value) == "inside")
