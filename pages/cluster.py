import streamlit as st

from moduscape.core.details import DensityOrder
from moduscape.ui.pages.cluster import headline, hypergraph, parts, scores, training
from moduscape.ui.pages.cluster.settings import show_settings
from moduscape.ui.pages.export.files import show_repeat
from moduscape.ui.widgets.cluster_list import await_names, show_leading_clusters
from moduscape.ui.widgets.frame import this_scene
from moduscape.ui.widgets.node_map import show_map
from moduscape.ui.widgets.result import awaited_result
from moduscape.ui.widgets.text import show_caveats, show_title

scene = this_scene()
with st.sidebar:
    show_settings(scene)
show_title("Clusters", scene.dataset.name)
if result := awaited_result(scene):
    run, findings = result.run, result.findings
    headline.show_headline(run, findings)
    scores.show_class_scores(findings)
    has_complex_scores = run.dataset.kind != "points" and not findings.class_scores
    if not has_complex_scores:
        show_caveats(run.request.caveats)
    training.show_trained(result)
    left, right = st.columns(2)
    with right:
        # Names take longest, so the density order follows its sliders ahead of them.
        if order := run.clustering.detail(DensityOrder):
            parts.show_density_order(result, order)
        await_names(findings, with_table=not order)
        if not order:
            show_leading_clusters(findings)
    about = "Near nodes are alike. Distances between groups mean little."
    with left, st.card("Map", caption=about):
        show_map(result, selection=parts.marked_part(result))
    hypergraph.show_inside(result)

    if has_complex_scores:
        scores.show_complex_scores(result)
    headline.show_evidence(result)
    show_repeat(run)
