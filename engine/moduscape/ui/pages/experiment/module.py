"""One finding's module, close up."""

import secrets
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.readings import P
from moduscape.core.words import counted
from moduscape.plots.enrichment import power_of_ten, term_bars
from moduscape.plots.experiment import (
    MOST_ROWS,
    is_probability,
    member_heat,
    title_of,
    volcano,
)
from moduscape.ui.pages.experiment.figure import show_module_figure
from moduscape.ui.state.experiments import Tested, terms_of
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import control, view_control
from moduscape.ui.widgets.displays import chart, long_table
from moduscape.ui.widgets.text import literal

_MOST_LISTED, _MOST_NAMED = 2000, 30
_BADGES = {"up": ":red-badge[▲ up] ", "down": ":blue-badge[▼ down] ", "": ""}
_SCROLL = "document.querySelector('.st-key-module')?.scrollIntoView({behavior: 'smooth'})"


def open_module(scene: Scene, cluster: int, comparison: str) -> None:
    scene.tab.view(findings="modules", module=cluster, comparison=comparison, modules_together=())
    st.session_state.scrolls_to_module = True


def show_module(scene: Scene, found: Tested) -> int:
    """Gives its position."""
    findings = found.findings
    row = _chosen(scene, findings)
    cluster = int(row["cluster"]) - 1
    comparison = findings.experiment.comparisons.index(row["comparison"])
    members = findings.members(cluster, comparison)
    with st.container(border=True, key="module"):
        left, right = st.columns([3, 2], vertical_alignment="center")
        left.header(literal(row["name"]), anchor=False)
        with right:
            _choose(scene, findings, row)
        st.markdown(_in_words(findings, row, len(members)))
        panels = [_show_values]
        if findings.readings.ratios is not None and P in findings.readings.numbers:
            panels.append(_show_volcano)
        first, *columns = st.columns(1 + len(panels))
        with first:
            st.subheader("Members", anchor=False)
            show_module_figure(scene, found, cluster, comparison)
        for column, show in zip(columns, panels, strict=True):
            with column:
                show(scene, findings, members, comparison)
        left, right = st.columns(2)
        with right:
            _show_folded(findings, row)
            _show_members(findings, members)
        with left:
            _show_terms(scene, findings, cluster)
    # A script runs when its text changes.
    is_asked = st.session_state.pop("scrolls_to_module", False)
    script = f"{_SCROLL} // {secrets.token_hex(4)}" if is_asked else ""
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    return cluster


def number_columns(findings: ExperimentFindings) -> dict[str, Any]:
    return {
        name: st.column_config.NumberColumn(title_of(findings, name), format="%.3g")
        for name in findings.readings.numbers
    }


def _chosen(scene: Scene, findings: ExperimentFindings) -> pd.Series[Any]:
    """Where the choice is no finding, or no longer one, the nearest and best stands in."""
    rows, view = findings.significant, scene.view
    is_module, is_comparison = rows["cluster"] == view.module, rows["comparison"] == view.comparison
    order = np.lexsort((rows["neg_log10_q"], rows["folded_under"] == 0, is_comparison, is_module))
    return rows.iloc[order[-1]]


def _choose(scene: Scene, findings: ExperimentFindings, row: pd.Series[Any]) -> None:
    rows, chosen = findings.table.head(_MOST_LISTED), (int(row["cluster"]), row["comparison"])
    listed = [*zip(rows["cluster"].tolist(), rows["comparison"], strict=True), chosen]
    control(
        st.selectbox,
        "Finding",
        chosen,
        lambda new: scene.tab.view(module=new[0], comparison=new[1]),
        key="finding",
        options={each: f"{each[1]} → {findings.names[each[0] - 1]}" for each in listed},
        label_visibility="collapsed",
    )


def _in_words(findings: ExperimentFindings, row: pd.Series[Any], size: int) -> str:
    genes = row["genes"].split(", ")
    named = ", ".join(genes[:_MOST_NAMED]) + "…" * (len(genes) > _MOST_NAMED)
    is_ranked = findings.experiment.test == "ranks"
    claim = f"go {row['direction']}" if is_ranked else "are hits"
    which = "tested " * bool(row["size"] < size)
    return (
        f"**{literal(row['comparison'])}**: {row['hits']} of {row['size']} {which}members {claim}: "
        f"**{literal(named)}**  \n{_BADGES[row['direction']]}"
        f":green-badge[q = {power_of_ten(row['neg_log10_q'])}] "
        f":gray-badge[Module {row['cluster']}] :gray-badge[{counted(size, 'member')}]"
    )


def _show_values(
    scene: Scene, findings: ExperimentFindings, members: pd.DataFrame, comparison: int
) -> None:
    names = sorted(findings.readings.numbers, key=lambda name: is_probability(findings, name))
    titles = {name: title_of(findings, name) for name in names} | {"": "Hits"}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Values", anchor=False, width="stretch")
        look = {"options": titles, "label_visibility": "collapsed", "width": 170}
        name = view_control(scene, st.selectbox, "Value", "heat", **look)
    figure, count = member_heat(findings, members, comparison, name)
    chart(figure, "values", "Each member's values in each comparison")
    more = f" The first {MOST_ROWS} of {count:,} members." * (count > MOST_ROWS)
    st.caption(f"A dot marks a hit; an empty cell has no value.{more}")


def _show_volcano(
    scene: Scene, findings: ExperimentFindings, members: pd.DataFrame, comparison: int
) -> None:
    st.subheader("Among all proteins", anchor=False)
    chart(volcano(findings, members, comparison), "volcano", "The members in a volcano plot")


def _show_terms(scene: Scene, findings: ExperimentFindings, cluster: int) -> None:
    st.subheader("What it does", anchor=False)
    if (enrichment := terms_of(scene.tab, findings, cluster)) is None:
        st.caption("There are no annotations for this network. The Enrichment page adds some.")
        return
    if len(terms := enrichment.of_cluster(cluster + 1, folded=True)):
        bars = term_bars(terms, cluster, most=6, edits=findings.modules.edits)
        chart(bars, "terms", "The module's most enriched terms")
    else:
        st.markdown("No term is enriched in it.")
    caption = enrichment.caption
    if findings.knowledge.background == findings.readings.background:
        caption = f"Against {enrichment.background_size:,} measured proteins. {enrichment.release}."
    st.caption(literal(caption))


def _show_folded(findings: ExperimentFindings, row: pd.Series[Any]) -> None:
    if row["folded_under"]:
        better = literal(findings.names[row["folded_under"] - 1])
        st.markdown(f"This repeats a better finding, and is folded under **{better}**.")
    rows = findings.folded
    is_own = rows["comparison"] == row["comparison"]
    if len(rows := rows[is_own & (rows["folded_under"] == row["cluster"])]):
        st.subheader("Folded under it", anchor=False)
        st.caption("These modules are significant too, by much the same hits.")
        titles = {"name": "Module", "hits": "Hits", "size": "Of", "genes": "Proteins"}
        config = titles | {"q": st.column_config.NumberColumn(format="%.2g")}
        long_table(rows[["name", "hits", "size", "q", "genes"]], 215, column_config=config)


def _show_members(findings: ExperimentFindings, members: pd.DataFrame) -> None:
    st.subheader("Every member", anchor=False)
    numbers = members.columns.drop(["symbol", "description", "state"])
    titles = {"symbol": "Name", "state": "State", "description": "Description"}
    table, config = members[["symbol", "state", "description", *numbers]], number_columns(findings)
    long_table(table, 280, column_config=titles | config, alt="The module's members")
