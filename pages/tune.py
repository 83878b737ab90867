import streamlit as st

from moduscape.ui.experiment_panel import show_experiment
from moduscape.ui.session import open_workspace
from moduscape.ui.sweep_form import show_form
from moduscape.ui.sweep_panel import show_sweep
from moduscape.ui.widgets import segments, show_title

SWEEP, PAPERS = "Your sweep", "The papers"

workspace = open_workspace()
show_title("Real effect, or lucky seed?")
with st.sidebar:
    mode = segments("Show", workspace.desk, "tune", [SWEEP, PAPERS], width="stretch")
if mode == SWEEP:
    show_form(workspace)
    show_sweep(workspace)
else:
    show_experiment(workspace)
