"""Every node on a map, coloured by cluster, true class or a value of the user's."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from moduscape.analysis.findings import Findings
from moduscape.core.arrays import Array
from moduscape.core.details import NodeMap
from moduscape.plots.labels import name_labels
from moduscape.plots.style import (
    FAINT,
    GREY,
    INK,
    LEGEND_BELOW,
    PALETTE,
    all_plain,
    cluster_colour,
    coloured_clusters,
    numbered_colour,
    plain,
    plane,
    value_scale,
    view_of,
)

_MOST_SVG_POINTS = 3500
_MOST_DRAWN_POINTS = 30_000
_FEW_POINTS = 200
_OTHERS = "rgba(135, 143, 155, 0.35)"


def cluster_map(
    findings: Findings,
    node_map: NodeMap,
    *,
    by_class: bool = False,
    by_value: str | None = None,
    chosen: int | None = None,
    marked: Array | None = None,
    height: int = 520,
    vector: bool = False,
) -> go.Figure:
    """Each point's customdata is its node. `vector` keeps large maps out of WebGL, for export."""
    dataset = findings.dataset
    kind = "scatter" if vector or dataset.size <= _MOST_SVG_POINTS else "scattergl"
    size = float(np.clip(180 / np.sqrt(dataset.size), 3, 11))
    symbols = findings.node_table["symbol"].to_numpy()

    def points(nodes: Array, name: str, legend: bool = False, **marker: Any) -> dict[str, Any]:
        step = min(thinning(dataset.size), len(nodes) // _FEW_POINTS + 1)
        nodes = nodes[::step].astype(np.int32)
        if marker.get("coloraxis"):
            marker["color"] = dataset.values[by_value or ""][nodes].astype(np.float32)
        x, y = node_map.positions[nodes].T
        # A dict, since a trace object would be validated and copied twice.
        return {
            "type": kind,
            "x": x,
            "y": y,
            "mode": "markers",
            "marker": {"size": size, **marker},
            "customdata": nodes,
            "text": all_plain(symbols[nodes]),
            "name": plain(name, 32),
            "showlegend": legend,
            "hovertemplate": "<b>%{text}</b><br>%{fullData.name}<extra></extra>",
        }

    layout: dict[str, Any] = {"showlegend": True, "legend": LEGEND_BELOW, "dragmode": "pan"}
    view = view_of(node_map.positions @ (1, 1j))
    if by_value:
        known = np.isfinite(dataset.values[by_value])
        traces = [
            points(np.flatnonzero(~known), "No value", color=FAINT),
            points(np.flatnonzero(known), by_value, coloraxis="coloraxis"),
        ]
        layout["coloraxis"] = value_scale(dataset.values[by_value], by_value)
    else:
        groups = _classes(findings) if by_class else _clusters(findings, chosen)
        traces = [
            points(nodes, name, legend, color=colour) for nodes, name, colour, legend in groups
        ]
        if not by_class and not _has_legend(findings):
            layout["annotations"] = _labels(findings, node_map, chosen, view)
    if chosen is not None:
        ring: dict[str, Any] = {
            "color": "rgba(0,0,0,0)",
            "line": {"color": cluster_colour(chosen, findings.edits), "width": 1.5},
        }
        members = findings.clustering.members(chosen)
        traces.append(points(members, findings.names[chosen], size=size + 3, **ring))
    if marked is not None:
        look: dict[str, Any] = {"symbol": "diamond-open", "color": INK, "line": {"width": 2}}
        traces.append(points(marked, "Selected", size=size + 7, **look))
    return plane(traces, height, view, **layout)


def thinning(size: int) -> int:
    """Of a large group, a map of this many nodes draws one in so many."""
    return -(-size // _MOST_DRAWN_POINTS)


def sketch(positions: Array, numbers: Array | None = None, height: int = 340) -> go.Figure:
    """A light map, of a sample and without names. `numbers` gives each node's cluster, or -1."""
    drawn = np.arange(0, len(positions), len(positions) // _MOST_SVG_POINTS + 1)
    colours = np.full(len(drawn), GREY)
    if numbers is not None:
        colours = np.array(list(map(numbered_colour, numbers[drawn].tolist())))
    size = float(np.clip(140 / np.sqrt(len(drawn)), 3, 9))
    traces = []
    for colour in (FAINT, GREY, *PALETTE):
        if colour in colours:
            x, y = positions[drawn[colours == colour]].astype(np.float32).T
            marker = {"color": colour, "size": size}
            traces.append(go.Scatter(x=x, y=y, mode="markers", marker=marker, hoverinfo="skip"))
    return plane(traces, height)


_Group = tuple[Array, str, str, bool]


def _clusters(findings: Findings, chosen: int | None) -> list[_Group]:
    """The nodes, name, colour and place in the legend of each group, those at the back first."""
    clustering = findings.clustering
    shown = np.full(findings.dataset.size, -1)
    coloured = coloured_clusters(findings.significant)
    # Where clusters nest, the largest gives the colour; the chosen one is drawn over them all.
    for cluster in [*coloured[::-1], *([] if chosen is None else [chosen])]:
        shown[clustering.members(cluster)] = cluster
    rest = shown < 0
    groups = [
        (np.flatnonzero(rest & (clustering.labels < 0)), "In no cluster", FAINT, True),
        (np.flatnonzero(rest & (clustering.labels >= 0)), "Other clusters", _OTHERS, True),
    ]
    groups += [
        (
            np.flatnonzero(shown == c),
            findings.names[c],
            cluster_colour(c, findings.edits),
            _has_legend(findings),
        )
        for c in np.unique(shown[~rest]).tolist()
    ]
    return [group for group in groups if len(group[0])]


def _has_legend(findings: Findings) -> bool:
    """Once colours repeat, a legend would mislead, so names go on the map instead."""
    return findings.clustering.count <= len(PALETTE)


def _labels(
    findings: Findings, node_map: NodeMap, chosen: int | None, view: Array
) -> list[dict[str, Any]]:
    leading = [c for c in coloured_clusters(findings.significant).tolist() if findings.top_level[c]]
    clusters = list(dict.fromkeys(leading if chosen is None else [chosen, *leading]))
    middles = [np.median(node_map.positions[findings.clustering.members(c)], 0) for c in clusters]
    names = [findings.names[cluster] for cluster in clusters]
    return name_labels(names, np.reshape(middles, (-1, 2)) @ (1, 1j), 0, view)


def _classes(findings: Findings) -> list[_Group]:
    """A class takes the colour of the cluster that holds most of it, so the two views compare."""
    labels, clusters = np.array(findings.dataset.labels), findings.clustering.labels
    names, counts = np.unique(labels[labels != ""], return_counts=True)
    largest = names[np.argsort(-counts, kind="stable")][: len(PALETTE)]
    free = list(range(len(PALETTE)))
    groups = []
    for name in largest.tolist():
        shared = np.bincount(clusters[labels == name] + 1, minlength=len(PALETTE) + 1)[1:]
        colour = free.pop(int(np.argmax(shared[free])))
        groups.append((np.flatnonzero(labels == name), name, PALETTE[colour], True))
    others = np.flatnonzero(~np.isin(labels, largest))
    rest = [(others, "Other or unknown", GREY, True)] if len(others) else []
    return rest + sorted(groups, key=lambda group: group[1])
