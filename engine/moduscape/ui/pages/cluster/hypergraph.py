"""A hypergraph method's inside, drawn by the type of its details and never by its name."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from moduscape.analysis.findings import Findings
from moduscape.core.details import DensityOrder, Hyperedges, Pruning
from moduscape.core.words import counted
from moduscape.plots.density import parts_by_support
from moduscape.runs.jobs import Task
from moduscape.studies.supports import sweep_key, sweep_support
from moduscape.ui.pages.cluster.hyperedge_table import show_hyperedges
from moduscape.ui.pages.cluster.parts import show_part
from moduscape.ui.state.scene import Result
from moduscape.ui.widgets.controls import button, segments
from moduscape.ui.widgets.displays import chart
from moduscape.ui.widgets.jobs import is_under_way
from moduscape.ui.widgets.text import literal

_TOPICS = {
    "itemsets": "Itemsets",
    "hyperedges": "Hyperedges",
    "parts": "Parts and nodes",
    "support": "Support (σ)",
}


def show_inside(result: Result) -> None:
    """Only the open topic is worked out, so that the sliders stay live."""
    run = result.run
    topics: dict[str, Callable[[], None]] = {}
    if pruning := run.clustering.detail(Pruning):
        topics["itemsets"] = partial(_show_pruning, pruning)
    if (hyperedges := run.clustering.detail(Hyperedges)) and hyperedges.total:
        topics["hyperedges"] = partial(_show_hyperedges, result.findings, hyperedges)
    if (order := run.clustering.detail(DensityOrder)) and len(order.density):
        topics["parts"] = partial(show_part, result, order, hyperedges)
    if order and pruning:
        topics["support"] = partial(_show_support, result)
    if not topics:
        return
    with st.card("Inside the hypergraph", height="content"):
        topics[segments(result, "Topic", "topic", {name: _TOPICS[name] for name in topics})]()


def _show_pruning(pruning: Pruning) -> None:
    st.caption(
        "Apriori counts only the extensions of frequent itemsets. Each column is what the next "
        "test leaves; the last holds the hyperedges. A single node has no rule to test."
    )
    counts = {
        "Counted": pruning.counted.tolist(),
        "Reach the support": pruning.frequent.tolist(),
        "And the confidence": [None, *pruning.confident[1:].tolist()],
        "And the lift and closeness": [None, *pruning.kept[1:].tolist()],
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


def _show_support(result: Result) -> None:
    request, work = result.request, result.visitor.work
    task = Task(f"supports-{sweep_key(request)}", "long", sweep_support, (request.blind,))
    if sweep := result.obtain("supports", task, start=False):
        figure = parts_by_support(sweep.supports, sweep.parts, request.settings["support"])
        chart(figure, "supports", "The number of dense parts at each minimum support")
        if sweep.refusal:
            st.caption(literal(sweep.refusal))
        return
    st.caption("How the number of dense parts follows the minimum support, with the rest as set.")
    if not is_under_way(result.tab, task.key):
        button("Count the parts at every σ", work.ask, task, "The dense parts at every σ")
