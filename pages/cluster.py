import streamlit as st

from moduscape.core.details import DensityOrder
from moduscape.ui import hypergraph_panel, parts_panel, result_panel, score_panel, training_panel
from moduscape.ui.cluster_list import named_findings, show_leading_clusters
from moduscape.ui.export_files import show_repeat
from moduscape.ui.map_panel import show_map
from moduscape.ui.progress import show_status
from moduscape.ui.session import open_workspace
from moduscape.ui.settings_panel import show_settings
from moduscape.ui.widgets import show_title

workspace = open_workspace()
with st.sidebar:
    show_settings(workspace)
show_title("Clusters", workspace.dataset.name)
if not (run := show_status(workspace)):
    st.stop()

findings, clustering = workspace.findings(), run.clustering
result_panel.show_headline(run, findings)
score_panel.show_class_scores(findings)
training_panel.show_trained(workspace, run)
left, right = st.columns(2)
with right:
    # Names take longest, so the density order follows its sliders ahead of them.
    if order := clustering.detail(DensityOrder):
        parts_panel.show_density_order(workspace, order)
    named_findings(workspace)
    if not order:
        show_leading_clusters(findings)
with left, st.card("Map", caption="Near nodes are alike. Distances between groups mean little."):
    show_map(workspace, selection=parts_panel.marked_part(workspace))
hypergraph_panel.show_inside(workspace, run)

if run.dataset.kind != "points" and not findings.class_scores:
    score_panel.show_complex_scores(workspace, findings)
result_panel.show_evidence(workspace, findings)
show_repeat(run)
