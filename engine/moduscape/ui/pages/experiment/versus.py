"""Two comparisons set against each other."""

import streamlit as st

from moduscape.core.words import counted
from moduscape.ui.pages.experiment.module import open_module
from moduscape.ui.pages.experiment.overview import ARROWS, clickable_table
from moduscape.ui.state.experiments import Tested
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import view_control
from moduscape.ui.widgets.text import literal


def show_versus(scene: Scene, found: Tested) -> None:
    findings = found.findings
    names = findings.experiment.comparisons
    counts = dict(zip(names, findings.comparisons["findings"], strict=True))
    titles = {name: f"{name} · {counted(counts[name], 'finding')}" for name in names}
    # Those with most to show are the defaults.
    richest = sorted(names, key=lambda name: -counts[name])
    left, right = st.columns(2)
    with left:
        first = _choose(scene, "Compare", "comparison", titles, richest)
    with right:
        others = {name: title for name, title in titles.items() if name != first}
        second = _choose(scene, "With", "versus", others, richest)
    table = findings.versus(names.index(first), names.index(second))
    relations = {
        "shared": "Shared",
        "opposite": "Opposite",
        "first only": f"Only {first}",
        "second only": f"Only {second}",
    }
    with st.container(horizontal=True, gap="large"):
        for relation, title in relations.items():
            if relation != "opposite" or findings.readings.is_directed:
                st.metric(literal(title), (table["relation"] == relation).sum(), width="content")
    if table.empty:
        return

    def pick(row: int) -> None:
        chosen = table.iloc[row]
        side = second if chosen["relation"] == "second only" else first
        open_module(scene, int(chosen["cluster"]), side)

    shown, config = table[["name"]].copy(), st.column_config
    shown.insert(0, "relation", table["relation"].map(relations))
    columns = {"relation": config.TextColumn(""), "name": config.TextColumn("Module", width=280)}
    for side, name in (("first", first), ("second", second)):
        said = table[f"{side}_direction"].map(ARROWS) + "  " + table[f"{side}_genes"]
        shown[side], shown[f"{side}_q"] = said.str.strip(), table[f"{side}_q"]
        columns[side] = config.TextColumn(name, width=260)
        columns[f"{side}_q"] = config.NumberColumn("q", format="%.2g", width=70)
    look = {"column_config": columns, "alt": "The modules of both; click one to open it"}
    clickable_table(shown, "versus", (found.key, first, second), pick, 560, **look)
    st.caption("A module that only one finds may just miss the largest q in the other.")


def _choose(scene: Scene, label: str, name: str, titles: dict[str, str], order: list[str]) -> str:
    value = next(each for each in (getattr(scene.view, name), *order) if each in titles)
    chosen: str = view_control(scene, st.selectbox, label, name, value=value, options=titles)
    return chosen
