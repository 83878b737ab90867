"""What surrounds every page: the tab and its address, messages, and the owner's other work."""

import contextlib
import importlib
import secrets
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from types import ModuleType

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from moduscape.core.home import dashboard_file
from moduscape.runs.interruptions import interrupted, note_end
from moduscape.ui.server.access import VISITOR_COOKIE
from moduscape.ui.server.visitors import visitors
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tab import PAGE, Tab
from moduscape.ui.widgets.controls import button, problems_shown, this_tab
from moduscape.ui.widgets.jobs import await_task, show_draft, show_other_work, watched
from moduscape.ui.widgets.text import literal, show_problem

_HISTORY_SCRIPT = Path(__file__).with_name("history.js").read_text("utf-8")
# In a list that is emptied after the page: a spinner's copy of the context outlives it in a cycle.
_scene: ContextVar[list[Scene]] = ContextVar("scene")


def this_scene() -> Scene:
    return _scene.get()[0]


def page_file(name: str) -> Path:
    return dashboard_file("pages", f"{name}.py")


def go_to(name: str) -> None:
    """For a callback: the script run that follows it draws that page."""
    st.session_state.next_page = name


def show_page(name: str, draw: Callable[[], None]) -> None:
    tab = _open_tab()
    if (wanted := st.session_state.pop("next_page", name)) != name:
        st.switch_page(page_file(wanted))
    scene = tab.settle()
    watched.set(set())
    # One container in every state, so that what follows keeps its place and is not redrawn.
    with st.container(key="notices"):
        st.html(dashboard_file("assets", "style.css"))
        st.html(f"<script>{_HISTORY_SCRIPT}</script>", unsafe_allow_javascript=True)
        _write_address(tab, name)
        notices = st.container()
    with notices:
        show_problem(problem := tab.problems.get(PAGE))
        show_problem(tab.visitor.saver.problem)
        _show_interruptions(tab)
        if scene is None and tab.waiting:
            await_task(tab, tab.waiting, "Download what this view needs")
            if tab.visitor.work.stop(tab.waiting.key) is not None:
                # It has failed since the tab settled, and settling again brings back what worked.
                st.rerun()
        elif name != "data":
            show_draft(tab)
    if scene:
        with _drawing(scene), problems_shown():
            draw()
    with notices:
        # Only now is it known what the page has found wrong, and which jobs it shows itself.
        if tab.problems.get(PAGE) != problem:
            show_problem(tab.problems.get(PAGE))
        if name != "learn":
            show_other_work(tab)
    _write_address(tab, name)


@contextlib.contextmanager
def _drawing(scene: Scene) -> Iterator[None]:
    _scene.set(held := [scene])
    try:
        yield
    except AttributeError as error:
        # Plotly takes pandas from sys.modules, even while another thread is still importing it.
        if isinstance(module := error.obj, ModuleType) and hasattr(
            importlib.import_module(module.__name__), error.name or ""
        ):
            st.rerun()
        raise
    finally:
        held.clear()


def _open_tab() -> Tab:
    is_new = "tab" not in st.session_state
    link = st.query_params.to_dict()
    if is_new:
        cookie = st.context.cookies.get(VISITOR_COOKIE)
        # A browser that refuses cookies is a new visitor each time.
        owner = cookie if isinstance(cookie, str) and cookie else secrets.token_urlsafe(24)
        tab = Tab(visitors()[owner])
        tab.follow(link)
        st.session_state.tab = tab
    # With any other rerun, the address may lag behind the choices, and is not to be believed.
    elif link and (context := get_script_run_ctx()) and context.is_history_navigation:
        context.is_history_navigation = False
        this_tab().follow(link)
        # The answer to a click just before Back may have overwritten the address since.
        st.query_params.from_dict(link)
    return this_tab()


def _write_address(tab: Tab, page: str) -> None:
    if (link := tab.link(is_lesson=page == "learn")) != st.query_params.to_dict():
        st.query_params.from_dict(link)


def _show_interruptions(tab: Tab) -> None:
    for key, title in interrupted(tab.visitor.owner).items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                f"The server stopped during your work on **{literal(title)}**. "
                "What had finished is on the Compare and Tune pages."
            )
            button("Dismiss", partial(note_end, tab.visitor.owner, key), key=f"dismiss-{key}")
