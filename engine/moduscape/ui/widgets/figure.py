"""The network figure on a page: the SVG that is exported, with the script that reports use too."""

import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from moduscape.core.codec import digest
from moduscape.core.edits import Edit
from moduscape.plots.drawing.figure import Drawing
from moduscape.ui.state.editing import Editor
from moduscape.ui.widgets.controls import attempt
from moduscape.ui.widgets.editing import undo

_HTML = '<div class="viewer"></div>'
_VIEWER = Path(__file__).parents[2] / "export" / "templates" / "viewer"
_CSS, _JS = (
    "".join(stem.with_suffix(part).read_text("utf-8") for stem in (_VIEWER, Path(__file__)))
    for part in (".css", ".js")
)


@dataclass(frozen=True)
class Marks:
    """Positions of what is chosen. within: the clusters above it, for when it is not drawn."""

    clusters: Sequence[int] = ()
    node: int | None = None
    within: Sequence[int] = ()


_NO_MARKS = Marks()


@dataclass(frozen=True)
class Pick:
    """clusters: all that are now chosen, the clicked one last. part: the clicked one's id."""

    clusters: tuple[int, ...]
    node: int | None
    part: str
    is_folded: bool


def show_figure(
    key: str,
    drawn: Drawing,
    editor: Editor,
    marks: Marks = _NO_MARKS,
    pick: Callable[[Pick], None] = lambda _: None,
    *,
    height: int,
    scrolls: bool = False,
    on_paper: bool = False,
) -> None:
    """height: in pixels. A figure that would be unreadable at that height grows, or `scrolls`."""
    name, heard = f"figure-{key}", st.session_state.setdefault("heard_from_figures", {})
    # After a restart, a browser sends what it last sent, and a move must not be made twice.
    session = st.session_state.setdefault("figure_session", secrets.token_hex(8))
    # While this stays the same, so does the zoom, and late clicks still count.
    stamp, drawing = digest(session, editor.run.id, drawn.place), f"{hash(drawn.svg):x}"

    def hear() -> None:
        for event in st.session_state[name].get("events") or ():
            if event["number"] > heard.get(key, 0):
                heard[key] = event["number"]
                if event["stamp"] == stamp:
                    attempt(_act, event, pick, editor, drawn.place)

    # Streamlit sends a large element again only if it has changed, so the marks go apart.
    data = {"key": key, "svg": drawn.svg, "drawing": drawing, "stamp": stamp, "height": height}
    viewer = st.components.v2.component("network_figure", html=_HTML, css=_CSS, js=_JS)
    viewer(key=name, data=data | {"scrolls": scrolls, "on_paper": on_paper}, on_events_change=hear)
    before = heard.get(key)
    hear()
    if heard.get(key) != before:
        # A second click has cut short the script run that was to hear the first.
        st.rerun()
    news = {
        "clusters": [int(cluster) + 1 for cluster in marks.clusters],
        "within": [int(cluster) + 1 for cluster in marks.within],
        "node": marks.node,
        "heard": int(heard.get(key, 0)),
        "drawing": drawing,
    }
    script = f"(window.figureMarks ??= {{}})['{key}'] = {json.dumps(news)};"
    script += "dispatchEvent(new Event('figure-marks'))"
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _act(event: dict[str, Any], pick: Callable[[Pick], None], editor: Editor, place: str) -> None:
    match event["kind"]:
        case "pick":
            clusters = tuple(number - 1 for number in event["clusters"])
            pick(Pick(clusters, event["node"], event["part"], event["folded"]))
        case "move":
            right, down = (round(float(event[way]), 2) for way in ("right", "down"))
            editor.make(Edit("move", (), place + event["part"], right, down))
        case "undo":
            undo(editor)
