import streamlit as st

from moduscape.ui.cluster_list import named_findings
from moduscape.ui.export_files import show_downloads, show_methods
from moduscape.ui.export_studio import show_studio
from moduscape.ui.progress import show_status
from moduscape.ui.session import open_workspace
from moduscape.ui.widgets import show_title

workspace = open_workspace()
show_title("Export", workspace.dataset.name)
if not (run := show_status(workspace)):
    st.stop()

findings = named_findings(workspace)
show_downloads(run, findings)
show_studio(workspace, run)
show_methods(run, findings)
