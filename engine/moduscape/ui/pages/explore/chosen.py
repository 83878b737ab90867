"""The chosen cluster or protein, close up."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from moduscape.analysis.findings import Findings
from moduscape.analysis.reasons import why_placed
from moduscape.core.evidence import MAX_Q
from moduscape.core.words import counted
from moduscape.data.datasets import subnetwork
from moduscape.data.edge_sources import edge_table
from moduscape.plots.enrichment import term_bars
from moduscape.ui.pages.explore.figures import show_among_partners, show_close_up
from moduscape.ui.state.scene import Result
from moduscape.ui.state.selection import Selection
from moduscape.ui.widgets.controls import button
from moduscape.ui.widgets.displays import chart, long_table, value_columns
from moduscape.ui.widgets.text import literal

_MOST_BUTTONS = 6
_SMALLEST_SHOWN_Q = 1e-10
_MARKS = (("new", "◆"), ("hit", "✓"))
_NEW = (
    "A new member shares no known complex with another member, and has none of the enriched "
    "terms that most of them have."
)
_MEMBER_COLUMNS: dict[str, Any] = {
    "symbol": "Name",
    "description": "Description",
    "class": "True class",
    "partners": st.column_config.NumberColumn("Partners", help="Inside this cluster."),
    "new": st.column_config.TextColumn("New", help=f"◆ {_NEW}"),
    "hit": st.column_config.TextColumn("Hit", help="✓ In your list, unlike a linker."),
    "node": "As written",
}


def show_chosen(result: Result) -> None:
    focus = result.focus
    with st.container(border=True):
        if focus.cluster is not None:
            _show_cluster(result, focus, focus.cluster)
        elif focus.node is not None:
            _show_unclustered(result, focus.node)
        else:
            st.info("There is no cluster here. Other settings on the Cluster page may find some.")


def _show_cluster(result: Result, focus: Selection, cluster: int) -> None:
    findings = result.findings
    row, members = findings.cluster_table.iloc[cluster], findings.members(cluster)
    st.header(literal(row["name"]), anchor=False)
    st.markdown(
        _badges(findings, cluster),
        help=findings.significance.meaning if findings.significance else None,
    )
    with st.container(gap="xsmall"):
        if findings.reference and "new" in members:
            new = members["symbol"][members["new"]].tolist()
            listed = (
                f" (ringed): {literal(', '.join(new[:6]))}{'…' * (len(new) > 6)}" if new else "."
            )
            st.caption(
                f"Matches the known *{literal(row['known_complex'])}* "
                f"(overlap {row['overlap']:.2f}), with {counted(len(new), 'new member')}{listed}",
                help=f"From {literal(findings.reference.title)}. {_NEW}",
            )
        _show_family(result, cluster)
        if focus.node is not None:
            _introduce(findings, focus.node)
            st.caption(literal(why_placed(findings, focus.node, cluster)))
            others = [
                other for other in Selection(node=focus.node).clusters(findings) if other != cluster
            ]
            sizes = findings.clustering.sizes
            _cluster_buttons(result, "Also in", {c: f"{sizes[c]} members" for c in others}, focus)
    if findings.dataset.adjacency is not None:
        show_close_up(result, cluster)
    if findings.enrichment:
        terms = findings.enrichment.of_cluster(cluster + 1, folded=True)
        if len(terms):
            bars = term_bars(terms, cluster, most=5, edits=findings.edits)
            chart(bars, "terms", "The cluster's most enriched terms")
        else:
            st.caption(f"No term is enriched at q ≤ {MAX_Q}.")
    _show_members(findings, members)
    if findings.dataset.edge_sources:
        with st.expander("Edges and their sources", key="edge-sources"):
            edges = edge_table(subnetwork(findings.dataset, members.index.to_numpy()))
            titles = {"source": "Protein", "target": "Partner", "weight": "Weight"}
            long_table(edges, 320, column_config=titles | {"sources": "Sources"})
    if focus.node is not None and findings.dataset.adjacency is not None:
        _show_partners(result, focus.node)


def _show_family(result: Result, cluster: int) -> None:
    parents, sizes = result.findings.clustering.parents, result.findings.clustering.sizes
    if (parent := int(parents[cluster])) >= 0:
        _cluster_buttons(result, "Inside", {parent: f"{sizes[parent]} members"}, Selection())


def _badges(findings: Findings, cluster: int) -> str:
    row = findings.cluster_table.iloc[cluster]
    numbered = f"Cluster {cluster + 1}"
    badges = [] if row["name"] == numbered else [f":gray-badge[{numbered}]"]
    badges.append(f":gray-badge[{counted(row['size'], 'member')}]")
    if "density" in row:
        badges.append(f":gray-badge[density {row['density']:.2f}]")
    if remark := findings.edit_remarks[cluster]:
        badges.append(f":blue-badge[Your edit: {remark}]")
    if cluster >= findings.original.clustering.count:
        return " ".join(badges)
    if "stability" in row:
        badges.append(f":gray-badge[stability {row['stability']:.0%}]")
    if "q" in row and findings.greys_by_q:
        of_a_list = findings.significance and findings.significance.tests_the_list
        beyond = "more hits than by" if of_a_list else "denser than"
        beyond = "stronger than" if findings.dataset.thinning and not of_a_list else beyond
        verdict = f"green-badge[{beyond}" if row["q"] <= MAX_Q else "orange-badge[could be"
        q = f"= {row['q']:.2g}" if row["q"] >= _SMALLEST_SHOWN_Q else f"< {_SMALLEST_SHOWN_Q:g}"
        badges.append(f":{verdict} chance, q {q}]")
    return " ".join(badges)


def _show_members(findings: Findings, members: pd.DataFrame) -> None:
    hidden = ["node"] if members["node"].equals(members["symbol"]) else []
    hidden += [] if members["description"].any() else ["description"]
    marks = {name: members[name].map({True: m, False: ""}) for name, m in _MARKS if name in members}
    long_table(
        members.assign(**marks).drop(columns=hidden),
        280,
        column_config=_MEMBER_COLUMNS | value_columns(findings.dataset.values),
        alt="The cluster's members",
    )


def _show_unclustered(result: Result, node: int) -> None:
    findings = result.findings
    st.header(f"{literal(findings.node_table['symbol'][node])} is in no cluster", anchor=False)
    _introduce(findings, node)
    st.markdown(literal(why_placed(findings, node)))
    if findings.dataset.adjacency is not None and len(findings.partners(node)):
        show_among_partners(result, node)
        _show_partners(result, node)


def _introduce(findings: Findings, node: int) -> None:
    about = findings.node_table.iloc[node]
    parts = (f"**{literal(about['symbol'])}**", literal(about["description"]))
    st.caption(": ".join(filter(None, parts)))


def _show_partners(result: Result, node: int) -> None:
    findings = result.findings
    partners, by_cluster = findings.partners(node), defaultdict(list)
    for number, symbol in zip(
        partners["cluster"].tolist(), partners["symbol"].tolist(), strict=True
    ):
        by_cluster[number].append(symbol)
    numbers = sorted(by_cluster, key=lambda number: (number == 0, -len(by_cluster[number]), number))
    names = ["In no cluster", *findings.names]
    rows = [(names[n], len(by_cluster[n]), ", ".join(by_cluster[n])) for n in numbers]
    st.subheader(
        f"Partners of {literal(findings.node_table['symbol'][node])}, by cluster", anchor=False
    )
    counts = {number - 1: str(len(by_cluster[number])) for number in numbers if number}
    _cluster_buttons(result, "Open", counts, Selection())
    long_table(pd.DataFrame(rows, columns=["Cluster", "Count", "Partners"]), 320)


def _cluster_buttons(result: Result, title: str, remarks: dict[int, str], keep: Selection) -> None:
    if not remarks:
        return
    names = result.findings.names
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(f"{title}:", width="content")
        for cluster in list(remarks)[:_MOST_BUTTONS]:
            button(
                f"{literal(names[cluster])} · {remarks[cluster]}",
                result.select,
                replace(keep, cluster=cluster),
                key=f"{title} {cluster}",
                size="small",
            )
