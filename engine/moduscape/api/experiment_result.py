"""The result of `moduscape.hits`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Self

import pandas as pd

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.grid import grid_of
from moduscape.api.editing import Editable
from moduscape.api.files import PathLike, save
from moduscape.api.network_figure import NetworkFigure, cluster_positions
from moduscape.core.edits import Edits
from moduscape.core.errors import InputError
from moduscape.data.messages import how_it_was_read, listed
from moduscape.export.experiment.formats import EXPERIMENT_EXTENSIONS, experiment_bytes
from moduscape.export.experiment.prose import experiment_paragraph
from moduscape.runs.run import Run
from moduscape.studies.attachments import EDITS

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False, repr=False)
class ExperimentResult(Editable):
    """The modules that each comparison points to. `run` is the whole network's.

    guesses: how the table was read, each as a line of text.
    """

    run: Run
    findings: ExperimentFindings
    guesses: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        return self.findings.headline

    @property
    def explanation(self) -> str:
        """Why there is no finding, or ""."""
        return self.findings.explanation

    @property
    def notes(self) -> list[str]:
        """What was left out of the table, and how much of it the network has."""
        return [*how_it_was_read(self.findings.experiment.origin), self.findings.coverage]

    def to_frame(self) -> pd.DataFrame:
        """A row for each finding."""
        return self.findings.table.copy()

    def comparisons(self) -> pd.DataFrame:
        """A row for each comparison: the size of its background, its hits and its findings."""
        return self.findings.comparisons.copy()

    def folded(self) -> pd.DataFrame:
        """The significant modules that repeat a finding, whose cluster is `folded_under`."""
        return self.findings.folded.copy()

    def members(self) -> pd.DataFrame:
        """A row for each member of each finding: hit, measured or unmeasured, with its numbers."""
        return self.findings.member_table.copy()

    def fates(self) -> pd.DataFrame:
        """A row for each hit of each comparison: its finding or why it has none, and partners."""
        return self.findings.fates.copy()

    def terms(self) -> pd.DataFrame:
        """The enriched terms of the found modules, against what was measured."""
        enrichment = self.findings.enrichment
        return enrichment.table.copy() if enrichment else pd.DataFrame()

    def versus(self, first: str, second: str) -> pd.DataFrame:
        """The modules that two comparisons share, and those that only one of them finds."""
        return self.findings.versus(self._position(first), self._position(second))

    def with_max_q(self, max_q: float) -> ExperimentResult:
        return replace(self, findings=replace(self.findings, max_q=max_q))

    def methods_paragraph(self) -> str:
        """What was done, for a paper."""
        return experiment_paragraph(self.run, self.findings)

    def figure(self) -> go.Figure:
        """The dot plot of modules by comparisons."""
        from moduscape.plots.findings import finding_dots

        return finding_dots(grid_of(self.findings))

    def save(self, file: PathLike) -> None:
        """The extension picks the format."""
        save(file, EXPERIMENT_EXTENSIONS, partial(experiment_bytes, self.run, self.findings))

    def draw(
        self,
        comparisons: str | Iterable[str] | None = None,
        *,
        colour_by: str | None = None,
        loose_hits: bool = True,
        opened: Iterable[int] = (),
        width_mm: float | None = None,
    ) -> NetworkFigure:
        """The network figure of these comparisons, or of all.

        colour_by: "module", or one of the table's scores; by default its ratios, if it has any.
        loose_hits: also list the hits in no module. opened: clusters that must not fold into discs.
        """
        from moduscape.plots.drawing.figure import draw_experiment

        names = [comparisons] if isinstance(comparisons, str) else comparisons or ()
        drawing = draw_experiment(
            self.findings,
            [*map(self._position, dict.fromkeys(names))] or None,
            by_value=colour_by,
            with_loose_hits=loose_hits,
            opened=cluster_positions(opened, self.findings.modules.clustering.count),
            width_mm=width_mm,
        )
        return NetworkFigure(drawing.svg)

    def save_figure(
        self, file: PathLike, title: str = "Overview", *, width_mm: float | None = None
    ) -> None:
        """The "Overview" or the "Dot plot", which is as wide as it needs, as SVG, PDF or PNG."""
        from moduscape.export.experiment.dot_plot import dot_plot

        if title == "Overview":
            self.draw(width_mm=width_mm).save(file)
        elif title == "Dot plot":
            NetworkFigure(dot_plot(self.findings)).save(file)
        else:
            raise InputError(f"There is no figure {title}. Choose from Overview, Dot plot.")

    def _position(self, comparison: str) -> int:
        if comparison not in (known := self.findings.experiment.comparisons):
            offered = listed(known, 12)
            raise InputError(f"There is no comparison {comparison}. Choose from {offered}.")
        return known.index(comparison)

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def _edited(self, edits: Edits) -> Self:
        return replace(
            self, run=self.run.attach(EDITS, edits), findings=self.findings.with_edits(edits)
        )

    def __repr__(self) -> str:
        return f"<{self.headline}>"
