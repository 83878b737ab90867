"""The ways into a result: searching for a protein, and the overview."""

from dataclasses import replace

import streamlit as st

from moduscape.ui.pages.explore.figures import show_all_clusters
from moduscape.ui.state.scene import Result
from moduscape.ui.state.selection import Selection
from moduscape.ui.state.uploads import KeptFile
from moduscape.ui.widgets.controls import SEARCH_BOX, button, control, file_control, segments
from moduscape.ui.widgets.node_map import choose_colour, show_map
from moduscape.ui.widgets.text import literal

_MOST_OFFERS = 8
_OVERVIEWS = {"clusters": "Clusters", "map": "Map of all nodes"}


def show_search(result: Result) -> None:
    def search(query: str) -> None:
        result.tab.view(search=query)
        if found := _matches(result, query):
            result.select(found[0])

    query, genes = result.view.search, result.knowledge.genes
    wanted = "a protein by symbol, alias, accession or description" if genes else "a node"
    with st.container(horizontal=True, vertical_alignment="center"):
        control(
            st.text_input,
            "Search",
            query,
            search,
            key="search",
            placeholder=f"Find {wanted}, or a cluster by name",
            label_visibility="collapsed",
            icon=":material/search:",
            **SEARCH_BOX,
        )
        choose_colour(result, label_visibility="collapsed", width=260)
        _add_values(result)
    with st.container():
        if query.strip():
            _other_matches(result, query)


def _matches(result: Result, query: str) -> list[Selection]:
    """A gene's own name comes first, then clusters' names, then parts of genes' descriptions."""
    findings, genes, wanted = result.findings, result.knowledge.genes, query.strip().casefold()
    nodes = result.matching_nodes(query)
    is_a_name = (genes and genes.candidates(query.strip())) or (
        nodes and result.dataset.nodes[nodes[0]].casefold() == wanted
    )
    named = [c for c in findings.ranking.tolist() if wanted in findings.names[c].casefold()]
    named.sort(key=lambda cluster: findings.names[cluster].casefold() != wanted)
    clusters = [Selection(cluster=cluster) for cluster in named if wanted and not is_a_name]
    return [*clusters, *(Selection(node=node) for node in nodes)]


def _add_values(result: Result) -> None:
    data = result.choices.data

    def use(file: KeptFile | None) -> None:
        result.tab.try_data(replace(data, values=file), send=True, keep=False)

    with st.popover("Add your values", icon=":material/palette:"):
        st.caption("A fold change, say. It colours the proteins and ranks the clusters.")
        file_control("A table of names and numbers", "values_file", data.values, use)


def _other_matches(result: Result, query: str) -> None:
    genes, symbols = result.knowledge.genes, result.findings.node_table["symbol"]
    found = _matches(result, query)
    if not found:
        if genes and genes.is_official(query.strip()):
            st.warning(f"{literal(query)} is a known gene, but it is not in this network.")
            return
        near = genes.suggest(query) if genes else []
        hint = f" Did you mean {literal(' or '.join(near))}?" if near else ""
        st.warning(f"Nothing here is called {literal(query)}.{hint}")
    elif len(found) > 1:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption(f"{len(found):,} match:", width="content")
            for number, match in enumerate(found[:_MOST_OFFERS]):
                name = (
                    symbols[match.node]
                    if match.cluster is None
                    else result.findings.names[match.cluster]
                )
                button(literal(name), result.select, match, key=f"match-{number}", size="small")


def show_overview(result: Result) -> None:
    findings, focus, by_value = result.findings, result.focus, result.by_value
    if segments(result, "View", "overview", _OVERVIEWS) == "map":
        show_map(
            result,
            by_value=by_value,
            selection=focus,
            on_pick=lambda nodes: result.select(Selection.of_nodes(nodes)),
        )
        st.caption("Click a point, or take the lasso from the toolbar.")
    elif findings.clustering.count:
        show_all_clusters(result)
