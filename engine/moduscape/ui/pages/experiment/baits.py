"""Who pulls down what: a line for each bait, and the preys behind each of its findings."""

from pathlib import Path
from textwrap import shorten
from typing import Any

import pandas as pd
import streamlit as st

from moduscape.plots.style import DIRECTION_COLOURS
from moduscape.ui.pages.experiment.module import open_module
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import attempt

_CSS, _JS = (Path(__file__).with_name(f"baits.{part}").read_text("utf-8") for part in ("css", "js"))
_MOST_NAMED = 4


def show_baits(scene: Scene, table: pd.DataFrame, height: int) -> None:
    """`table` has the findings. A data frame would need a line for each, and twice the room."""
    baits: dict[str, list[dict[str, Any]]] = {}
    for row in table.to_dict("records"):
        baits.setdefault(row["comparison"], []).append(_button(row))

    def report() -> None:
        if picked := st.session_state["baits"].get("picked"):
            attempt(open_module, scene, *picked)

    listing = st.components.v2.component("bait_list", html="<dl></dl>", css=_CSS, js=_JS)
    data = {"baits": list(baits.items()), "height": height}
    listing(key="baits", data=data, on_picked_change=report)


def _button(finding: dict[Any, Any]) -> dict[str, Any]:
    """A few preys say more than a module's name, and many say less."""
    name, hits, direction = finding["name"], finding["hits"], finding["direction"]
    label = (
        finding["genes"]
        if hits <= _MOST_NAMED
        else f"{shorten(name, 44, placeholder='…')} · {hits}"
    )
    return {
        "cluster": finding["cluster"],
        "label": {"up": "▲ ", "down": "▼ "}.get(direction, "") + label,
        "about": f"{name}, q = {finding['q']:.2g}\n{hits} of {finding['size']}: {finding['genes']}",
        "colour": DIRECTION_COLOURS[direction],
    }
