from pkgutil import resolve_name

import streamlit as st

from moduscape.ui.pages.data.summary import show_dataset
from moduscape.ui.pages.experiment.bringing import show_invitation
from moduscape.ui.state import changes
from moduscape.ui.widgets.controls import control
from moduscape.ui.widgets.frame import this_scene
from moduscape.ui.widgets.jobs import show_draft
from moduscape.ui.widgets.text import show_title

# By name, so that the first page does not wait for the readers to load.
STARTS = {
    "example": ("Examples", "ready_source:choose_example"),
    "file": ("Your file", "file_source:choose_file"),
    "list": ("Protein list", "protein_source:choose_list"),
    "protein": ("One protein", "protein_source:choose_neighbourhood"),
    "run": ("Saved run", "ready_source:choose_run"),
}

scene = this_scene()
start = scene.view.start or changes.start_of(scene.choices.draft or scene.choices.data)
show_title("Find the modules in a network")
left, right = st.columns(2, gap="medium")
with right, st.container(key="dataset"):
    with st.container():
        show_draft(scene.tab)
    summary = st.container()
with left:
    control(
        st.segmented_control,
        "Start from",
        start,
        lambda new: scene.tab.change(changes.with_start, new),
        key="start",
        options={name: title for name, (title, _) in STARTS.items()},
        required=True,
        label_visibility="collapsed",
        wrap=True,
        width="stretch",
    )
    if start == "example":
        show_invitation(scene)
    resolve_name(f"moduscape.ui.pages.data.{STARTS[start][1]}")(scene)
with summary:
    show_dataset(scene)
