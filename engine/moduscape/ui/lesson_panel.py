"""A lesson, one slide at a time. The desk keeps the `lesson` and its `step`."""

from typing import Any

import streamlit as st

from moduscape.core.context import Context
from moduscape.data.examples import EXAMPLES, load_example
from moduscape.runs.jobs import Task
from moduscape.studies.lessons import LESSONS, Lesson, compute_lesson, content_key
from moduscape.studies.lessons.slides import Slide, slides_of
from moduscape.ui.progress import awaited
from moduscape.ui.widgets import bound, page_file, show_title
from moduscape.ui.workspace import Workspace

LESSON = "lesson"


def show_lesson(workspace: Workspace) -> None:
    desk = workspace.desk
    key = desk["lesson"] if desk.get("lesson") in LESSONS else next(iter(LESSONS))
    show_title(LESSONS[key].question)
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        bound(
            st.segmented_control,
            "Lesson",
            key,
            lambda chosen: desk.update(lesson=chosen, step=0),
            # A new widget for each lesson gives up the focus, and with it the arrow keys.
            key=f"lesson-{key}",
            options=list(LESSONS),
            format_func=lambda key: LESSONS[key].title,
            required=True,
            label_visibility="collapsed",
        )
        st.space("stretch")
    task = Task(content_key(Context(), key), "quick", compute_lesson, (key,))
    if not (worked := awaited(workspace, LESSON, task, "Work out the lesson")):
        return
    slides, invitation = slides_of(key, worked)
    last, step = len(slides) - 1, desk.get("step")
    step = min(max(step, 0), last) if isinstance(step, int) else 0
    desk.update(lesson=key, step=step)
    with controls:
        if step == last:
            _offer_example(workspace, LESSONS[key])
        _show_buttons(desk, last)
    with st.container(key="slide"):
        st.header(f"{slides[step].title} :gray[· {step + 1} of {len(slides)}]", anchor=False)
        picture, words = st.columns([6, 5], gap="medium")
        with picture:
            _show_picture(slides[step])
        with words:
            _show_words(slides[step])
            if step == last:
                st.markdown(f"**Try it on real data.** {invitation.strip()}")


def _show_buttons(desk: dict[str, Any], last: int) -> None:
    def move(by: int) -> None:
        desk["step"] += by

    at_start, at_end = desk["step"] == 0, desk["step"] == last
    st.button("Reset", "lesson-reset", on_click=lambda: desk.update(step=0), disabled=at_start)
    st.button("Back", "lesson-back", on_click=move, args=(-1,), disabled=at_start, shortcut="Left")
    st.button(
        "Next",
        "lesson-next",
        on_click=move,
        args=(1,),
        disabled=at_end,
        shortcut="Right",
        type="primary",
    )


def _show_picture(slide: Slide) -> None:
    config = {"staticPlot": True}
    st.plotly_chart(
        slide.picture, key="chart-lesson", config=config, height="stretch", alt=slide.description
    )


def _show_words(slide: Slide) -> None:
    for number, piece in enumerate(slide.pieces):
        if piece.strip():
            (st.latex if number % 2 else st.markdown)(piece)


def _offer_example(workspace: Workspace, lesson: Lesson) -> None:
    label = f"Open {EXAMPLES[lesson.example].title}"
    about = "It takes the place of the data that are open now. Saved runs stay."
    if st.button(label, "lesson-try", help=about, type="primary"):
        workspace.load_dataset(load_example(lesson.example))
        workspace.method_name = lesson.method
        # The Tune page then opens on its sweep.
        workspace.desk.pop("tune", None)
        st.switch_page(page_file(lesson.page))
