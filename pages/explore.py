import streamlit as st

from moduscape.ui import explorer
from moduscape.ui.chosen_panel import show_chosen
from moduscape.ui.cluster_list import named_findings, show_cluster_table
from moduscape.ui.hits_panel import show_fates
from moduscape.ui.progress import show_status
from moduscape.ui.session import open_workspace
from moduscape.ui.widgets import show_title

workspace = open_workspace()
show_title("Explore", workspace.dataset.name)
if not show_status(workspace):
    st.stop()

named_findings(workspace)
if workspace.dataset.hits:
    show_fates(workspace)
by_value = explorer.show_search(workspace)
left, right = st.columns([5, 6])
with right:
    show_chosen(workspace, by_value)
with left:
    explorer.show_overview(workspace, by_value)
    show_cluster_table(workspace, by_value)
