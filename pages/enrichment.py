import streamlit as st

from moduscape.ui import enrichment_panel
from moduscape.ui.annotation_panel import choose_annotations
from moduscape.ui.progress import show_status
from moduscape.ui.session import open_workspace
from moduscape.ui.widgets import remembered, show_title

workspace = open_workspace()
show_title("What the clusters do", workspace.dataset.name)
with st.sidebar:
    choose_annotations(workspace)
if workspace.knowledge.annotations is None:
    enrichment_panel.explain_missing_annotations(workspace)
elif workspace.dataset.hits and remembered(
    st.toggle, "Test the whole list as one set instead", workspace.view, "whole_list", False
):
    enrichment_panel.show_whole_list(workspace)
elif show_status(workspace):
    enrichment_panel.show_enrichment(workspace)
