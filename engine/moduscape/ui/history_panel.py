"""This visitor's saved runs: a table to name, pin, reopen, delete and choose from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from moduscape.core.codec import digest
from moduscape.core.errors import InputError
from moduscape.core.words import counted
from moduscape.runs import store
from moduscape.runs.history import Summary
from moduscape.runs.run import Run
from moduscape.ui.score_panel import score_columns
from moduscape.ui.widgets import bound, page_file, problems_shown, table_height
from moduscape.ui.workspace import Workspace


def show_history(workspace: Workspace, summaries: list[Summary]) -> list[Summary]:
    """Returns the ticked runs: at first, the two newest of the current dataset."""
    ids = [summary.id for summary in summaries]
    current = [s.id for s in summaries if s.dataset_key == workspace.dataset.key]
    ticked = [ids.index(run) for run in workspace.view.get("ticked", current[:2]) if run in ids]
    # Rows are known by position, so another list is another table.
    key = f"history-{digest(ids)}"

    def tick() -> None:
        workspace.view["ticked"] = [ids[row] for row in st.session_state[key]["selection"]["rows"]]

    table = summary_table(summaries)
    table = table.drop(columns=[name for name in ("Name", "Settings") if not table[name].any()])
    st.dataframe(
        table,
        key=key,
        hide_index=True,
        height=table_height(len(table), 320),
        placeholder="",
        column_config=summary_columns(table),
        on_select=tick,
        selection_mode="multi-row",
        selection_default={"selection": {"rows": ticked}},
        alt="Your saved runs; tick several to compare them",
    )
    chosen = [summaries[row] for row in ticked]
    if chosen:
        _actions(workspace, chosen)
    return chosen


def summary_table(summaries: Sequence[Summary]) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "Method": summary.method,
            "Name": "📌 " * summary.pinned + summary.name,
            "Dataset": summary.dataset,
            "Settings": summary.settings_text
            + " (chosen with the labels)" * summary.tuned_with_labels,
            "seed": summary.seed,
            "clusters": summary.clusters,
            "coverage": summary.coverage,
            **summary.scores,
        }
        for summary in summaries
    )
    table["seconds"] = [summary.seconds for summary in summaries]
    return table.assign(When=pd.to_datetime([summary.created for summary in summaries]))


def summary_columns(table: pd.DataFrame) -> dict[str, Any]:
    when = st.column_config.DatetimeColumn(format="distance")
    return {**score_columns(table), "When": when}


def load_run(workspace: Workspace, summary: Summary) -> Run:
    run = store.saved_run(workspace.errands.owner, summary.id)
    if run is None:
        raise InputError(f"{summary.title} has been deleted.")
    return run


def _actions(workspace: Workspace, chosen: list[Summary]) -> None:
    owner, first = workspace.errands.owner, chosen[0]

    def for_each(action: Callable[[Summary], None]) -> None:
        with problems_shown():
            for summary in chosen:
                action(summary)
            st.rerun()

    with st.container(horizontal=True, vertical_alignment="center"):
        if len(chosen) == 1:
            bound(
                st.text_input,
                "Name",
                first.name,
                lambda name: store.mark_run(owner, first, name=name.strip()[:100]),
                key="run-name",
                placeholder="Name this run",
                label_visibility="collapsed",
                width=260,
            )
            if st.button("Open", icon=":material/open_in_new:"):
                with problems_shown():
                    workspace.open_run(load_run(workspace, first))
                    st.switch_page(page_file("cluster"))
        pin = not all(summary.pinned for summary in chosen)
        if st.button("Pin" if pin else "Unpin", icon=":material/keep:"):
            for_each(partial(store.mark_run, owner, pinned=pin))
        with st.popover("Delete", icon=":material/delete:"):
            if st.button(f"Delete {counted(len(chosen), 'run')} for good", type="primary"):
                for_each(lambda summary: store.delete_run(owner, summary.id))
