"""Every sensible method on the current data, beside chance."""

import pandas as pd
import streamlit as st

from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.methods.registry import methods_for
from moduscape.runs import store
from moduscape.runs.history import Summary
from moduscape.runs.run import Request
from moduscape.ui.history_panel import load_run, summary_columns, summary_table
from moduscape.ui.progress import watch
from moduscape.ui.running import queue_run
from moduscape.ui.widgets import literal, problems_shown
from moduscape.ui.workspace import Workspace


def show_leaderboard(workspace: Workspace, summaries: list[Summary]) -> None:
    methods = [m for m in methods_for(workspace.dataset) if m.family != "Baselines"]
    requests = [Request.of(workspace.dataset, m.name, seed=workspace.seed) for m in methods]
    ids = {request.run_id for request in requests}
    finished = [summary for summary in summaries if summary.id in ids]

    def run_all() -> None:
        for request in requests:
            if not store.is_saved(workspace.errands.owner, request.run_id):
                queue_run(workspace, request, f"leaderboard {request.method}")

    if len(finished) < len(requests):
        label = f"Run all {len(requests)} methods"
        st.button(label, icon=":material/play_arrow:", on_click=run_all, type="primary")
    for method in methods:
        watch(workspace, f"leaderboard {method.name}", title=method.title)
    if finished:
        with problems_shown():
            _show_table(workspace, finished)


def _show_table(workspace: Workspace, finished: list[Summary]) -> None:
    finished = sorted(finished, key=lambda s: -next(iter(s.scores.values()), s.coverage))
    table = summary_table(finished).drop(columns=["Name", "Dataset", "Settings", "seed", "When"])
    leader = finished[0]
    if leader.scores:
        key = f"chance {leader.id}"
        if key not in workspace.view:
            membership = load_run(workspace, leader).clustering.membership
            order = Context(workspace.seed).random().permutation(workspace.dataset.size)
            workspace.view[key] = workspace.knowledge.scores(Clustering(membership[:, order]))
        chance = {"Method": f"chance ({leader.method}, shuffled)", **workspace.view[key]}
        table = pd.concat([table, pd.DataFrame([chance])])
    st.dataframe(table, hide_index=True, placeholder="", column_config=summary_columns(table))
    reference = workspace.knowledge.reference
    if not leader.scores:
        st.caption("These data have no classes and no known complexes to score against.")
    elif reference and not workspace.dataset.labels:
        st.caption(f"Scored against {literal(reference.title)}.")
