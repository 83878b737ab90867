"""Controls that hold no truth: each shows a value from the choices, and proposes another."""

import contextlib
import gc
import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from moduscape.core.errors import ModuscapeError
from moduscape.core.libraries import libraries_explained
from moduscape.data.files import Upload
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tab import PAGE, Tab
from moduscape.ui.state.uploads import KeptFile
from moduscape.ui.widgets.text import literal, show_problem

SEARCH_BOX: dict[str, Any] = {"type": "search", "max_chars": 200}


@dataclass
class Mount:
    """One life of a widget in the browser. `held` is what Streamlit last said that it holds."""

    name: str
    value: Any
    look: Any
    held: Any = ...
    token: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def key(self) -> str:
        return f"{self.name}--{self.token}"

    @property
    def is_current(self) -> bool:
        return st.session_state.mounts.get(self.name) is self


def mounted(name: str, value: Any, look: Any = None) -> Mount:
    """A value or options that change behind a widget's back make it a new widget.

    Whatever a browser still sends for the old one is then ignored, and not taken for a choice.
    """
    mounts: dict[str, Mount] = st.session_state.setdefault("mounts", {})
    if name not in mounts or (mounts[name].value, mounts[name].look) != (value, look):
        mounts[name] = Mount(name, value, look)
    return mounts[name]


def control(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    propose: Callable[[Any], None],
    /,
    *,
    key: str,
    options: Mapping[Any, str] | None = None,
    **look: Any,
) -> None:
    """`options` are titles by value. A proposal that raises is undone, and explained below."""
    mount = mounted(key, value, options and tuple(options.items()))

    def report() -> None:
        # After a script run that was cut short, Streamlit also reports widgets that nobody touched.
        if mount.is_current and st.session_state[mount.key] != mount.held:
            new = mount.held = st.session_state[mount.key]
            mount.value = tuple(new) if isinstance(new, list) else new
            attempt(propose, mount.value, place=key)

    held = widget(
        label, key=mount.key, on_change=report, **_showing(widget, value, options), **look
    )
    if mount.held is not ... and held != mount.held:
        # A second click can cut short the script run that was to report the first.
        report()
        st.rerun()
    mount.held = held
    show_problem(this_tab().problems.get(key))


def view_control(
    scene: Scene, widget: Callable[..., Any], label: str, name: str, /, **look: Any
) -> Any:
    """For a field of the view. Gives its value or, where that is not on offer, the first option."""
    value = look.pop("value", getattr(scene.view, name))
    if "options" in look and not isinstance(value, tuple) and value not in look["options"]:
        value = next(iter(look["options"]))
    control(widget, label, value, lambda new: scene.tab.view(**{name: new}), key=name, **look)
    return value


def segments(scene: Scene, label: str, name: str, options: Mapping[Any, str], **look: Any) -> Any:
    """Buttons side by side, of which one is always chosen."""
    look = {"required": True, "label_visibility": "collapsed", "wrap": True, **look}
    return view_control(scene, st.segmented_control, label, name, options=options, **look)


def optional_number(label: str, value: Any, propose: Callable[[Any], None], **look: Any) -> None:
    """Streamlit's number box can be emptied only if it starts empty, so this is a text box."""
    text = "" if value is None else f"{value:.12g}"
    control(st.text_input, label, text, lambda new: propose(new.strip() or None), **look)


def button(label: str, act: Callable[..., Any], /, *arguments: Any, **look: Any) -> None:
    st.button(label, on_click=lambda: attempt(act, *arguments), **look)


def uploader(label: str, key: str, receive: Callable[[Upload], None], **look: Any) -> None:
    """It empties itself, so that it never shows a file that the choices lack."""
    mount = mounted(key, None)

    def report() -> None:
        if mount.is_current and (file := st.session_state[mount.key]):
            mount.value = file.name
            attempt(receive, Upload(file.name, file.getvalue()), place=key)
            if context := get_script_run_ctx():
                # Streamlit would keep its copy in memory until the tab closes.
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
            # The collector counts objects and not bytes, so earlier files would wait long for it.
            gc.collect()

    if st.file_uploader(label, key=mount.key, on_change=report, **look):
        report()
        st.rerun()
    show_problem(this_tab().problems.get(key))


def file_control(
    label: str, key: str, file: KeptFile | None, propose: Callable[[KeptFile | None], None]
) -> None:
    uploads = this_tab().visitor.uploads
    uploader(label, key, lambda upload: propose(uploads.keep(upload)))
    if file:
        show_file(key, file, lambda: propose(None))


def show_file(key: str, file: KeptFile, remove: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f":material/draft: **{literal(file.name)}**", width="content")
        button("Remove", remove, key=f"remove-{key}", type="tertiary", size="small")


def attempt(act: Callable[..., Any], *arguments: Any, place: str = PAGE) -> None:
    """For callbacks, which run before there is a page to show an error on."""
    try:
        with libraries_explained():
            act(*arguments)
    except ModuscapeError as error:
        this_tab().problems[place] = str(error)


@contextlib.contextmanager
def problems_shown() -> Iterator[None]:
    """Turns our own errors into one message, and lets the rest of the page go on."""
    try:
        with libraries_explained():
            yield
    except ModuscapeError as error:
        show_problem(str(error))


def this_tab() -> Tab:
    tab: Tab = st.session_state.tab
    return tab


def _showing(widget: Any, value: Any, options: Mapping[Any, str] | None) -> dict[str, Any]:
    if options is None:
        return {"value": value}
    listed = {"options": list(options), "format_func": lambda v: options.get(v, str(v))}
    if widget in (st.selectbox, st.radio):
        return {**listed, "index": list(options).index(value) if value in options else None}
    if widget == st.select_slider:
        # Streamlit takes floats within 5e-9 for equal, and would show ε = 1e-12 as 0.
        return {**listed, "value": Fraction(value) if isinstance(value, float) else value}
    is_many = isinstance(value, tuple)
    return {**listed, "default": [v for v in value if v in options] if is_many else value}
