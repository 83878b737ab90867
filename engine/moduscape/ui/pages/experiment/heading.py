"""The sentence that the page opens on, and the table that it is about."""

import streamlit as st

from moduscape.ui.pages.experiment.waiting import awaited_findings
from moduscape.ui.state import changes
from moduscape.ui.state.example_tables import DEFAULT_TABLE, EXAMPLE_TABLES
from moduscape.ui.state.experiments import Tested
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.uploads import KeptFile
from moduscape.ui.widgets.controls import show_file
from moduscape.ui.widgets.text import literal, show_title


def show_heading(scene: Scene) -> Tested | None:
    """And the findings, once they are there."""
    with st.container(gap="xsmall"):
        title = st.container()
        _show_subject(scene)
        found = awaited_findings(scene)
    with title:
        show_title(found.findings.headline if found else "Which modules does it point to?")
    return found


def _show_subject(scene: Scene) -> None:
    chosen = scene.choices.experiment
    if isinstance(chosen.table, KeptFile):
        show_file("table", chosen.table, lambda: scene.tab.change(changes.with_table, None))
    elif chosen.table:
        st.markdown(":material/content_paste: **Your pasted list**")
    elif scene.run_with_experiment:
        source = scene.choices.data.source
        name = source.name if isinstance(source, KeptFile) else source
        st.markdown(f":material/draft: As saved in **{literal(name)}**")
    elif example := EXAMPLE_TABLES.get(chosen.example or DEFAULT_TABLE):
        st.markdown(
            f":orange-badge[Example] **{example.title}**: the proteins are real, and the numbers "
            "are made up. Drop your own table at the right."
        )
