"""A visitor's list of proteins: how much of it connects, and what became of each name."""

from typing import Any

import streamlit as st

from moduscape.analysis.fates import FATES, hit_fates
from moduscape.data.proteins.coverage import coverage
from moduscape.ui.widgets import long_table, page_file
from moduscape.ui.workspace import Workspace

_COLUMNS: dict[str, Any] = {
    "name": "Your name",
    "node": "Protein",
    "fate": "Fate",
    "clusters": "Clusters",
    "remark": st.column_config.TextColumn("Remark", width=320),
}


def show_coverage(workspace: Workspace) -> None:
    from moduscape.ui import protein_source

    found, desk = coverage(workspace.dataset), workspace.desk
    text = f"**{found.connected:,} of your {found.given:,} names** have a partner in this network."
    st.progress(found.connected / found.given, text)
    if found.is_low:
        st.warning("Under half of the list connects, so clusters will miss most of it. You can:")

        def add_linkers() -> None:
            desk["linkers"] = True
            protein_source.build(workspace, from_list=True)

        with st.container(horizontal=True):
            # This only fills in the form: names leave after the user has seen that they will.
            string = {"source": "Protein list", "base": protein_source.LIVE, "score": 0.4}
            st.button("Use STRING at 0.4", on_click=desk.update, args=(string,))
            has_list = desk.get("pasted") or desk.get("hit_table")
            if has_list and not desk.get("linkers") and desk.get("base") != protein_source.LIVE:
                st.button("Add linker proteins", on_click=add_linkers)
            if st.button("Enrich the whole list"):
                workspace.view["whole_list"] = True
                st.switch_page(page_file("enrichment"))
    show_fates(workspace)


def show_fates(workspace: Workspace) -> None:
    fates = hit_fates(workspace.dataset, workspace.run.clustering if workspace.run else None)
    if workspace.run:
        names = workspace.findings().names
        fates["clusters"] = [
            "; ".join(names[int(number) - 1] for number in numbers.split(", ") if number)
            for numbers in fates["clusters"]
        ]
    counts = fates["fate"].value_counts()
    summary = " · ".join(f"{counts[fate]:,} {fate}" for fate in FATES if fate in counts)
    with st.expander(f"Every name in your list: {summary}", icon=":material/checklist:"):
        # Names that need the visitor's attention come first.
        fates = fates.sort_values("node", key=lambda nodes: nodes != "", kind="stable")
        empty = [column for column in ("clusters", "remark") if not fates[column].any()]
        long_table(fates.drop(columns=empty), 400, column_config=_COLUMNS)
