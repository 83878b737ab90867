"""A run's downloads, each made when its button is clicked, and its methods paragraph."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from moduscape.analysis.findings import Findings
from moduscape.export.drawings import drawing_bytes
from moduscape.export.formats import PICTURE_EXTENSIONS, file_stem, run_bytes
from moduscape.export.methods_text import methods_paragraph
from moduscape.export.repeat import command_for, python_for, source_of
from moduscape.export.tables import table_bytes
from moduscape.runs.run import Run
from moduscape.runs.runfile import EXTENSION


def show_downloads(run: Run, findings: Findings, look: dict[str, Any]) -> None:
    """`look` is the overview's, for the files that hold it."""

    def offer(label: str, title: str, extension: str, *, main: bool = False) -> None:
        content = partial(run_bytes, run, findings, extension, **look)
        download(label, file_stem(run.dataset.name, title) + extension, content, main=main)

    left, middle, right = st.columns(3)
    about = "Clusters, members, terms, each hit's fate and the settings; or one page with figures."
    with left, download_card("To read and send", "description", about):
        offer("Excel workbook", "clusters", ".xlsx", main=True)
        offer("HTML report", "report", ".html", main=True)
    about = "Every node with its clusters, the clusters as gene sets, and every enriched term."
    with middle, download_card("Plain tables", "table_view", about):
        offer("TSV", "clusters", ".tsv")
        offer("CSV", "clusters", ".csv")
        offer("GMT", "clusters", ".gmt")
        if enrichment := findings.enrichment:
            name = file_stem(run.dataset.name, "terms") + ".tsv"
            download("Terms", name, partial(table_bytes, enrichment.table, ".tsv"))
    is_network = run.dataset.kind == "network"
    about = "The run file opens in Moduscape on any computer." + is_network * (
        " CX2 and GraphML are for Cytoscape."
    )
    with right, download_card("To carry on elsewhere", "move_item", about):
        offer("Run file", run.request.method, EXTENSION)
        if is_network:
            offer("CX2", "clusters", ".cx2")
            offer("GraphML", "clusters", ".graphml")


def show_methods(run: Run, findings: Findings) -> None:
    show_paragraph(methods_paragraph(run, findings), "What this run did", "methods")


def show_paragraph(text: str, subject: str, key: str) -> None:
    caption = f"{subject}, ready to paste into a paper."
    with st.card(
        "Methods paragraph", icon=":material/edit_note:", caption=caption, key=key,
        height="content",
    ):  # fmt: skip
        st.code(text, language=None, wrap_lines=True)


def show_repeat(run: Run) -> None:
    caption = "On the CPU these give the same clusters."
    if source_of(run).endswith(EXTENSION):
        caption += " They read the data from the run file, which the Export page has."
    with st.card("Repeat this run", icon=":material/terminal:", caption=caption, height="content"):
        st.code(command_for(run), "bash", wrap_lines=True)
        st.code(python_for(run), "python", wrap_lines=True)


@contextmanager
def download_card(title: str, icon: str, about: str) -> Iterator[None]:
    with st.card(title, icon=f":material/{icon}:"):
        st.caption(about)
        with st.container(horizontal=True, gap="xsmall"):
            yield


def offer_drawing(svg: str, stem: str) -> None:
    for extension in PICTURE_EXTENSIONS:
        content = partial(drawing_bytes, svg, extension)
        download(extension[1:].upper(), stem + extension, content, main=True)


def download(label: str, name: str, content: Callable[[], bytes], *, main: bool = False) -> None:
    st.download_button(
        label, content, name, on_click="ignore", icon=":material/download:" if main else None,
        type="primary" if main else "secondary",
    )  # fmt: skip
