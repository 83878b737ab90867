"""The ways into a result: searching for a protein, and the overview."""

from dataclasses import replace

import streamlit as st

from moduscape.core.words import counted
from moduscape.data.files import Upload
from moduscape.data.proteins.values import attach_values
from moduscape.plots.overview import overview
from moduscape.ui.map_panel import show_map
from moduscape.ui.search import matching_nodes
from moduscape.ui.selection import NOTHING, Selection
from moduscape.ui.widgets import chart, literal, remembered, segments, uploader
from moduscape.ui.workspace import Workspace

_MOST_OFFERS = 8
_DISCS, _MAP = "Clusters", "Map of all nodes"


def show_search(workspace: Workspace) -> str | None:
    """Returns the value that colours the nodes, if the user chose one."""
    dataset, genes = workspace.dataset, workspace.knowledge.genes

    def search() -> None:
        found = matching_nodes(workspace, st.session_state.search)
        workspace.select(Selection(node=found[0]) if found else NOTHING)

    by_value: str | None = None
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = (
            "Find a protein by symbol, alias, accession or description" if genes else "Find a node"
        )
        query = st.text_input(
            "Search",
            key="search",
            type="search",
            placeholder=hint,
            on_change=search,
            label_visibility="collapsed",
            icon=":material/search:",
        )
        if dataset.values:
            by_value = remembered(
                st.selectbox,
                "Colour by",
                workspace.view,
                "by_value",
                "",
                options=["", *dataset.values],
                label_visibility="collapsed",
                width=260,
                format_func=lambda name: f"Colour by {name or 'cluster'}",
            )
        _add_values(workspace)
    with st.container():
        if query.strip():
            _other_matches(workspace, query)
    return by_value or None


def _add_values(workspace: Workspace) -> None:
    def use_file(file: Upload | None) -> None:
        if file:
            before = workspace.dataset.values
            workspace.use_dataset(attach_values(workspace.dataset, file))
            workspace.recipe = replace(workspace.recipe, values=file)
            added = [n for n, v in workspace.dataset.values.items() if v is not before.get(n)]
            workspace.view["by_value"] = added[0]

    with st.popover("Add your values", icon=":material/palette:"):
        st.caption("A fold change, say. It colours the proteins and ranks the clusters.")
        uploader("A table of names and numbers", "values_file", use_file)


def _other_matches(workspace: Workspace, query: str) -> None:
    genes, symbols = workspace.knowledge.genes, workspace.findings().node_table["symbol"]
    found = matching_nodes(workspace, query)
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
            for node in found[:_MOST_OFFERS]:
                st.button(
                    literal(symbols[node]),
                    key=f"match {node}",
                    size="small",
                    on_click=workspace.select,
                    args=(Selection(node=node),),
                )


def show_overview(workspace: Workspace, by_value: str | None) -> None:
    findings, focus = workspace.findings(), workspace.focus
    with st.container(border=True):
        if segments("View", workspace.view, "overview", [_DISCS, _MAP]) == _MAP:
            show_map(
                workspace,
                by_value=by_value,
                selection=focus,
                on_pick=lambda nodes: workspace.select(Selection.of_nodes(nodes)),
            )
            st.caption("Click a point, or take the lasso from the toolbar.")
        elif findings.clustering.count:
            chart(
                overview(findings, chosen=focus.cluster, by_value=by_value, height=470, quick=True),
                "overview",
                "Each cluster as a disc, with linked ones side by side",
                lambda clusters: workspace.select(Selection(cluster=clusters[0])),
            )
            drawn, count = len(findings.discs.radii), findings.clustering.count
            scope = (
                f"The {drawn:,} largest clusters" if drawn < count else counted(count, "cluster")
            )
            faint = " The palest could be chance." if not findings.significant.all() else ""
            st.caption(f"{scope}, with linked ones side by side.{faint} Click one.")
