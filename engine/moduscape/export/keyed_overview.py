"""The overview for paper, where names would hide the discs: numbers, and a key below."""

import numpy as np
import plotly.graph_objects as go

from moduscape.analysis.findings import Findings
from moduscape.plots.overview import disc_colours, leading_discs, overview
from moduscape.plots.style import ink_on, plain

_MM_A_KEY_ENTRY = 8
_NUMBER_MM = 3.6
_WIDEST_DRAWING_MM = 130
_LONGEST_NAME = 66


def keyed_overview(findings: Findings, by_value: str | None, width_mm: float) -> go.Figure:
    discs = findings.discs
    span = 2 * np.max(abs(discs.centres) + discs.radii)
    room = _NUMBER_MM / min(width_mm, _WIDEST_DRAWING_MM) * span
    # A number goes on its disc or, where that is too small, just above it.
    digits = np.floor(np.log10(np.arange(len(discs.radii)) + 1)) + 1
    inside = discs.radii > (0.15 + 0.2 * digits) * room
    on_disc = discs.centres + 0.8 * (discs.handles - discs.centres)
    spots = np.where(inside, on_disc, discs.centres + 1j * (discs.radii + 0.4 * room))
    numbered: list[int] = []
    for cluster in leading_discs(findings).tolist():
        is_clear = np.all(abs(spots[numbered] - spots[cluster]) > room)
        if is_clear and len(numbered) < 2 * round(width_mm / _MM_A_KEY_ENTRY / 2):
            numbered.append(cluster)

    figure = overview(findings, by_value=by_value).update_traces(showlegend=False)
    figure.layout.update(annotations=(), showlegend=True, overwrite=True)
    colours = disc_colours(findings, by_value)
    for cluster in sorted(numbered):
        number, spot = f"<b>{cluster + 1}</b>", spots[cluster]
        ink = ink_on(colours[cluster]) if inside[cluster] else None
        figure.add_scatter(
            x=[spot.real], y=[spot.imag], mode="text", text=[number], showlegend=True,
            textfont={"color": ink},
            name=f"{number} {plain(findings.names[cluster], _LONGEST_NAME)}",
        )  # fmt: skip
    return figure
