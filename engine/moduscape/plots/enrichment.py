"""Enriched terms: bars and a bubble map for one cluster, and dots across clusters."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.analysis.terms.positions import term_positions
from moduscape.core.edits import Edits
from moduscape.plots.labels import name_labels
from moduscape.plots.style import GREY, cluster_colour, colour_bar, figure, plain, plane, view_of

_MOST_BUBBLES = 60
# In the corner that the slanted names leave empty.
_SIZE_LEGEND = {"x": 1.02, "y": 0, "yanchor": "top", "itemclick": False}
_STRENGTH = "−log₁₀ p"
# Blue to red with rising significance, as in the hypergraph paper.
_STRENGTH_COLOURS = ("#4575B4", "#91BFDB", "#FEC980", "#F07B4A", "#C92A27")


def term_bars(
    terms: pd.DataFrame, cluster: int, *, most: int = 10, edits: Edits | None = None
) -> go.Figure:
    """`terms` are one cluster's rows of an enrichment table."""
    terms = terms.head(most)
    bars = go.Bar(
        x=terms["neg_log10_q"],
        y=np.arange(len(terms)),
        orientation="h",
        marker={"color": cluster_colour(cluster, edits), "cornerradius": 3},
        text=[f"{row.hits}/{row.term_size}" for row in terms.itertuples()],
        textposition="auto",
        textangle=0,
        hovertext=_descriptions(terms),
        hoverinfo="text",
        cliponaxis=False,
    )
    return figure(
        [bars],
        70 + 34 * len(terms),
        xaxis={"title": "−log₁₀ q", "showgrid": True},
        yaxis={**named_ticks(_term_labels(terms)), "autorange": "reversed", "showgrid": False},
        bargap=0.3,
    )


def term_bubbles(enrichment: Enrichment, terms: pd.DataFrame, *, height: int = 500) -> go.Figure:
    """Terms that share genes lie close; size and colour show significance."""
    terms = terms.head(_MOST_BUBBLES)
    places = term_positions(enrichment.annotations, terms["term"])
    strength = terms["neg_log10_p"].to_numpy()
    marker: dict[str, Any] = {
        "size": 10 + 26 * np.sqrt(strength / strength.max()),
        "color": strength,
        "opacity": 0.85,
        "colorscale": _STRENGTH_COLOURS,
        "colorbar": colour_bar(_STRENGTH),
        "line": {"color": "white", "width": 1},
    }
    view = view_of(places @ (1, 1j), margin=0.1)
    names = terms["name"].where(terms["folded_under"] == "", "").tolist()
    radii = marker["size"] / 2 * np.ptp(view.real) / height
    labels = name_labels(names, places @ (1, 1j), radii, view)
    bubbles = go.Scatter(
        x=places[:, 0],
        y=places[:, 1],
        mode="markers",
        marker=marker,
        cliponaxis=False,
        hovertext=_descriptions(terms),
        hoverinfo="text",
    )
    return plane([bubbles], height, view, annotations=labels)


def term_dots(
    enrichment: Enrichment, clusters: Sequence[int], names: Sequence[str], *, terms_each: int = 2
) -> go.Figure:
    """The best terms of each cluster, shown in every one of them where they are significant."""
    best = [enrichment.of_cluster(c + 1, folded=True).head(terms_each) for c in clusters]
    terms = pd.concat(best).drop_duplicates("term")
    rows = pd.concat([enrichment.of_cluster(c + 1) for c in clusters])
    rows = rows[rows["term"].isin(terms["term"])]
    marker = {
        "size": _dot_size(rows["hits"] / rows["cluster_size"]),
        "color": rows["neg_log10_p"],
        "colorscale": _STRENGTH_COLOURS,
        "colorbar": colour_bar(_STRENGTH),
        "opacity": 1,
    }
    dots = go.Scatter(
        x=pd.Index(clusters).get_indexer(rows["cluster"] - 1),
        y=pd.Index(terms["term"]).get_indexer(rows["term"]),
        mode="markers",
        marker=marker,
        hovertext=_descriptions(rows),
        hoverinfo="text",
        showlegend=False,
        cliponaxis=False,
    )
    size_key = [
        go.Scatter(
            x=[None],
            y=[None],
            mode="markers",
            name=f"{share:.0%}",
            marker={"size": _dot_size(share), "color": GREY},
        )
        for share in (0.1, 0.5, 1)
    ]
    # On one line each, since a second would run into the next column's name.
    labels = [plain(names[cluster], 60) for cluster in clusters]
    columns = named_ticks(labels)
    return figure(
        [dots, *size_key],
        60 + 5 * max(20, *map(len, labels)) + 30 * len(terms),
        showlegend=True,
        legend={**_SIZE_LEGEND, "title": {"text": "Members<br>with term"}},
        xaxis={**columns, "tickangle": -55, "showgrid": True, "range": (-0.6, len(clusters) - 0.4)},
        yaxis={**named_ticks(_term_labels(terms, 52, 2)), "range": (len(terms) - 0.4, -0.6)},
    )


def _dot_size(share: Any) -> Any:
    """16 pixels is the most that Plotly draws in a legend."""
    return 4 + 12 * np.sqrt(share)


def named_ticks(labels: list[str]) -> dict[str, object]:
    places = list(range(len(labels)))
    return {"tickvals": places, "ticktext": labels, "automargin": True, "zeroline": False}


def _term_labels(terms: pd.DataFrame, width: int = 38, lines: int = 2) -> list[str]:
    return [
        plain(row.name, width, lines) + (f" ({row.aspect})" if row.aspect else "")
        for row in terms.itertuples()
    ]


def _descriptions(terms: pd.DataFrame) -> list[str]:
    return [
        f"<b>{plain(row.name, 50, 3)}</b><br>{plain(row.term, 50)}<br>"
        f"{row.hits} of the cluster's {row.cluster_size}; {row.term_size} in the background<br>"
        f"p = {power_of_ten(row.neg_log10_p)}, q = {power_of_ten(row.neg_log10_q)}<br>"
        f"{plain(row.genes, 50, 3)}"
        for row in terms.itertuples()
    ]


def power_of_ten(neg_log10: float) -> str:
    """Also for probabilities too small for a float."""
    exponent = int(np.ceil(neg_log10))
    return (
        f"{10**-neg_log10:.2g}"
        if exponent < 300
        else f"{10 ** (exponent - neg_log10):.1f}e-{exponent}"
    )
