"""A result in numbers: its headline, and more evidence on request."""

import numpy as np
import streamlit as st

from moduscape.analysis.findings import Findings
from moduscape.core.evidence import MAX_Q
from moduscape.runs.run import TUNED_WITH_LABELS, Run
from moduscape.studies.attachments import (
    SIGNIFICANCE,
    STABILITY,
)
from moduscape.ui.state.running import ask_for_study, study_task
from moduscape.ui.state.scene import Result
from moduscape.ui.widgets.controls import button
from moduscape.ui.widgets.jobs import watch
from moduscape.ui.widgets.text import literal

Q_HELP = "How often chance gives a cluster this good. The Cluster page says what was compared."


def show_headline(run: Run, findings: Findings) -> None:
    findings = findings.original
    counted, sure = np.flatnonzero(findings.top_level), int(findings.significant.sum())
    membership, sizes = run.clustering.membership[counted], run.clustering.sizes[counted]
    covered, others = (
        np.count_nonzero(np.bincount(membership.indices)),
        run.clustering.count - sure,
    )
    plain = {"delta_color": "off", "delta_arrow": "off", "border": True}
    remark = f"by {run.request.method}"
    if findings.greys_by_q and run.clustering.count:
        remark = f"{others:,} more miss q ≤ {MAX_Q}" if others else f"all reach q ≤ {MAX_Q}"
    title = "Significant clusters" if others else "Clusters"
    if nested := sure - len(counted):
        missed = f"; {others:,} miss q ≤ {MAX_Q}" if others else " in them"
        title, remark = "Top-level clusters", f"{nested:,} more nested{missed}"
    rows = [
        (title, f"{len(counted):,}", remark),
        (
            "Nodes in them",
            f"{covered / run.dataset.size:.0%}",
            f"{covered:,} of {run.dataset.size:,}",
        ),
        (
            "Median size",
            f"{np.median(sizes):g}" if len(sizes) else "–",
            f"from {sizes.min():,} to {sizes.max():,}" if len(sizes) else "no clusters",
        ),
        (
            "Time",
            f"{run.seconds:.2f} s" if run.seconds >= 0.01 else "< 0.01 s",
            f"on {literal(run.clustering.device.replace('cpu', 'the CPU'))}",
        ),
    ]
    meaning = findings.significance and findings.significance.meaning
    helps = [
        meaning if findings.greys_by_q else None,
        None,
        None,
        "Cached stages are not repeated.",
    ]
    for column, row, explanation in zip(st.columns(len(rows)), rows, helps, strict=True):
        column.metric(*row, help=explanation, **plain)  # type: ignore[arg-type]
    with st.container(gap="xsmall"):
        if run.tuned_with_labels:
            st.warning(TUNED_WITH_LABELS, icon=":material/label:")
        for note in run.clustering.notes:
            st.caption(f":material/info: {literal(note)}")


def show_evidence(result: Result) -> None:
    findings = result.findings
    significance, stability = findings.significance, findings.stability
    if significance is None or not findings.clustering.count:
        return
    basis = f"from {significance.source}"
    if significance.basis == "bound":
        basis += ", which is hard on large clusters"
    with st.card("Could it be chance?", help=significance.meaning, height="content"):
        passed = int(significance.significant.sum())
        st.markdown(f"{passed:,} of {len(significance.q):,} clusters reach q ≤ {MAX_Q}, {basis}.")
        if not findings.greys_by_q:
            st.caption("q looks at edges alone and these nodes have features, so none is greyed.")
        if stability:
            steady = int(np.sum(stability.share >= 0.8))
            st.markdown(
                f"{steady:,} came back in at least 80% of {stability.repeats} reruns without a "
                "tenth of the edges. The table in Explore has each cluster's stability."
            )
        with st.container(horizontal=True):
            if significance.basis == "bound":
                button(
                    "Rerun on rewired networks",
                    ask_for_study,
                    result,
                    SIGNIFICANCE,
                    help="A sharper q, for the time of 3 to 20 more runs.",
                )
            if not stability:
                button(
                    "Measure stability",
                    ask_for_study,
                    result,
                    STABILITY,
                    help="How often each cluster comes back without a tenth of the edges.",
                )
        watch(result.tab, study_task(result, SIGNIFICANCE).key)
        watch(result.tab, study_task(result, STABILITY).key)
