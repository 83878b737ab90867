"""An experiment's findings as one HTML file that needs no network."""

from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from moduscape.analysis.experiment.fates import FATES
from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.grid import grid_of
from moduscape.analysis.experiment.readings import ratio_title
from moduscape.export.experiment.dot_plot import dot_plot
from moduscape.export.experiment.prose import experiment_paragraph, experiment_record
from moduscape.export.pages import TEMPLATES
from moduscape.plots.drawing.figure import draw_experiment
from moduscape.plots.style import DIRECTION_COLOURS, translucent
from moduscape.runs.run import Run

_MOST_FINDINGS, _MOST_MODULES, _MOST_HITS = 500, 30, 2000
_MOST_MEMBERS, _MOST_RATIO_ROWS, _MOST_RATIO_COLUMNS, _MOST_TERMS = 150, 15, 12, 4


def report_bytes(run: Run, result: ExperimentFindings, **look: Any) -> bytes:
    """look: the options of `draw_experiment`."""
    grid = grid_of(result, _MOST_MODULES)
    leading = grid.dots.sort_values("row")["cluster"].unique().tolist()
    page = TEMPLATES.get_template("experiment.html").render(
        run=run,
        result=result,
        source=result.experiment.origin.source or "an experiment",
        drawing=result.found and Markup(draw_experiment(result, **look).svg),
        dot_plot=Markup(dot_plot(result)),
        legend=grid.legend,
        findings=result.table.head(_MOST_FINDINGS).to_dict("records"),
        colours=DIRECTION_COLOURS,
        leading={number: _close_up(result, number) for number in leading},
        hits=_hits(result.fates),
        meanings=FATES,
        paragraph=experiment_paragraph(run, result),
        caveats=[
            *filter(None, [result.caveat, result.enrichment and result.knowledge.circularity])
        ],
        record=experiment_record(run, result),
    )
    return page.encode()


def _close_up(result: ExperimentFindings, number: int) -> dict[str, Any]:
    """The members' states are those of the module's best finding."""
    findings = result.table[result.table["cluster"] == number].sort_values("p", kind="stable")
    comparison = findings["comparison"].iloc[0]
    members = result.members(number - 1, result.experiment.comparisons.index(comparison))
    folded = result.folded[result.folded["folded_under"] == number]
    terms = result.enrichment.of_cluster(number, folded=True) if result.enrichment else None
    return {
        "name": result.names[number - 1],
        "size": len(members),
        "findings": findings.to_dict("records"),
        "states": members.head(_MOST_MEMBERS).groupby("state", sort=False)["symbol"].agg(list),
        "more": len(members) - _MOST_MEMBERS,
        "folded": folded["name"].unique().tolist(),
        "terms": [] if terms is None else terms.head(_MOST_TERMS).to_dict("records"),
        "ratios": _ratios(result, members, findings["comparison"]),
    }


def _ratios(result: ExperimentFindings, members: pd.DataFrame, best: pd.Series) -> dict[str, Any]:
    """Each cell's number and colour, on a scale that is centred on no change."""
    if result.readings.ratios is None:
        return {}
    everyone = pd.Index(result.experiment.comparisons)
    columns = np.arange(len(everyone))
    if len(columns) > _MOST_RATIO_COLUMNS:
        columns = np.sort(everyone.get_indexer(best.unique()[:_MOST_RATIO_COLUMNS]))
    nodes = members[ratio_title(result.experiment)].dropna().abs().nlargest(_MOST_RATIO_ROWS).index
    ratios = result.readings.ratios[np.ix_(columns, nodes)]
    largest = np.nanmax(np.abs(ratios), initial=1)

    def cell(ratio: float) -> tuple[str, str]:
        if np.isnan(ratio):
            return "", "none"
        colour = DIRECTION_COLOURS["up" if ratio > 0 else "down"]
        return f"{ratio:.1f}", translucent(colour, 0.6 * abs(ratio) / largest)

    rows = zip(everyone[columns], ratios, strict=True)
    return {"symbols": result.symbols[nodes], "rows": {name: [*map(cell, r)] for name, r in rows}}


def _hits(fates: pd.DataFrame) -> list[dict[str, Any]]:
    """By comparison and fate. The groups share the room for names."""
    groups = fates.groupby(["comparison", "fate"], sort=False).indices
    most = max(_MOST_HITS // max(len(groups), 1), 5)
    return [
        {
            "comparison": comparison,
            "fate": fate,
            "count": len(rows),
            "hits": fates.iloc[rows[:most]].to_dict("records"),
        }
        for comparison in fates["comparison"].unique()
        for fate in FATES
        if len(rows := groups.get((comparison, fate), ()))
    ]
