import streamlit as st

from moduscape.ui.pages.experiment.bringing import show_sources
from moduscape.ui.pages.experiment.fates import show_fates
from moduscape.ui.pages.experiment.figure import show_experiment_figure
from moduscape.ui.pages.experiment.files import show_files
from moduscape.ui.pages.experiment.heading import show_heading
from moduscape.ui.pages.experiment.module import show_module
from moduscape.ui.pages.experiment.overview import show_overview
from moduscape.ui.pages.experiment.reading import show_reading
from moduscape.ui.pages.experiment.versus import show_versus
from moduscape.ui.widgets.controls import segments
from moduscape.ui.widgets.frame import this_scene
from moduscape.ui.widgets.text import in_page_words, literal

VIEWS = {
    "modules": "Modules",
    "versus": "One against another",
    "hits": "Every hit",
    "files": "Download",
}

scene = this_scene()
left, right = st.columns([3, 2])
with right:
    show_sources(scene)
with left:
    found = show_heading(scene)
show_reading(scene, found)
if found:
    findings = found.findings
    can_compare = len(findings.experiment.comparisons) > 1
    views = {name: title for name, title in VIEWS.items() if name != "versus" or can_compare}
    view = segments(scene, "Show", "findings", views)
    if view == "versus":
        show_versus(scene, found)
    elif view == "hits":
        show_fates(scene, findings)
    elif view == "files":
        show_files(scene, found)
    elif findings.explanation:
        st.info(literal(in_page_words(findings.explanation)), icon=":material/search_off:")
        st.caption(literal(findings.caption))
    else:
        show_overview(scene, found)
        st.caption(f"{literal(findings.caption)} {literal(findings.caveat)}")
        figure = st.container(border=True, key="figure")
        cluster = show_module(scene, found)
        # Last, since a new cut-off needs a new layout, for which the rest should not wait.
        with figure:
            show_experiment_figure(scene, found, cluster)
