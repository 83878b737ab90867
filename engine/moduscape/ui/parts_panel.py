"""The dense parts of a hypergraph: their order, and one of them close up."""

from functools import partial

import numpy as np
import streamlit as st

from moduscape.analysis.reasons import why_placed
from moduscape.core.details import DensityOrder, Hyperedges, NodeMap
from moduscape.core.words import counted
from moduscape.plots.density import density_order
from moduscape.plots.hulls import part_hulls
from moduscape.ui.hyperedge_table import show_hyperedges
from moduscape.ui.search import matching_nodes
from moduscape.ui.selection import NOTHING, Selection
from moduscape.ui.widgets import bound, chart, literal
from moduscape.ui.workspace import Workspace

# A part is open while the view's TOPIC is PARTS; PART is its position.
TOPIC, PART, PARTS = "hypergraph-topic", "dense-part", "Parts and nodes"
_MOST_LISTED = 5000


def show_density_order(workspace: Workspace, order: DensityOrder) -> None:
    caption = (
        f"{counted(order.hyperedge_count, 'hyperedge')} in "
        f"{counted(len(order.density), 'dense part')}. Click a part to open it below."
    )
    explanation = (
        "Dense subgraph partition (DSP) peels the hypergraph from its densest part downwards. "
        "A part under the Conformance threshold is merged with a neighbour, and a node under the "
        "Aggregation threshold is dropped. The dashed lines are the two thresholds."
    )
    with st.card("Density order", caption=caption, help=explanation):
        chart(
            density_order(order, _open_part(workspace)),
            "density-order",
            "Dense parts by falling density",
            lambda numbers: workspace.view.update({TOPIC: PARTS, PART: numbers[0] - 1}),
        )


def marked_part(workspace: Workspace) -> Selection:
    """The nodes of the part that is open, for the map."""
    order, part = workspace.findings().clustering.detail(DensityOrder), _open_part(workspace)
    if order is None or part is None:
        return NOTHING
    return Selection(region=tuple(np.flatnonzero(order.part == part).tolist()))


def show_part(workspace: Workspace, order: DensityOrder, hyperedges: Hyperedges | None) -> None:
    findings, sizes = workspace.findings(), order.sizes.tolist()
    workspace.view[TOPIC] = PARTS
    part = _open_part(workspace) or 0
    rows = np.flatnonzero(hyperedges.part == part) if hyperedges else np.zeros(0, int)
    left, right = st.columns(2)
    with right:
        with st.container(horizontal=True):
            bound(
                st.selectbox,
                "Dense part",
                part,
                partial(workspace.view.__setitem__, PART),
                key=PART,
                options=sorted({*range(len(sizes))[:_MOST_LISTED], part}),
                format_func=lambda part: f"Part {part + 1}: {counted(sizes[part], 'node')}",
            )
            _find_node(workspace, order)
        st.markdown(
            f"Density {order.density[part]:.3g}, Conformance {order.conformance[part]:.2f}: "
            f"**{order.FATES[order.fate[part]]}**."
        )
        if (node := workspace.selection.node) is not None and order.part[node] in (part, -1):
            symbol = findings.node_table["symbol"][node]
            st.markdown(f"**{literal(symbol)}**: {literal(why_placed(findings, node))}")
        if hyperedges:
            show_hyperedges(findings, hyperedges, rows, 280)
    assert workspace.run
    node_map = workspace.run.attached(workspace.view.get("technique", "tsne"), NodeMap)
    with left:
        if node_map is None:
            st.caption("The part is drawn here once the map is ready.")
            return
        members = hyperedges.members[rows] if hyperedges else np.zeros((0, 1), int)
        chart(
            part_hulls(findings, node_map, order.part == part, members, workspace.selection.node),
            "part",
            "The part's nodes on the map, with its hyperedges as hulls",
            lambda nodes: _open_node(workspace, order, nodes[0]),
        )
        sample = " Of many hyperedges, an even sample is shown." if hyperedges else ""
        st.caption(f"Click a node to learn why it is in its cluster, or in none.{sample}")


def _find_node(workspace: Workspace, order: DensityOrder) -> None:
    def search() -> None:
        if found := matching_nodes(workspace, st.session_state["find-in-parts"]):
            _open_node(workspace, order, found[0])

    query = st.text_input("Or find a node", key="find-in-parts", type="search", on_change=search)
    if query and not matching_nodes(workspace, query):
        st.caption(f"Nothing matches {literal(query)}.")


def _open_node(workspace: Workspace, order: DensityOrder, node: int) -> None:
    workspace.select(Selection(node=node))
    if order.part[node] >= 0:
        workspace.view[PART] = int(order.part[node])


def _open_part(workspace: Workspace) -> int | None:
    order = workspace.findings().clustering.detail(DensityOrder)
    if not order or not len(order.density) or workspace.view.get(TOPIC) != PARTS:
        return None
    part: int = workspace.view.get(PART, 0)
    return part if part < len(order.density) else 0
