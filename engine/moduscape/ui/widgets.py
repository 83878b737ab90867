"""Small pieces that every page uses."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.typing import UploadedFile

from moduscape.analysis.findings import value_column
from moduscape.core.errors import ModuscapeError
from moduscape.core.home import dashboard_file
from moduscape.data.files import Upload

_UNSET = object()
_MOST_ROWS_SENT = 5000


def literal(text: str) -> str:
    """Users' text for a Markdown slot, which would otherwise format it and fetch its images."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
    # Addresses, emoji codes and icon names are recognised after escapes are undone.
    return re.sub(r"(\\[:@]|\bwww)(?=\S)", "\\1\u2060", escaped, flags=re.IGNORECASE)


def show_title(title: str, subject: str = "") -> None:
    """Every page has one, so it brings the style sheet."""
    st.html(dashboard_file("assets", "style.css"))
    st.title(f"{title} :gray[· {literal(subject)}]" if subject else title, anchor=False)


def show_problem(message: str | None) -> None:
    if message:
        st.error(literal(message), icon=":material/error:")


@contextlib.contextmanager
def problems_shown() -> Iterator[None]:
    """Turns our own errors into one message, and lets the rest of the page go on."""
    try:
        yield
    except ModuscapeError as error:
        show_problem(str(error))


def bound(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    change: Callable[[Any], None],
    /,
    *,
    key: str,
    **options: Any,
) -> None:
    """A widget that shows a value kept elsewhere. A change that raises is undone and explained."""
    # Setting an equal value would interrupt a drag.
    if st.session_state.get(key, _UNSET) != value:
        st.session_state[key] = value
    elif not options.keys() & {"value", "index"}:
        # A rerun can discard the run that set it, and the browser then starts from the default.
        options |= _as_default(widget, value, list(options.get("options", ())))
    _reporting(widget, label, key, change, **options)


def _as_default(widget: Callable[..., Any], value: Any, choices: list[Any]) -> dict[str, Any]:
    if widget in (st.selectbox, st.radio):
        return {"index": choices.index(value)} if value in choices else {}
    return {
        "default" if widget in (st.segmented_control, st.pills, st.multiselect) else "value": value
    }


def uploader(label: str, key: str, change: Callable[[Upload | None], None], **options: Any) -> None:
    def report(file: UploadedFile | None) -> None:
        change(Upload(file.name, file.getvalue()) if file else None)

    _reporting(st.file_uploader, label, key, report, **options)


def _reporting(
    widget: Callable[..., Any], label: str, key: str, change: Callable[[Any], None], **options: Any
) -> None:
    def report() -> None:
        try:
            change(st.session_state[key])
        except ModuscapeError as error:
            st.session_state[f"{key} problem"] = str(error)

    widget(label, key=key, on_change=report, **options)
    show_problem(st.session_state.pop(f"{key} problem", None))


def remembered(
    widget: Callable[..., Any],
    label: str,
    view: dict[str, Any],
    key: str,
    default: Any,
    **options: Any,
) -> Any:
    """A widget whose value lives in `view`, and so outlasts a page change or a refresh."""
    value = view.get(key, default)
    if "options" in options and not isinstance(value, list) and value not in options["options"]:
        value = default
    bound(widget, label, value, lambda new: view.update({key: new}), key=key, **options)
    return value


def segments(
    label: str, view: dict[str, Any], key: str, options: Sequence[Any], **more: Any
) -> Any:
    """Buttons side by side, of which one is always chosen: at first, the first."""
    look = {"required": True, "label_visibility": "collapsed", "wrap": True, **more}
    return remembered(st.segmented_control, label, view, key, options[0], options=options, **look)


def chart(
    figure: go.Figure,
    key: str,
    description: str,
    on_pick: Callable[[list[int]], None] | None = None,
    *,
    lasso: bool = False,
) -> None:
    """`on_pick` gets the customdata of the points that were clicked or lassoed."""

    def report() -> None:
        points = st.session_state[f"chart-{key}"]["selection"]["points"]
        picked = [point["customdata"] for point in points if "customdata" in point]
        if on_pick and picked:
            on_pick(list(dict.fromkeys(map(int, picked))))

    config = {
        "displaylogo": False,
        "showSendToCloud": False,
        "toImageButtonOptions": {"format": "svg", "filename": key},
        "modeBarButtonsToRemove": ["autoScale2d", *([] if lasso else ["lasso2d", "select2d"])],
    }
    st.plotly_chart(
        figure,
        key=f"chart-{key}",
        config=config,
        alt=description,
        on_select=report if on_pick else "ignore",
        selection_mode=("points", "box", "lasso") if lasso else "points",
    )


def long_table(table: Any, most_height: int, **options: Any) -> None:
    """Of any length: the browser fetches a long one's rows as they scroll into view."""
    height, lazy = table_height(len(table), most_height), len(table) > _MOST_ROWS_SENT
    st.dataframe(table, hide_index=True, placeholder="", height=height, lazy=lazy, **options)


def table_height(rows: int, most: int) -> int:
    """In pixels: as high as its rows, or `most` with a scroll bar."""
    return min(38 + 35 * rows, most)


def value_columns(names: Iterable[str], prefix: str = "") -> dict[str, Any]:
    """The column configuration for the user's values."""
    column = st.column_config.NumberColumn
    return {value_column(name): column(prefix + name, format="%.3g") for name in names}


def page_file(name: str) -> Path:
    return dashboard_file("pages", f"{name}.py")
