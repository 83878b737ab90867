"""Findings as a grid of modules by comparisons, for the dot plot on a page and in a file."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.core.arrays import Array

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 60
# Past this many, comparisons with no finding get no column.
_MOST_COLUMNS = 12
# The −log₁₀ q of the largest dot.
_STRONGEST = 8
KEY_Q = {"q = 0.05": -np.log10(0.05), "q = 0.001": 3, f"q ≤ 1e-{_STRONGEST}": _STRONGEST}


@dataclass(frozen=True, eq=False)
class Grid:
    """`rows` and `columns` are labels. `dots` are rows of `ExperimentFindings.significant`.

    They also have a `row`, a `column`, and their comparison's `position` in the experiment.
    """

    rows: list[str]
    columns: list[str]
    dots: pd.DataFrame
    omissions: str

    @property
    def directions(self) -> list[str]:
        return [each for each in ("up", "down") if (self.dots["direction"] == each).any()]

    @property
    def legend(self) -> str:
        rings = " A ring repeats a better finding of its column."
        return (
            "Each dot is a module that a comparison points to; larger dots have a smaller q."
            + rings * bool(self.dots["folded_under"].any())
        )

    @property
    def caption(self) -> str:
        return f"{self.legend} {self.omissions}".strip()


def grid_of(result: ExperimentFindings, most: int = MOST_ROWS) -> Grid:
    """Each module lies by its first comparison, so that the dots run down a diagonal."""
    import pandas as pd

    significant, everyone = result.significant, pd.Index(result.experiment.comparisons)
    findings = significant[significant["folded_under"] == 0]
    # Every comparison gets its best finding in before any gets its second.
    turns = findings.groupby("comparison").cumcount()
    chosen = findings["cluster"].iloc[np.lexsort((-findings["neg_log10_q"], turns))].unique()[:most]
    clusters = pd.Index(findings.loc[findings["cluster"].isin(chosen), "cluster"].unique())
    dots = significant[significant["cluster"].isin(clusters)]
    columns = everyone
    if len(everyone) > _MOST_COLUMNS:
        columns = everyone[everyone.isin(dots["comparison"])]
    dots = dots.assign(
        row=clusters.get_indexer(dots["cluster"]),
        column=columns.get_indexer(dots["comparison"]),
        position=everyone.get_indexer(dots["comparison"]),
    )
    omissions = []
    if len(clusters) < len(result.found):
        omissions.append(f"Shown are the leading {len(clusters)} of {len(result.found):,} modules.")
    if len(columns) < len(everyone):
        omissions.append("Comparisons with no dot are left out.")
    rows = [result.names[number - 1] for number in clusters]
    return Grid(rows, list(columns), dots, " ".join(omissions))


def diameters(neg_log10_q: Array) -> Array:
    """In pixels on a screen. 16 is the most that Plotly draws in a legend."""
    widths: Array = 4 + 12 * np.sqrt(np.minimum(neg_log10_q, _STRONGEST) / _STRONGEST)
    return widths
