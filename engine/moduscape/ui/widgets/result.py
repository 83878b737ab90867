"""The result that pages wait for, and what stands in its place until then."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from moduscape.core.details import Curves, NodeMap, Trajectory
from moduscape.plots.maps import sketch
from moduscape.runs.jobs import Job
from moduscape.studies.attachments import naming_note, words_of
from moduscape.ui.state import changes
from moduscape.ui.state.running import ask_for_run, result_of
from moduscape.ui.state.scene import Result, Scene
from moduscape.ui.widgets.controls import button
from moduscape.ui.widgets.displays import chart
from moduscape.ui.widgets.jobs import is_under_way
from moduscape.ui.widgets.text import literal, show_caveats

# The page before stays in view for this long, which spares a quick run its progress bar.
_BRIEF_SECONDS, _STEP_SECONDS = 1.0, 0.02


def awaited_result(scene: Scene) -> Result | None:
    result = result_of(scene) or _after_a_moment(scene)
    # One element in every state, so that what follows keeps its place and is not redrawn.
    if result:
        # Unlike a container, this drops the last progress bar before a slow page has ended.
        _say_whose_names(st.empty(), result)
        return result
    with st.container():
        if not is_under_way(scene.tab, scene.request.key, partial(_draw_live, scene)):
            _offer_run(scene)
    return None


def _say_whose_names(place: DeltaGenerator, result: Result) -> None:
    note, is_renamed = naming_note(result.run, result.findings), result.choices.knowledge.renamed
    stored = result.stored_run and words_of(result.stored_run)
    if not note and not (is_renamed and stored):
        return
    rename = partial(result.tab.change, changes.with_knowledge, renamed=not is_renamed)
    look: dict[str, Any] = {"key": "rename", "size": "small"}
    with place.container(horizontal=True, vertical_alignment="center"):
        note = note or "The names and terms come from today's annotations."
        st.caption(f":material/history: {literal(note)}", width="stretch")
        if is_renamed and stored:
            button("Back to the saved names", rename, **look)
        elif result.findings.stored_words and not is_renamed:
            button("Rename by today's annotations", rename, **look)


def _after_a_moment(scene: Scene) -> Result | None:
    deadline, work = time.monotonic() + _BRIEF_SECONDS, scene.visitor.work
    while (job := work.job(scene.request.key)) and job.task.lane == "quick":
        if time.monotonic() > deadline or scene.visitor.shared.recent.get(job.task.key):
            break
        time.sleep(_STEP_SECONDS)
    return result_of(scene)


def _offer_run(scene: Scene) -> None:
    method, last = scene.method, scene.tab.held("last result")
    watching = " You can watch it learn here." * method.trains
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"{method.title} has not run with these settings yet.{watching}", width="stretch"
        )
        if (
            last
            and last.data == scene.choices.data
            and changes.work_of(last) != changes.work_of(scene.choices)
        ):
            button(
                "Back to the last result",
                partial(
                    scene.tab.change,
                    replace,
                    method=last.method,
                    settings=last.settings,
                    seed=last.seed,
                    device=last.device,
                ),
                key="last-result",
            )
        button(
            "Train" if method.trains else "Run",
            ask_for_run,
            scene,
            scene.request,
            type="primary",
            icon=":material/play_arrow:",
            key="start-run",
        )
    show_caveats(scene.request.caveats)


def _draw_live(scene: Scene, job: Job[Any]) -> None:
    from moduscape.ui.pages.cluster.training import show_training

    if curves := job.detail(Curves):
        show_training(curves, job.detail(Trajectory), scene.dataset.labels, finished=False)
    elif node_map := job.detail(NodeMap):
        description = "The map that the method works on, as it sharpens"
        chart(sketch(node_map.positions, height=480), "draft", description)
    else:
        st.skeleton(height=420)
