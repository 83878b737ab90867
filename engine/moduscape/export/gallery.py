"""The charts that a run has. Its Overview and Subnetwork are drawn by `plots.drawing`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pandas as pd
import plotly.graph_objects as go

from moduscape.analysis.findings import Findings
from moduscape.analysis.maps.projections import TITLES
from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.core.details import Curves, DensityOrder, NodeMap, Trajectory
from moduscape.export.figures import for_print
from moduscape.plots.density import density_order
from moduscape.plots.enrichment import term_bars, term_bubbles, term_dots
from moduscape.plots.maps import cluster_map, thinning
from moduscape.plots.network import degree_plot
from moduscape.plots.style import plain
from moduscape.plots.training import loss_curves, moving_embedding
from moduscape.runs.run import Run

OVERVIEW, SUBNETWORK, BARS = "Overview", "Subnetwork", "Enrichment bars"
BUBBLES, DOTS = "Bubble map", "Dot plot"
MAPS = {f"{title} map": technique for technique, title in TITLES.items()}
OF_ONE_CLUSTER = (BARS, BUBBLES)

_MM_A_DOT_COLUMN = 14
_MOST_NAMED_BUBBLES = 9


@dataclass(frozen=True)
class Exhibit:
    """`caption` is a start for the figure's legend. The flags say what `draw` needs to be told."""

    draw: Callable[..., go.Figure]
    caption: str
    takes_values: bool = False
    takes_width: bool = False

    def printed(self, width_mm: float, by_value: str | None = None) -> go.Figure:
        values = {"by_value": by_value} if self.takes_values else {}
        width = {"width_mm": width_mm} if self.takes_width else {}
        return for_print(self.draw(**values, **width), width_mm)


def exhibits(run: Run, findings: Findings, cluster: int | None) -> dict[str, Exhibit]:
    """By title. Nothing is drawn yet. `cluster` is the position of the one to show close up."""
    found = {}
    for title, technique in MAPS.items():
        if node_map := run.attached(technique, NodeMap):
            drawn = "Every node" if thinning(run.dataset.size) == 1 else "A sample of the nodes"
            caption = f"{drawn} by {TITLES[technique]}. Distances between groups mean little."
            draw = partial(cluster_map, findings, node_map, vector=True)
            found[title] = Exhibit(draw, caption, takes_values=True)
    if cluster is not None:
        found |= cluster_exhibits(findings, cluster)
    return found | _across_clusters(findings) | _inside(run)


def cluster_exhibits(findings: Findings, cluster: int) -> dict[str, Exhibit]:
    found, enrichment = {}, findings.enrichment
    if enrichment and len(terms := enrichment.of_cluster(cluster + 1)):
        best = enrichment.of_cluster(cluster + 1, folded=True)
        caption = (
            "Bars are labelled with the members / the background's proteins that have the term."
        )
        found[BARS] = Exhibit(partial(term_bars, best, cluster, edits=findings.edits), caption)
        caption = "Terms that share genes lie close; size and colour show significance."
        found[BUBBLES] = Exhibit(partial(_named_bubbles, enrichment, terms), caption)
    return found


def _named_bubbles(enrichment: Enrichment, terms: pd.DataFrame) -> go.Figure:
    """Paper cannot be hovered over, so the best terms that repeat no other are named in full."""
    figure = term_bubbles(enrichment, terms)
    [bubbles] = figure.data
    drawn = terms.head(len(bubbles.x)).assign(x=bubbles.x, y=bubbles.y)
    named = drawn[drawn["folded_under"] == ""].head(_MOST_NAMED_BUBBLES)
    figure.layout.annotations = [
        {"x": term.x, "y": term.y, "text": plain(term.name, 64)} for term in named.itertuples()
    ]
    return figure


def _across_clusters(findings: Findings) -> dict[str, Exhibit]:
    enrichment = findings.enrichment
    if not enrichment or enrichment.table.empty:
        return {}
    enriched = set((enrichment.table["cluster"].unique() - 1).tolist())
    clusters = [cluster for cluster in findings.ranking.tolist() if cluster in enriched]

    def draw(width_mm: float) -> go.Figure:
        return term_dots(enrichment, clusters[: round(width_mm / _MM_A_DOT_COLUMN)], findings.names)

    caption = "The leading clusters' best terms. Larger dots cover more of a cluster's members."
    return {DOTS: Exhibit(draw, caption, takes_width=True)}


def _inside(run: Run) -> dict[str, Exhibit]:
    found = {}
    if curves := run.clustering.detail(Curves):
        caption = "Each loss by epoch. The shading marks the stages of training."
        found["Losses"] = Exhibit(partial(loss_curves, curves), caption)
    if trajectory := run.clustering.detail(Trajectory):
        caption = f"A flat view of {len(trajectory.nodes):,} nodes at the end of training."
        found["Embedding"] = Exhibit(partial(moving_embedding, trajectory), caption)
    if order := run.clustering.detail(DensityOrder):
        caption = "Dense parts by falling density. The dashed lines are the two thresholds."
        found["Density order"] = Exhibit(partial(density_order, order), caption)
    if run.dataset.edge_count:
        caption = "How many nodes have each number of partners."
        found["Degree plot"] = Exhibit(partial(degree_plot, run.dataset.network), caption)
    return found
