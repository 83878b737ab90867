"""One module in an experiment: its members' states, their values, and their place in a volcano."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.readings import RATIO, P
from moduscape.analysis.findings import value_column
from moduscape.core.arrays import Array
from moduscape.data.parsing.titles import Idea, read_title
from moduscape.plots.enrichment import named_ticks
from moduscape.plots.style import (
    ACCENT,
    DIRECTION_COLOURS,
    GREY,
    INK,
    all_plain,
    colour_bar,
    diverging_scale,
    figure,
    plain,
)

MOST_ROWS = 30
_HEIGHT, _FEWEST_COLUMNS = 420, 3
_SHAPES = {"hit": "circle", "bait": "star", "measured": "square", "unmeasured": "circle-open"}
_MOST_LABELS = 10
# Of the proteins in one cell of this grid, a volcano draws one.
_CELLS = 70
_SMALLEST_P = 1e-300


def title_of(findings: ExperimentFindings, name: str) -> str:
    """Of one of the readings' numbers."""
    if name == RATIO:
        return findings.experiment.stand_in or "log₂ ratio"
    return name.removeprefix(value_column(""))


def is_probability(findings: ExperimentFindings, name: str) -> bool:
    """Such as a p-value or an FDR, where less is more."""
    return read_title(title_of(findings, name)).has(Idea.P | Idea.ADJUSTED, but=Idea.LOG)


def member_heat(
    findings: ExperimentFindings, members: pd.DataFrame, comparison: int, name: str
) -> tuple[go.Figure, int]:
    """Of one of the readings' numbers, or of the hits for "". With the count of rows that it has.

    Members and comparisons with nothing to show are left out.
    """
    readings, nodes = findings.readings, members.index.to_numpy()
    is_hit = readings.is_hit[:, nodes].T
    values = readings.numbers[name][:, nodes].T if name else np.where(is_hit, 1, np.nan)
    is_known = np.isfinite(values) | is_hit
    [rows], [columns] = np.nonzero(is_known.any(axis=1)), np.nonzero(is_known.any(axis=0))
    cells, title = np.ix_(rows[:MOST_ROWS], columns), plain(title_of(findings, name), 30)
    values, is_hit = values[cells], is_hit[cells]
    symbols = all_plain(members["symbol"].to_numpy()[rows[:MOST_ROWS]])
    names = [plain(findings.experiment.comparisons[column], 30) for column in columns]
    heat = go.Heatmap(
        z=values,
        text=np.where(is_hit, "•", ""),
        texttemplate="%{text}",
        textfont={"size": 16},
        hovertext=[[f"<b>{symbol}</b> in {each}" for each in names] for symbol in symbols],
        hovertemplate=f"%{{hovertext}}{f'<br>{title}: %{{z:.3g}}' * bool(name)}<extra></extra>",
        hoverongaps=False,
        xgap=2,
        ygap=2,
        showscale=bool(name),
        colorbar=colour_bar(title),
        **_heat_scale(findings, values, name),
    )
    ticks = [f"<b>{n}</b>" if c == comparison else n for c, n in zip(columns, names, strict=True)]
    longest = max(map(len, names), default=0)
    is_slanted = longest * len(names) > 30
    still = {"showgrid": False, "zeroline": False, "fixedrange": True}
    across = {**named_ticks(ticks), **still, "side": "top", "tickangle": -55 * is_slanted}
    # One or two columns would be stretched into bars.
    across["range"] = (-0.5, max(len(names), _FEWEST_COLUMNS) - 0.5)
    down = {**named_ticks(list(symbols)), **still, "autorange": "reversed"}
    height = 50 + 6 * longest * is_slanted + min(34 * len(symbols), max(300, 17 * len(symbols)))
    return figure([heat], max(height, 180), xaxis=across, yaxis=down), len(rows)


def volcano(findings: ExperimentFindings, members: pd.DataFrame, comparison: int) -> go.Figure:
    ratios, p = (findings.readings.numbers[name][comparison] for name in (RATIO, P))
    places = ratios - 1j * np.log10(p.clip(_SMALLEST_P))
    members = members[np.isfinite(places[members.index])]
    others = _thinned(places, np.setdiff1d(np.flatnonzero(np.isfinite(places)), members.index))
    nodes = members.index.to_numpy()

    def points(nodes: Array, **look: Any) -> go.Scatter:
        return go.Scatter(
            x=places[nodes].real,
            y=places[nodes].imag,
            hovertext=all_plain(findings.symbols[nodes]),
            hovertemplate="<b>%{hovertext}</b><br>%{x:.2f}, −log₁₀ p = %{y:.1f}<extra></extra>",
            cliponaxis=False,
            **look,
        )

    marker = {
        "size": 10,
        "color": _colours(findings, members, ACCENT),
        "symbol": members["state"].map(_SHAPES).tolist(),
        "line": {"color": "white", "width": 1},
    }
    labels = np.where(_are_apart(places, nodes), all_plain(members["symbol"]), "")
    marked = points(
        nodes, mode="markers+text", marker=marker, text=labels, textposition="top center"
    )
    crowd = points(others, mode="markers", marker={"size": 4, "color": GREY})
    return figure(
        [crowd, marked],
        _HEIGHT,
        xaxis={"title": plain(title_of(findings, RATIO), 40), "zeroline": True},
        yaxis={"title": "−log₁₀ p", "rangemode": "tozero"},
        margin={"l": 8, "r": 24, "t": 24, "b": 8},
    )


def _colours(findings: ExperimentFindings, members: pd.DataFrame, rest: str = INK) -> Array:
    """Hits by their direction."""
    colours = np.full(len(members), ACCENT)
    if findings.readings.is_directed:
        colours = np.where(members[RATIO] > 0, DIRECTION_COLOURS["up"], DIRECTION_COLOURS["down"])
    return np.where(members["state"] == "hit", colours, rest)


def _heat_scale(findings: ExperimentFindings, values: Array, name: str) -> dict[str, Any]:
    if name == RATIO:
        scale = diverging_scale(np.abs(values[np.isfinite(values)]).max(initial=0) or 1)
        return {"colorscale": scale["colorscale"], "zmin": scale["cmin"], "zmax": scale["cmax"]}
    colours = ("#CFE8E6", ACCENT) if name else (ACCENT, ACCENT)
    return {"colorscale": colours, "reversescale": is_probability(findings, name)}


def _thinned(places: Array, nodes: Array) -> Array:
    """Points that hide each other would only slow the browser."""
    cells = np.round(_in_unit_square(places)[nodes] * _CELLS)
    kept: Array = nodes[np.unique(cells, return_index=True)[1]]
    return kept


def _are_apart(places: Array, nodes: Array) -> Array:
    """Which of the nodes get a label: the highest first, if no other label is in the way."""
    spots, is_labelled = _in_unit_square(places)[nodes], np.zeros(len(nodes), bool)
    for place in np.argsort(-spots.imag):
        gaps = spots[is_labelled] - spots[place]
        is_free = ((abs(gaps.real) > 0.17) | (abs(gaps.imag) > 0.045)).all()
        is_labelled[place] = is_free and len(gaps) < _MOST_LABELS
    return is_labelled


def _in_unit_square(places: Array) -> Array:
    known = np.append(places[np.isfinite(places)], 0)
    scaled: Array = places.real / (np.ptp(known.real) or 1) + 0j
    scaled.imag = places.imag / (np.ptp(known.imag) or 1)
    return scaled
