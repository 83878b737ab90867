"""Clusters by name: in tables, and in a list to choose from."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from moduscape.analysis.families import Row, tree_rows
from moduscape.analysis.findings import Findings, value_column
from moduscape.core.arrays import Array
from moduscape.core.words import counted
from moduscape.plots.style import GREY, cluster_colour, coloured_clusters
from moduscape.ui.pages.cluster.headline import Q_HELP
from moduscape.ui.state.scene import Result
from moduscape.ui.state.selection import NOTHING, Selection
from moduscape.ui.widgets.controls import attempt, button, control, mounted, segments
from moduscape.ui.widgets.displays import table_height, value_columns
from moduscape.ui.widgets.frame import page_file

_LEADING = 13
# More would be megabytes at every click. The search finds the others.
_MOST_LISTED = 5000
_ROWS_ABOVE = 3
_LISTINGS = {"families": "Families", "all": "Flat list"}
_INDENT = "\N{EM SPACE}"
# Streamlit cannot scroll a table, which appears some time after this script.
_SCROLL = """async (key, share) => {
  for (let tries = 200; share && tries--; await new Promise((wake) => setTimeout(wake, 50))) {
    const table = document.querySelector(`.st-key-${key} .dvn-scroller`);
    if (table && table.scrollHeight > table.clientHeight)
      return (table.scrollTop = share * table.scrollHeight);
  }
}"""
_DISC = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'>"
    "<circle cx='10' cy='10' r='6' fill='{}' stroke='{}'/></svg>"
)


def await_names(findings: Findings, *, with_table: bool = True) -> None:
    """Work out the findings' slow parts behind a spinner."""
    with st.spinner("Naming the clusters", show_time=True):
        _ = findings.ranking, findings.node_table, with_table and findings.cluster_table


def choose_cluster(result: Result) -> int:
    """For a result that has clusters. The choice holds on every page."""
    findings, chosen = result.findings, result.focus.cluster
    cluster = int(findings.ranking[0]) if chosen is None else chosen
    control(
        st.selectbox,
        "Cluster",
        cluster,
        lambda new: result.select(Selection(cluster=new)),
        key="cluster",
        options=_titles(findings, [cluster]),
    )
    return cluster


def choose_clusters(result: Result) -> list[int]:
    """As `choose_cluster`, for one or more."""
    chosen = result.chosen_clusters or [int(result.findings.ranking[0])]

    def choose(new: tuple[int, ...]) -> None:
        result.select(Selection(new[-1] if new else None), together=new)

    titles = _titles(result.findings, chosen)
    look: dict[str, Any] = {"options": titles, "select_all": False}
    control(st.multiselect, "Clusters", tuple(chosen), choose, key="together", **look)
    return chosen


def _titles(findings: Findings, chosen: list[int]) -> dict[int, str]:
    sizes = findings.clustering.sizes

    def title(position: int) -> str:
        doubt = "" if findings.significant[position] else ", could be chance"
        return f"{findings.names[position]} · {sizes[position]:,} members{doubt}"

    return {c: title(c) for c in [*findings.ranking[:_MOST_LISTED].tolist(), *chosen]}


def show_leading_clusters(findings: Findings) -> None:
    with st.card("The largest clusters", caption="Explore has them all, with their members."):
        top_level = findings.ranking[findings.shown_under[findings.ranking] < 0]
        table = _with_discs(findings, top_level[:_LEADING], None)
        shown = [column for column in ("disc", "name", "size", "density") if column in table]
        st.dataframe(table[shown], hide_index=True, column_config=_columns(), height="content")
        st.page_link(page_file("explore"), label="Explore them", icon=":material/arrow_forward:")


def show_cluster_table(result: Result) -> None:
    findings, focus, by_value = result.findings, result.focus, result.by_value
    clusters = np.array(Selection(region=focus.region).clusters(findings), int)
    if by_value and not focus.region:
        means = findings.cluster_table[value_column(by_value)].to_numpy()[clusters]
        clusters = clusters[np.lexsort((-means, ~findings.significant[clusters]))]
    if focus.region:
        with st.container(horizontal=True, vertical_alignment="center"):
            touched = f"{counted(len(focus.region), 'node')} in {counted(len(clusters), 'cluster')}"
            st.markdown(f"The lasso holds {touched}.", width="stretch")
            button("Show all", result.select, NOTHING, size="small")
    tree = None
    if not focus.region and (findings.shown_under >= 0).any() and _wants_families(result):
        tree = {
            row.cluster: row for row in tree_rows(findings.shown_under, clusters, result.opened)
        }
        clusters = np.array(list(tree))
    count, clusters = len(clusters), _listed(clusters, focus.cluster)

    mount = mounted("clusters", focus.cluster, clusters.tobytes())

    def pick() -> None:
        picked = st.session_state[mount.key]["selection"]
        if not mount.is_current:
            return
        for row, column in [*((row, "") for row in picked["rows"]), *picked["cells"]]:
            cluster = int(clusters[row])
            if tree and column == "family" and tree[cluster].inside:
                attempt(result.toggle, cluster)
            # The table also reports the row that we marked.
            elif cluster != focus.cluster:
                mount.value = cluster
                # What is open stays so, or the rows would move under the pointer.
                chosen = replace(focus, cluster=cluster, node=None)
                attempt(result.select, chosen, result.opened if tree else None)

    table = _with_discs(findings, clusters, focus.cluster)
    first = ["disc", "name", "size", *([value_column(by_value)] if by_value else [])]
    if tree:
        table = _as_tree(table, [tree[cluster] for cluster in clusters.tolist()], result.opened)
        first.insert(0, "family")
    if table["parent"].isna().all():
        table = table.drop(columns="parent")
    last = [column for column in ("q", "cluster", "parent") if column in table]
    rows = np.flatnonzero(clusters == focus.cluster).tolist()
    if st.session_state.get(mount.key, {}).get("selection", {}).get("rows") != rows:
        st.session_state[mount.key] = {"selection": {"rows": rows, "cells": []}}
    st.dataframe(
        table,
        key=mount.key,
        hide_index=True,
        height=table_height(len(table), 480),
        placeholder="",
        column_config=_columns() | value_columns(result.dataset.values, "Mean "),
        column_order=[*first, *table.columns.drop([*first, *last]), *last],
        on_select=pick,
        selection_mode=["single-row", "single-cell"],
        alt="Every cluster; click one to open it",
    )
    if mount.held is ...:
        # Once in the table's life: after a click in it, it stays where it is.
        mount.held = max(rows[0] - _ROWS_ABOVE, 0) if rows else 0
    scroll = f"({_SCROLL})('{mount.key}', {mount.held / (len(table) + 1)})"
    st.html(f"<script>{scroll}</script>", unsafe_allow_javascript=True)
    if len(clusters) < count:
        st.caption(f"The first {_MOST_LISTED:,} of {count:,} clusters. Export has them all.")


def _wants_families(result: Result) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        is_tree = segments(result, "Listing", "listing", _LISTINGS) == "families"
        hint = "Click + for the clusters inside one." if is_tree else "Click a heading to sort."
        st.caption(hint, width="stretch")
    return bool(is_tree)


def _as_tree(table: pd.DataFrame, rows: list[Row], opened: Collection[int]) -> pd.DataFrame:
    def arrow(row: Row) -> str:
        return f"{'−' if row.cluster in opened else '+'} {row.inside:,}" if row.inside else ""

    indents = [_INDENT * row.depth + "└ " if row.depth else "" for row in rows]
    return table.assign(family=list(map(arrow, rows)), name=indents + table["name"])


def _listed(clusters: Array, chosen: int | None) -> Array:
    listed: Array = clusters[(np.arange(len(clusters)) < _MOST_LISTED) | (clusters == chosen)]
    return listed


def _with_discs(findings: Findings, clusters: Array, chosen: int | None) -> pd.DataFrame:
    """Each cluster in its colour. A hollow disc marks one that could be chance."""
    coloured = {*coloured_clusters(findings.significant).tolist(), chosen}

    def disc(cluster: int) -> str:
        colour = cluster_colour(cluster) if cluster in coloured else GREY
        colour = findings.edits.colours.get(cluster, colour).replace("#", "%23")
        return _DISC.format(colour if findings.significant[cluster] else "none", colour)

    discs = pd.Categorical(list(map(disc, clusters.tolist())))
    return findings.cluster_table.iloc[clusters].assign(disc=discs)


def _columns() -> dict[str, Any]:
    config = st.column_config
    return {
        "disc": config.ImageColumn("", width=34, pinned=True, help="Hollow: could be chance."),
        "family": config.TextColumn("", width=52, pinned=True, help="The clusters inside it."),
        "name": config.TextColumn("Name", width=270),
        "size": config.NumberColumn("Size"),
        "density": config.NumberColumn("Density", format="%.2f", help="Its share of linked pairs."),
        "q": config.NumberColumn("q", format="%.2g", help=Q_HELP),
        "stability": config.NumberColumn("Stability", format="percent"),
        "known_complex": config.TextColumn("Known complex", help="The closest one that matches."),
        "overlap": config.NumberColumn("Overlap", format="%.2f", help="1 is a perfect match."),
        "edited": config.TextColumn("Your edit"),
        "cluster": config.NumberColumn("No."),
        "parent": config.NumberColumn(
            "Inside no.", help="The smallest that holds all its members."
        ),
    }
