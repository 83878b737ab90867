"""A run as one HTML file that needs no network and asks for nothing."""

from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from moduscape.analysis.fates import FATES, hit_fates
from moduscape.analysis.findings import Findings
from moduscape.core.evidence import MAX_Q
from moduscape.export import gallery
from moduscape.export.methods_text import methods_paragraph
from moduscape.export.pages import TEMPLATES
from moduscape.export.record import method_caveats, run_record, score_tables
from moduscape.methods.registry import all_methods
from moduscape.plots.drawing.figure import draw_clusters
from moduscape.plots.drawing.sizes import SINGLE_COLUMN
from moduscape.plots.style import GREY, cluster_colour, coloured_clusters
from moduscape.runs.run import Run
from moduscape.studies.attachments import naming_note

_LEADING_CLUSTERS = 8
_MOST_CLUSTER_ROWS = 50
_MOST_MEMBERS = 150
_MOST_HITS = 2000

# Jinja escapes what this gives for a script element.
TEMPLATES.policies.update({"json.dumps_function": to_json_plotly, "json.dumps_kwargs": {}})


def report_bytes(run: Run, findings: Findings, **look: Any) -> bytes:
    """look: the options of `draw_clusters`."""
    clusters = _cluster_rows(findings)
    page = TEMPLATES.get_template("report.html").render(
        run=run,
        method=all_methods()[run.request.method],
        headline=_headline(findings.original),
        paragraph=methods_paragraph(run, findings),
        overview=clusters and Markup(draw_clusters(findings, **look).svg),
        count=findings.clustering.count,
        clusters=clusters,
        naming_note=naming_note(run, findings),
        leading=[_close_up(findings, row) for row in clusters[:_LEADING_CLUSTERS]],
        fates=_fates(findings),
        most_hits=_MOST_HITS,
        scores=score_tables(findings),
        method_caveats=method_caveats(run),
        reference=findings.reference,
        caveats=_caveats(findings),
        record=run_record(run, findings),
        plotly=Markup(get_plotlyjs()),
    )
    return page.encode()


def _headline(findings: Findings) -> list[tuple[str, str]]:
    dataset, counted = findings.dataset, np.flatnonzero(findings.top_level)
    covered = len(np.unique(findings.clustering.membership[counted].indices))
    title = f"clusters with q ≤ {MAX_Q}" if findings.greys_by_q else "clusters"
    if nested := findings.significant.sum() - len(counted):
        title = f"top-level {title}, and {nested:,} nested in them"
    tiles = [
        (f"{len(counted):,}", title),
        (f"{covered / dataset.size:.0%}", f"of {dataset.size:,} nodes are in them"),
    ]
    if len(counted):
        tiles.append((f"{np.median(findings.clustering.sizes[counted]):g}", "median size"))
    if dataset.kind == "network":
        tiles.append((f"{dataset.edge_count:,}", "edges"))
    return tiles


def _figure(exhibit: gallery.Exhibit, width_mm: float) -> dict[str, Any]:
    return {"plot": exhibit.printed(width_mm).to_dict(), "caption": exhibit.caption}


def _cluster_rows(findings: Findings) -> list[dict[str, Any]]:
    shown = findings.ranking[:_MOST_CLUSTER_ROWS].tolist()
    coloured = {*coloured_clusters(findings.significant).tolist(), *shown[:_LEADING_CLUSTERS]}
    rows = findings.cluster_table.iloc[shown].to_dict("records")
    colours = {c: cluster_colour(c) for c in coloured} | findings.edits.colours
    return [
        row | {"colour": colours.get(c, GREY), "sure": findings.significant[c]}
        for c, row in zip(shown, rows, strict=True)
    ]


def _close_up(findings: Findings, row: dict[str, Any]) -> dict[str, Any]:
    cluster = row["cluster"] - 1
    found = gallery.cluster_exhibits(findings, cluster)
    is_network = findings.dataset.kind == "network"
    return row | {
        "drawing": is_network and Markup(draw_clusters(findings, [cluster]).svg),
        "figures": [_figure(found[gallery.BARS], SINGLE_COLUMN)] if gallery.BARS in found else [],
        "members": findings.members(cluster)["symbol"].head(_MOST_MEMBERS).tolist(),
    }


def _fates(findings: Findings) -> list[tuple[str, pd.DataFrame]]:
    if not findings.dataset.hits:
        return []
    table = hit_fates(findings.dataset, findings.clustering)
    return [(fate, rows) for fate in FATES[::-1] if len(rows := table[table["fate"] == fate])]


def _caveats(findings: Findings) -> list[str]:
    caveats = []
    if findings.significance:
        caveats.append(findings.significance.meaning)
    if findings.enrichment:
        caveats.append(
            "A cluster's name is the term that fits it best or its best connected members, and "
            f"need not fit every member. {findings.enrichment.caption}"
        )
        caveats.append(findings.knowledge.circularity)
    return [*filter(None, caveats), *findings.clustering.notes]
