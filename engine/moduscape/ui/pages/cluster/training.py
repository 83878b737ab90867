"""What a trained method shows of itself, drawn by the type of its details."""

from collections.abc import Callable, Sequence

import pandas as pd
import streamlit as st

from moduscape.analysis import training
from moduscape.core.details import Attention, Curves, Embedding, Trajectory
from moduscape.core.words import counted
from moduscape.export.tables import table_bytes
from moduscape.plots.training import accuracy_curve, attention_bars, loss_curves, moving_embedding
from moduscape.ui.state.scene import Result
from moduscape.ui.widgets.controls import SEARCH_BOX, view_control
from moduscape.ui.widgets.displays import chart
from moduscape.ui.widgets.text import literal

_ACCURACY_HELP = (
    "The share of the sampled nodes that are right once clusters and classes are paired, so it "
    "differs a little from the score of all nodes. Until the method has clusters of its own, a "
    "quick k-means on the embedding's main axes stands in for them."
)
_ATTENTION_HELP = (
    "A node's new vector is a weighted mean over its neighbourhood, itself included; these are the "
    "weights. Bars near the dashed line mean that it is close to a plain mean. A long bar does not "
    "show that an edge is true or important."
)


def show_trained(result: Result) -> None:
    """Whichever details of training a finished run has."""
    run = result.run
    clustering, labels = run.clustering, run.dataset.labels
    trajectory, attention = clustering.detail(Trajectory), clustering.detail(Attention)
    if curves := clustering.detail(Curves):
        show_training(curves, trajectory, labels, finished=True)
    if attention:
        _show_attention(result, attention)
    if curves or clustering.detail(Embedding):
        with st.container(horizontal=True):
            if clustering.detail(Embedding):
                _offer("embedding", lambda: training.embedding_table(run.dataset, clustering))
            if curves:
                _offer("curves", lambda: training.curves_table(run.dataset, clustering))


def show_training(
    curves: Curves, trajectory: Trajectory | None, labels: Sequence[str] | None, *, finished: bool
) -> None:
    left, right = st.columns(2)
    with left, st.card("Losses", caption="Lower is a better fit. The shading marks the stages."):
        chart(loss_curves(curves), "losses", "Each loss by epoch")
    if trajectory is None:
        return
    sample = counted(len(trajectory.nodes), "node")
    caption = (
        f"A flat view of {sample}. Before they have clusters, the colours are the final ones."
        if finished
        else f"A flat view of {sample} at epoch {trajectory.epochs[-1]}."
    )
    with right, st.card("The embedding", caption=caption):
        moving = moving_embedding(trajectory, replay=finished)
        chart(moving, "embedding", "Nodes drawing together as training goes on")
    if len(accuracy := training.accuracy_by_epoch(trajectory, labels)):
        caption = (
            f"On the same {sample}. Training has helped where the curve is above the dashed line. "
            "The result is always the last epoch's: picking the best one would use the true "
            "classes, which is cheating."
        )
        with st.card("Accuracy by epoch", caption=caption, help=_ACCURACY_HELP, height="content"):
            chart(accuracy_curve(accuracy, curves), "accuracy", "Accuracy at the recorded epochs")


def _show_attention(result: Result, attention: Attention) -> None:
    with st.card("Attention", help=_ATTENTION_HELP, height="content"):
        left, right = st.columns([1, 2], gap="large")
        with left:
            node = _chosen_node(result, attention)
            _show_overall(attention)
        if node is None:
            right.warning("No node has that name.")
            return
        names = result.findings.node_table["symbol"]
        name, reach = literal(names[node]), int(attention.reach[node])
        if reach < 2:
            right.info(f"Node {name} has no neighbour to attend to.")
            return
        shares = training.attention_table(attention, node)
        shown = f" The {len(shares)} that get most are shown." if len(shares) < reach else ""
        with right:
            st.caption(f"Node **{name}** spreads its attention over {reach:,} nodes.{shown}")
            bars = attention_bars(shares, names[shares.index].tolist(), 1 / reach)
            chart(bars, "attention", "A node's attention on each neighbour, beside even attention")


def _chosen_node(result: Result, attention: Attention) -> int | None:
    """The one searched for; else the one chosen in Explore; else one with a typical reach."""
    query = view_control(result, st.text_input, "Find a node", "search", **SEARCH_BOX).strip()
    if query:
        found = result.matching_nodes(query)
        return found[0] if found else None
    if result.selection.node is not None:
        return result.selection.node
    return int(abs(attention.reach - attention.reach[attention.reach > 0].mean()).argmin())


def _show_overall(attention: Attention) -> None:
    st.metric(
        "Away from even attention",
        f"{attention.unevenness:.1%}",
        help="The share of a node's attention that would have to move to make it even, as a mean "
        "over all nodes and layers.",
    )
    if attention.learned != attention.unevenness:
        st.metric(
            "Away from the edge weights",
            f"{attention.learned:.1%}",
            help="Attention starts from the edge weights here. This much differs from them.",
        )
    if attention.clamped is not None:
        st.metric(
            "Columns that ε clamps",
            f"{attention.clamped:.1%}",
            help="At the last epoch. ε acts only on columns whose norm is below it.",
        )


def _offer(name: str, table: Callable[[], pd.DataFrame]) -> None:
    st.download_button(
        f"Download the {name}",
        lambda: table_bytes(table(), ".csv"),
        f"{name}.csv",
        on_click="ignore",
        icon=":material/download:",
    )
