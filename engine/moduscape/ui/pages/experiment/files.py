"""An experiment's downloads and methods paragraph, for its own page and for Export."""

from functools import partial

import streamlit as st

from moduscape.export.experiment.dot_plot import dot_plot
from moduscape.export.experiment.formats import experiment_bytes
from moduscape.export.experiment.prose import experiment_paragraph
from moduscape.export.formats import file_stem
from moduscape.runs.runfile import EXTENSION
from moduscape.ui.pages.experiment.waiting import awaited_findings
from moduscape.ui.pages.export.files import download, download_card, show_paragraph
from moduscape.ui.state.drawings import experiment_look
from moduscape.ui.state.experiments import Tested
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.text import literal


def show_files(scene: Scene, found: Tested) -> None:
    run, findings = found.run, found.findings
    look = experiment_look(scene.view, findings.experiment)
    stem = file_stem(findings.experiment.origin.source, "findings")

    def offer(label: str, extension: str, *, main: bool = False) -> None:
        content = partial(experiment_bytes, run, findings, extension, **look)
        download(label, stem + extension, content, main=main)

    left, middle, right = st.columns(3)
    about = "Findings, members, terms, each hit's fate and the settings; or one page with figures."
    with left, download_card("To read and send", "description", about):
        offer("Findings workbook", ".xlsx", main=True)
        offer("Findings report", ".html", main=True)
    about = "A row for each finding, and the figures as vectors."
    with middle, download_card("For a paper", "table_view", about):
        offer("Findings TSV", ".tsv")
        offer("Network figure PDF", ".pdf")
        download("Dot plot SVG", f"{stem}-dots.svg", lambda: dot_plot(findings).encode())
    about = "The run file opens this page on any computer. CX2 is for Cytoscape."
    with right, download_card("To carry on elsewhere", "move_item", about):
        offer("Run file with findings", EXTENSION)
        offer("Findings CX2", ".cx2")
    paragraph = experiment_paragraph(run, findings)
    show_paragraph(paragraph, "How the experiment was tested", "experiment-methods")


def show_experiment_files(scene: Scene) -> None:
    """Ahead of the clusters' own."""
    with st.container():
        st.header("The experiment", anchor=False)
        if found := awaited_findings(scene):
            source = literal(found.findings.experiment.origin.source)
            st.markdown(f"{source}: **{found.findings.headline}**")
            show_files(scene, found)
        st.header("The clusters", anchor=False)
