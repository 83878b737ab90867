import streamlit as st

from moduscape.ui.pages.data.hits import show_fates
from moduscape.ui.pages.explore import finding
from moduscape.ui.pages.explore.chosen import show_chosen
from moduscape.ui.widgets.cluster_list import await_names, show_cluster_table
from moduscape.ui.widgets.frame import this_scene
from moduscape.ui.widgets.result import awaited_result
from moduscape.ui.widgets.text import show_title

scene = this_scene()
show_title("Explore", scene.dataset.name)
if result := awaited_result(scene):
    await_names(result.findings)
    if result.dataset.hits:
        show_fates(result.dataset, result.findings)
    finding.show_search(result)
    left, right = st.columns([8, 7])
    with right:
        show_chosen(result)
    overview = left.container(border=True)
    with left:
        show_cluster_table(result)
    # Last, since its first layout takes longest.
    with overview:
        finding.show_overview(result)
