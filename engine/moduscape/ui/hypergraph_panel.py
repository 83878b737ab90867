"""A hypergraph method's inside, drawn by the type of its details and never by its name."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from moduscape.analysis.findings import Findings
from moduscape.core.details import DensityOrder, Hyperedges, Pruning
from moduscape.core.words import counted
from moduscape.plots.density import parts_by_support
from moduscape.runs.run import Run
from moduscape.studies.supports import SupportSweep, sweep_key, sweep_support
from moduscape.ui.hyperedge_table import show_hyperedges
from moduscape.ui.parts_panel import PARTS, TOPIC, show_part
from moduscape.ui.progress import watch
from moduscape.ui.widgets import chart, literal, segments
from moduscape.ui.workspace import Workspace

ITEMSETS, HYPEREDGES, SUPPORT = "Itemsets", "Hyperedges", "Support (σ)"
# A key of the workspace's view, and the name of its job.
SWEEP = "support-sweep"


def show_inside(workspace: Workspace, run: Run) -> None:
    """Only the open topic is worked out, so that the sliders stay live."""
    topics: dict[str, Callable[[], None]] = {}
    if pruning := run.clustering.detail(Pruning):
        topics[ITEMSETS] = partial(_show_pruning, pruning)
    if (hyperedges := run.clustering.detail(Hyperedges)) and hyperedges.total:
        topics[HYPEREDGES] = partial(_show_hyperedges, workspace.findings(), hyperedges)
    if (order := run.clustering.detail(DensityOrder)) and len(order.density):
        topics[PARTS] = partial(show_part, workspace, order, hyperedges)
    if order and pruning:
        topics[SUPPORT] = partial(_show_support, workspace, run)
    if not topics:
        return
    with st.card("Inside the hypergraph", height="content"):
        topics[segments("Topic", workspace.view, TOPIC, list(topics))]()


def _show_pruning(pruning: Pruning) -> None:
    st.caption(
        "Apriori counts only the extensions of frequent itemsets. Each column is what the next "
        "test leaves; the last holds the hyperedges. A single node has no rule to test."
    )
    counts = {
        "Counted": pruning.counted.tolist(),
        "Reach the support": pruning.frequent.tolist(),
        "And the confidence": [None, *pruning.confident[1:].tolist()],
        "And the lift": [None, *pruning.kept[1:].tolist()],
    }
    st.dataframe(
        {"Itemsets of": [counted(size + 1, "node") for size in range(len(pruning.kept))], **counts},
        hide_index=True,
        column_config=dict.fromkeys(counts, st.column_config.NumberColumn(format="localized")),
        placeholder="",
        alt="Itemsets left by each test",
    )


def _show_hyperedges(findings: Findings, hyperedges: Hyperedges) -> None:
    shown = len(hyperedges.weight)
    sample = f"An even sample of {shown:,} of the" if shown < hyperedges.total else "All"
    st.caption(f"{sample} {counted(hyperedges.total, 'hyperedge')}, heaviest first.")
    with_parts = findings.clustering.detail(DensityOrder) is not None
    show_hyperedges(findings, hyperedges, np.arange(shown), 420, with_parts=with_parts)


def _show_support(workspace: Workspace, run: Run) -> None:
    key = sweep_key(run.request)
    known, sweep = workspace.view.get(SWEEP, (None, None))
    if known == key:
        figure = parts_by_support(sweep.supports, sweep.parts, run.request.settings["support"])
        chart(figure, "supports", "The number of dense parts at each minimum support")
        if sweep.refusal:
            st.caption(literal(sweep.refusal))
        return

    def deliver(workspace: Workspace, sweep: SupportSweep) -> None:
        workspace.view[SWEEP] = key, sweep

    st.caption("How the number of dense parts follows the minimum support, with the rest as set.")
    st.button(
        "Count the parts at every σ",
        on_click=workspace.obtain,
        args=(SWEEP, deliver, sweep_support, run.request.blind),
        disabled=workspace.errands.job(SWEEP) is not None,
    )
    watch(workspace, SWEEP)
