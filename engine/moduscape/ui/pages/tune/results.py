"""A sweep's results, and opening one of its runs."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from moduscape.analysis.scores.effects import verdict
from moduscape.export.tables import table_bytes
from moduscape.plots.sweeps import sweep_figure
from moduscape.runs import store
from moduscape.studies.batch import Entry, score_columns, uses_labels, varied_columns
from moduscape.studies.saved_sweeps import SavedSweep, SweepPlan
from moduscape.studies.suggestions import is_at_the_defaults, label_free_scores, suggested_entry
from moduscape.ui.pages.cluster.scores import score_config, score_title
from moduscape.ui.pages.tune.progress import follow_sweep
from moduscape.ui.state.opening import reopened
from moduscape.ui.state.running import ask_for_run
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import button, segments, view_control
from moduscape.ui.widgets.displays import chart
from moduscape.ui.widgets.frame import page_file
from moduscape.ui.widgets.text import literal, show_caveats


def show_sweeps(scene: Scene) -> None:
    """The chosen one of the owner's, which is the newest at first."""
    sweeps = scene.visitor.sweeps
    titles = {
        summary.id: f"{summary.title} ({summary.created[:19].replace('T', ' ')} UTC)"
        for summary in sweeps.summaries()
        if not summary.is_experiment
    }
    if not titles:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = view_control(scene, st.selectbox, "Your sweeps", "sweep", options=titles)
        with st.popover("Delete", icon=":material/delete:"):
            button(
                "Delete this sweep for good",
                sweeps.delete,
                name,
                type="primary",
                key=f"delete-{name}",
            )
    if sweep := sweeps.open(name):
        follow_sweep(scene, sweep, partial(_draw, scene, sweep))


def _open_entry(scene: Scene, sweep: SavedSweep, number: int, *, tuned: bool) -> None:
    tab, request = scene.tab, sweep.batch.entries[number].request
    tab.change(reopened, sweep.summary.choices, request, tuned=tuned and bool(request.changed))
    if tab.scene and not store.is_saved(scene.visitor.owner, request.run_id):
        ask_for_run(tab.scene, tab.scene.request, sweep.batch.trials[number].seconds)
    st.switch_page(page_file("cluster"))


def _offer(entry: Entry, use: Callable[[], None]) -> None:
    if is_at_the_defaults(entry):
        st.markdown(
            "**Keep the defaults.** Where other settings lead on one of these scores, they lose "
            "on another, or the lead is slight."
        )
    else:
        st.markdown("**These settings** clearly beat the defaults on one score, and lose on none.")
    values = {name: "auto" if value is None else value for name, value in entry.columns.items()}
    chosen = ", ".join(f"{name} = {value}" for name, value in values.items())
    button(f"Use {literal(chosen)}", use, type="primary")


def _draw(scene: Scene, sweep: SavedSweep, table: pd.DataFrame) -> None:
    batch, settings, scores = sweep.batch, varied_columns(table), score_columns(table)
    suggesting = isinstance(sweep.plan, SweepPlan) and sweep.plan.suggests
    if suggesting:
        scores = label_free_scores(table) or ["coverage"]
    first = batch.entries[0]
    title = f"{first.request.method} on {literal(first.request.dataset.name)}"
    caption = "Click a point to open that run."
    if len(settings) > 1:
        caption = (
            f"Means over the seeds. Click a cell to open its run of seed {first.request.seed}."
        )
    with st.card(title, caption=caption, height="content"):
        score = segments(scene, "Score", "score", {name: score_title(name) for name in scores})
        open_entry = partial(_open_entry, scene, sweep, tuned=uses_labels(score))
        if table[score].notna().any():
            figure = sweep_figure(table, settings, score)
            chart(figure, "sweep", "The score by setting", lambda rows: open_entry(rows[0]))
        st.markdown(literal(verdict(table, settings, score)))
        show_caveats(first.request.caveats)
        if uses_labels(score):
            st.caption(
                f"Scored against {literal(first.knowledge.scored_against)}, so a run opened from "
                "here is marked as chosen with the labels."
            )
        if suggesting and not batch.remaining and batch.trials:
            best = suggested_entry(table, batch.entries)
            _offer(batch.entries[best], partial(open_entry, best))
    with st.expander("Every run", key="every-run"):
        columns = score_config(table)
        st.dataframe(table, hide_index=True, placeholder="", column_config=columns)
        content = partial(table_bytes, table, ".tsv")
        st.download_button("Download", content, "sweep.tsv", on_click="ignore")
