"""The ten proteins that three lessons share, and their drawing."""

from collections.abc import Iterable, Sequence

import numpy as np
import plotly.graph_objects as go

from moduscape.core.arrays import Array, edges_of, symmetric_adjacency
from moduscape.core.dataset import Dataset
from moduscape.plots.hulls import hulls
from moduscape.plots.style import GREY, plane, strokes, translucent
from moduscape.studies.lessons.pictures import HEIGHT, LARGE, enlarged

NAMES = tuple("ABCDEFGHIJ")
_EDGES = ("AB", "AC", "AD", "BC", "BD", "CD", "CE", "DE", "EF", "FG", "FH", "GH", "GI", "HI", "IJ")
_PLACES = np.array([1j, -1j, 1.7 + 1j, 1.7 - 1j, 3, 4.3, 5.5 + 1j, 5.5 - 1j, 6.7, 7.6 - 1j])


def nodes_of(names: str) -> Array:
    return np.array([NAMES.index(name) for name in names])


def names_of(nodes: Iterable[int]) -> str:
    return "".join(NAMES[node] for node in nodes if node >= 0)


def toy() -> Dataset:
    sources, targets = np.array([nodes_of(edge) for edge in _EDGES]).T
    adjacency = symmetric_adjacency(len(NAMES), sources, targets, np.ones(len(_EDGES)))
    return Dataset("Ten proteins", "network", NAMES, adjacency)


def drawing(
    colours: Iterable[str], notes: Sequence[str] = (), rings: Sequence[tuple[Array, str]] = ()
) -> go.Figure:
    """A colour and a note for each node. A ring is some nodes and the colour drawn around them."""
    traces = []
    for number, (nodes, colour) in enumerate(rings):
        # Margins differ, so that rings which share a side can be told apart.
        [outline] = hulls(_PLACES[nodes][None], np.array([0.46 + 0.07 * (number % 4)]))
        closed = np.append(outline, outline[0])[None]
        look = {"fill": "toself", "fillcolor": translucent(colour, 0.1)}
        traces.append(strokes(closed, line={"color": colour, "width": 2}, **look))
    ends = np.column_stack(edges_of(toy().network)[:2])
    traces.append(strokes(_PLACES[ends], line={"color": GREY, "width": 3}))
    clear_of_rings = 1.25j if rings else 0.8j
    beside = _PLACES + np.where(_PLACES.imag, 0.85j * _PLACES.imag, clear_of_rings)
    traces.append(go.Scatter(x=beside.real, y=beside.imag, mode="text", text=list(notes)))
    traces.append(
        go.Scatter(
            x=_PLACES.real,
            y=_PLACES.imag,
            mode="markers+text",
            marker={"color": list(colours), "size": 42, "opacity": 1},
            text=[f"<b>{name}</b>" for name in NAMES],
            textfont={"color": "white", "size": LARGE + 2},
        )
    )
    return enlarged(plane(traces, HEIGHT)).update_xaxes(range=(-0.8, 8.3))
