"""All clusters at a glance: discs whose area shows their size, with linked ones side by side.

A cluster that lies inside another is drawn within its disc.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from moduscape.analysis.findings import Findings, value_column
from moduscape.analysis.maps.layouts import Discs
from moduscape.core.arrays import Array, row_sizes
from moduscape.plots.labels import name_labels
from moduscape.plots.style import (
    FAINT,
    GREY,
    INK,
    MOST_COLOURED,
    all_plain,
    cluster_colour,
    coloured_clusters,
    plane,
    strokes,
    value_scale,
    view_of,
)

_MOST_LINKS = 150
_MOST_SPOKES = 10
_SHADES = 11
# Lightens the disc beneath, on light and dark pages alike.
_VEIL, _FACE = "rgba(255, 255, 255, 0.42)", 0.86


def overview(
    findings: Findings,
    *,
    chosen: int | None = None,
    by_value: str | None = None,
    height: int = 520,
    quick: bool = False,
) -> go.Figure:
    """Each disc's customdata is its cluster's position. `quick` is for screens alone."""
    discs = findings.discs
    count = len(discs.radii)
    layout: dict[str, Any] = {"dragmode": "pan"}
    centres = {"size": 10, "opacity": 0}
    colours = disc_colours(findings, by_value)
    if by_value:
        means, layout["coloraxis"] = _means_and_scale(findings, by_value)
        centres |= {"color": means, "coloraxis": "coloraxis"}  # type: ignore[dict-item]
    # Lines lie under the discs, where they cross no name.
    traces = [strokes(discs.centres[_strongest_links(discs)], line={"color": GREY, "width": 0.7})]
    if chosen is not None and chosen >= count:
        chosen = None
    if chosen is not None:
        links = discs.links[[chosen]]
        linked = discs.centres[links.indices[np.argsort(-links.data)[:_MOST_SPOKES]]]
        spokes = np.column_stack([linked, np.full(len(linked), discs.centres[chosen])])
        traces.append(strokes(spokes, line={"color": cluster_colour(chosen), "width": 1}))
        colours[chosen] = colours[chosen] if by_value else cluster_colour(chosen)
    for outlines, colour in _layers(discs, colours):
        traces.append(_filled(_strung(outlines) if quick else outlines, colour))
    if chosen is not None:
        traces.append(
            strokes(_outlines(discs, np.array([chosen])), line={"width": 3, "color": INK})
        )
    sizes = findings.clustering.sizes
    hovers = all_plain(f"{findings.names[c]} · {sizes[c]} members" for c in range(count))
    traces.append(
        go.Scatter(
            x=discs.handles.real.astype(np.float32),
            y=discs.handles.imag.astype(np.float32),
            mode="markers",
            marker=centres,
            customdata=np.arange(count, dtype=np.int32),
            text=hovers,
            hovertemplate="%{text}<extra></extra>",
            selected={"marker": {"opacity": 0}},
        )
    )
    view = view_of(discs.centres, discs.radii)
    labels = _labels(findings, chosen, colours, view)
    # A few discs in a row need no square, and the table of their names then comes into sight.
    share = min((np.ptp(discs.centres.imag) + 2 * discs.radii.max()) / np.ptp(view.imag) + 0.2, 1)
    view.imag, height = (
        view.imag.mean() + share * (view.imag - view.imag.mean()),
        round(share * height),
    )
    return plane(traces, height, view, annotations=labels, hoverdistance=60, **layout)


def disc_colours(findings: Findings, by_value: str | None) -> Array:
    if by_value:
        return _value_colours(*_means_and_scale(findings, by_value))
    significant = findings.significant[: len(findings.discs.radii)]
    colours = np.where(significant, GREY, FAINT).astype(object)
    for cluster in coloured_clusters(significant):
        colours[cluster] = cluster_colour(cluster)
    return colours


def _means_and_scale(findings: Findings, by_value: str) -> tuple[Array, dict[str, Any]]:
    means = findings.cluster_table[value_column(by_value)].to_numpy()[: len(findings.discs.radii)]
    return means, value_scale(means, f"Mean {by_value}")


def _layers(discs: Discs, colours: Array) -> Iterator[tuple[Array, str]]:
    """Outlines with their fill, the lowest first. A nested disc lies on a pale one, as its rim."""
    for depth in np.unique(discs.depths):
        [level] = np.nonzero(discs.depths == depth)
        if depth:
            yield _outlines(discs, level), _VEIL
        for colour in dict.fromkeys(colours[level]):
            yield _outlines(discs, level[colours[level] == colour], _FACE if depth else 1), colour


def _outlines(discs: Discs, clusters: Array, scale: float = 1) -> Array:
    corners = 17 if len(clusters) > MOST_COLOURED else 48
    circle = scale * np.exp(2j * np.pi * np.linspace(0, 1, corners))
    outlines: Array = discs.centres[clusters, None] + discs.radii[clusters, None] * circle
    return outlines


def _strung(outlines: Array) -> Array:
    """As one shape, since a browser pays for each. Their string runs back over itself, unseen."""
    return np.append(outlines, outlines[::-1, 0])[None]


def _filled(outlines: Array, colour: str) -> go.Scatter:
    return strokes(outlines, fill="toself", fillcolor=colour, line={"width": 0, "simplify": False})


def _strongest_links(discs: Discs) -> Array:
    """Each of the largest clusters with the one that it shares most edges with."""
    linked = np.flatnonzero(row_sizes(discs.links))[:_MOST_LINKS]
    strongest = discs.links[linked].argmax(axis=1) if len(linked) else linked
    return np.column_stack([linked, strongest])


def _value_colours(means: Array, axis: dict[str, Any]) -> Array:
    known = np.isfinite(means)
    shares = (means[known] - axis["cmin"]) / ((axis["cmax"] - axis["cmin"]) or 1)
    shades = np.array(sample_colorscale(axis["colorscale"], _SHADES), object)
    colours = np.full(len(means), FAINT, object)
    colours[known] = shades[np.rint(shares * (_SHADES - 1)).astype(int)]
    return colours


def leading_discs(findings: Findings) -> Array:
    """In the order in which to name them: by rank, and nested ones after all others."""
    ranking = findings.ranking[findings.ranking < len(findings.discs.radii)]
    leading: Array = ranking[np.argsort(findings.shown_under[ranking] >= 0, kind="stable")]
    return leading


def _labels(
    findings: Findings, chosen: int | None, colours: Array, view: Array
) -> list[dict[str, Any]]:
    """The chosen cluster's name, then the leading ones' wherever there is room."""
    discs = findings.discs
    leading = leading_discs(findings)[:MOST_COLOURED].tolist()
    clusters = list(dict.fromkeys(leading if chosen is None else [chosen, *leading]))
    names = [findings.names[cluster] for cluster in clusters]
    places, radii = discs.centres[clusters], discs.radii[clusters]
    # A name on a parent would hide its children.
    fills = np.where(discs.handles == discs.centres, colours, "")[clusters].tolist()
    return name_labels(names, places, radii, view, fills)
