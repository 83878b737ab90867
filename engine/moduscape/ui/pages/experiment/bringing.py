"""The ways to bring an experiment. The first page shows them, so they load no reader."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from moduscape.data.files import Upload
from moduscape.runs.runfile import EXTENSION
from moduscape.ui.state import changes
from moduscape.ui.state.example_tables import DEFAULT_TABLE, EXAMPLE_TABLES
from moduscape.ui.state.opening import open_run_file
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tab import Tab
from moduscape.ui.state.uploads import KeptFile
from moduscape.ui.widgets.controls import button, control, uploader
from moduscape.ui.widgets.frame import go_to

_TABLES = "A table of baits and preys or of contrasts, or a list of hits"


def show_invitation(scene: Scene) -> None:
    with st.container(border=True, gap="xsmall", key="invitation"):
        st.subheader(":material/science: I have an experiment", anchor=False)
        label = f"{_TABLES}: see the modules that each one points to."
        uploader(label, "experiment_file", partial(_bring_file, scene.tab))
        with st.container(horizontal=True, gap="xsmall"):
            button("Try an invented example", _bring, scene.tab, None, DEFAULT_TABLE, size="small")
            if scene.has_experiment:
                button("Back to my experiment", go_to, "experiment", size="small")


def show_sources(scene: Scene) -> None:
    tab, table = scene.tab, scene.choices.experiment.table
    with st.container(gap="xsmall", key="sources"):
        uploader(
            _TABLES, "experiment_file", partial(_bring_file, tab), label_visibility="collapsed"
        )
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            with st.popover("Paste a list", size="small"):
                control(
                    st.text_area,
                    "Names of any kind, or cells from a spreadsheet",
                    table if isinstance(table, str) else "",
                    lambda text: _bring(tab, text if text.strip() else None),
                    key="experiment_text",
                    height=220,
                    width=360,
                )
                # A click takes the focus from the box, and that sends its text.
                st.button("Test the list", type="primary")
            for name, example in EXAMPLE_TABLES.items():
                button(example.title, _bring, tab, None, name, size="small", type="tertiary")


def point_to_experiment(scene: Scene, file: KeptFile, columns: Iterable[str]) -> None:
    """For a file that was given as a network, but has baits or a test's results."""
    from moduscape.data.parsing.titles import Idea, read_title

    titles = [read_title(column) for column in columns]
    if not any(title.has(Idea.BAIT | Idea.RATIO | Idea.P) for title in titles):
        return

    def move() -> None:
        scene.tab.change(changes.without_file)
        _bring(scene.tab, file)

    st.info(
        "This looks like an experiment's table. The Experiment page tests each bait or contrast "
        "against the modules of a whole network.",
        icon=":material/science:",
    )
    button("Open it as an experiment", move, type="primary", icon=":material/arrow_forward:")


def _bring_file(tab: Tab, file: Upload) -> None:
    if file.name.lower().endswith(EXTENSION):
        open_run_file(tab, file)
        if tab.scene and tab.scene.run_with_experiment:
            go_to("experiment")
        else:
            go_to("explore")
    else:
        _bring(tab, tab.visitor.uploads.keep(file))


def _bring(tab: Tab, table: str | KeptFile | None, example: str | None = None) -> None:
    from moduscape.ui.state.experiments import bring_table

    bring_table(tab, table, example)
    go_to("experiment")
