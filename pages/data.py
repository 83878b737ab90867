from pkgutil import resolve_name

import streamlit as st

from moduscape.ui.dataset_panel import show_dataset
from moduscape.ui.progress import watch
from moduscape.ui.session import open_workspace
from moduscape.ui.widgets import segments, show_title
from moduscape.ui.workspace import DATA

# By name, so that the first page does not wait for the readers to load.
SOURCES = {
    "Examples": "ready_source:choose_example",
    "Your file": "file_source:choose_file",
    "Protein list": "protein_source:choose_list",
    "One protein": "protein_source:choose_neighbourhood",
    "Saved run": "ready_source:choose_run",
}

workspace = open_workspace()
show_title("Find the modules in a network")
left, right = st.columns(2, gap="medium")
with left:
    source = segments("Start from", workspace.desk, "source", list(SOURCES), width="stretch")
    resolve_name(f"moduscape.ui.{SOURCES[source]}")(workspace)
with right, st.container(key="dataset"):
    with st.container():
        watch(workspace, DATA)
    show_dataset(workspace)
