"""Every sensible method on the current data, beside chance."""

import pandas as pd
import streamlit as st

from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.methods.registry import all_methods, methods_for
from moduscape.runs import store
from moduscape.runs.history import Summary
from moduscape.runs.run import Request
from moduscape.ui.pages.compare.history import summary_columns, summary_table
from moduscape.ui.state.opening import saved_run
from moduscape.ui.state.running import ask_for_run
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import button, problems_shown
from moduscape.ui.widgets.jobs import watch
from moduscape.ui.widgets.text import literal, show_caveats_by_method


def show_leaderboard(scene: Scene, summaries: list[Summary]) -> None:
    methods = [m for m in methods_for(scene.dataset) if m.family != "Baselines"]
    seed, device = scene.request.seed, scene.choices.device
    requests = [Request.of(scene.dataset, m.name, seed=seed, device=device) for m in methods]
    ids = {request.run_id for request in requests}
    finished = [summary for summary in summaries if summary.id in ids]

    def run_all() -> None:
        for request in requests:
            if not store.is_saved(scene.visitor.owner, request.run_id):
                ask_for_run(scene, request)

    if len(finished) < len(requests):
        label = f"Run all {len(requests)} methods"
        button(label, run_all, icon=":material/play_arrow:", type="primary")
    for method, request in zip(methods, requests, strict=True):
        watch(scene.tab, request.key, title=method.title)
    scene.visitor.saver.flush()
    if len(finished) < len(ids & {summary.id for summary in store.history(scene.visitor.owner)}):
        # One has ended since the history was read.
        st.rerun()
    if finished:
        with problems_shown():
            _show_table(scene, finished)


def _show_table(scene: Scene, finished: list[Summary]) -> None:
    """Scored anew, since the reference may have been another when a run was saved."""
    scores = {summary.id: _scores(scene, summary) for summary in finished}
    finished = [s.model_copy(update={"scores": scores[s.id][0]}) for s in finished]
    finished.sort(key=lambda s: -next(iter(s.scores.values()), s.coverage))
    hidden = ["Name", "Dataset", "Settings", "seed", "Scored against", "Caveat", "When"]
    table, leader = summary_table(finished).drop(columns=hidden), finished[0]
    if leader.scores:
        chance = {"Method": f"chance ({leader.method}, shuffled)", **scores[leader.id][1]}
        table = pd.concat([table, pd.DataFrame([chance])])
    st.dataframe(table, hide_index=True, placeholder="", column_config=summary_columns(table))
    if leader.scores:
        st.caption(f"Scored against {literal(scene.knowledge.scored_against)}.")
    else:
        st.caption("These data have no classes and no known complexes to score against.")
    show_caveats_by_method(
        (s.method, all_methods()[s.method].caveats_for(scene.dataset)) for s in finished
    )


def _scores(scene: Scene, summary: Summary) -> list[dict[str, float]]:
    """The run's, then those of its clusters with the nodes shuffled."""

    def score() -> list[dict[str, float]]:
        membership = saved_run(scene.tab, summary).clustering.membership
        order = Context(summary.seed).random().permutation(scene.dataset.size)
        return [scene.knowledge.scores(Clustering(m)) for m in (membership, membership[:, order])]

    return scene.tab.computed(f"scores {summary.method}", (summary.id, scene.knowledge_key), score)
