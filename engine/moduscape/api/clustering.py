"""`moduscape.cluster` and its result."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from moduscape.analysis.fates import hit_fates
from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.maps.projections import Technique
from moduscape.analysis.training import curves_table, embedding_table
from moduscape.api.context import Listener, local_context
from moduscape.api.editing import Editable
from moduscape.api.experiment_result import ExperimentResult
from moduscape.api.files import PathLike, as_source, save
from moduscape.api.loading import load
from moduscape.api.network_figure import NetworkFigure, cluster_positions
from moduscape.core.context import Device
from moduscape.core.dataset import Kind
from moduscape.core.edits import Edits
from moduscape.core.errors import InputError
from moduscape.export.formats import FIGURE_EXTENSIONS, RUN_EXTENSIONS, run_bytes
from moduscape.export.methods_text import methods_paragraph
from moduscape.export.record import method_caveats
from moduscape.runs.run import Request, Run
from moduscape.runs.runfile import EXTENSION, read_run
from moduscape.studies import attachments
from moduscape.studies.experiment_runs import experiment_of, renamed, with_experiment

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False, repr=False)
class Result(Editable):
    """A run, as tables, figures and files. Clusters are numbered from 1, largest first."""

    run: Run
    knowledge: Knowledge

    @cached_property
    def findings(self) -> Findings:
        return attachments.findings_of(self.run, self.knowledge)

    @cached_property
    def experiment(self) -> ExperimentResult | None:
        """What `hits` found, if the run was saved with that."""
        findings = experiment_of(self.run, self.knowledge)
        return ExperimentResult(self.run, findings) if findings else None

    def to_frame(self) -> pd.DataFrame:
        """A row for each membership, and one with no cluster for each node that is in none."""
        return self.findings.membership_table.copy()

    def clusters(self) -> pd.DataFrame:
        """A row for each cluster: its name, size, density, q, known complex and parent."""
        return self.findings.cluster_table.copy()

    def scores(self) -> dict[str, float]:
        """ACC, F1, NMI, ARI and FM against the dataset's labels; empty if it has none."""
        return dict(self.findings.class_scores)

    def caveats(self) -> list[str]:
        """What to know about the method before trusting its scores on these data."""
        return list(method_caveats(self.run))

    def naming_note(self) -> str:
        """For an opened run: where its names come from, unless today's would be the same."""
        return attachments.naming_note(self.run, self.findings)

    def renamed(self) -> Result:
        """The same clusters, with the names, terms and known complexes of today's annotations."""
        return Result(renamed(self.run), self.knowledge)

    def fates(self) -> pd.DataFrame:
        """A row for each name of the protein list: its clusters, or why it has none."""
        return hit_fates(self.run.dataset, self.findings.clustering)

    def methods_paragraph(self) -> str:
        """What was done, for a paper."""
        return methods_paragraph(self.run, self.findings)

    def embedding(self) -> pd.DataFrame:
        """A row for each node, with the vector that the method learned for it."""
        return embedding_table(self.run.dataset, self.run.clustering)

    def curves(self) -> pd.DataFrame:
        """A row for each epoch of training: its losses and, with labels, ACC at some of them."""
        return curves_table(self.run.dataset, self.run.clustering)

    def with_reruns(self, progress: Listener = None) -> Result:
        """The same clusters, with q from reruns on rewired networks instead of the bound."""
        significance = attachments.significance_by_reruns(local_context(progress), self.run)
        return Result(self.run.attach(attachments.SIGNIFICANCE, significance), self.knowledge)

    def with_stability(self, progress: Listener = None) -> Result:
        """The same clusters, with how often each comes back without a tenth of the edges."""
        stability = attachments.stability_of(local_context(progress), self.run)
        return Result(self.run.attach(attachments.STABILITY, stability), self.knowledge)

    def figure(self, technique: Technique = "tsne", progress: Listener = None) -> go.Figure:
        """The map of all nodes by "tsne", "umap" or "pca", coloured by cluster."""
        from moduscape.plots.maps import cluster_map

        node_map = attachments.map_of(local_context(progress), self.run, technique)
        return cluster_map(self.findings, node_map, vector=True)

    def save(self, file: PathLike) -> None:
        """The extension picks the format."""
        save(file, RUN_EXTENSIONS, partial(run_bytes, self.run, self.findings))

    def draw(
        self,
        clusters: Iterable[int] | None = None,
        *,
        colour_by: str | None = None,
        opened: Iterable[int] = (),
        width_mm: float | None = None,
    ) -> NetworkFigure:
        """The network figure of these clusters, or of the leading ones.

        colour_by: one of your columns of numbers. opened: clusters that must not fold into discs.
        """
        from moduscape.plots.drawing.figure import draw_clusters

        count = self.findings.clustering.count
        drawing = draw_clusters(
            self.findings,
            None if clusters is None else cluster_positions(clusters, count),
            by_value=colour_by,
            opened=cluster_positions(opened, count),
            width_mm=width_mm,
        )
        return NetworkFigure(drawing.svg)

    def save_figure(
        self,
        file: PathLike,
        title: str = "Overview",
        *,
        cluster: int = 1,
        width_mm: float | None = None,
    ) -> None:
        """One of the Export page's figures, by its title there, as SVG, PNG, PDF or HTML."""
        from moduscape.export.figures import figure_bytes
        from moduscape.export.gallery import MAPS, OVERVIEW, SUBNETWORK, exhibits
        from moduscape.plots.drawing.sizes import SINGLE_COLUMN

        if title in (OVERVIEW, SUBNETWORK):
            self.draw([cluster] if title == SUBNETWORK else None, width_mm=width_mm).save(file)
            return
        run, exists = self.run, 1 <= cluster <= self.findings.clustering.count
        if cluster != 1 and not exists:
            raise InputError(f"There is no cluster {cluster}.")
        if technique := MAPS.get(title):
            run = run.attach(technique, attachments.map_of(local_context(), run, technique))
        found = exhibits(run, self.findings, cluster - 1 if exists else None)
        if title not in found:
            titles = dict.fromkeys((OVERVIEW, SUBNETWORK, *found, *MAPS))
            raise InputError(f"There is no figure {title}. Choose from {', '.join(titles)}.")
        printed = found[title].printed(width_mm or SINGLE_COLUMN)
        save(file, FIGURE_EXTENSIONS, partial(figure_bytes, printed))

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def _edited(self, edits: Edits) -> Self:
        edited = replace(self, run=self.run.attach(attachments.EDITS, edits))
        vars(edited)["findings"] = self.findings.with_edits(edits)
        return edited

    def __repr__(self) -> str:
        run = self.run
        what = f"{run.clustering.in_words} of {run.dataset.name} by {run.request.method}"
        return f"<{'. '.join(filter(None, (what, self.naming_note())))}>"


def cluster(
    data: Any,
    method: str = "auto",
    *,
    features: Any = None,
    kind: Kind | None = None,
    seed: int = 0,
    device: Device = "auto",
    progress: Listener = None,
    **settings: Any,
) -> Result:
    """Cluster a dataset, or anything that `load` reads. Further keywords are the method's settings.

    progress: called with each step's `text` and `fraction`.
    """
    request = Request.of(load(data, features=features, kind=kind), method, settings, seed, device)
    return result_of(request, progress)


def result_of(request: Request, progress: Listener = None) -> Result:
    run = attachments.run_with_q(local_context(progress), request)
    return Result(run, Knowledge(run.dataset))


def open_run(file: PathLike) -> Result:
    """Open a .moduscape file from the dashboard, a command or `Result.save`."""
    run = read_run(as_source(file))
    return Result(run, attachments.knowledge_of(run))


def as_result(data: Any) -> Result | None:
    """The run that this is, or whose file it names."""
    if isinstance(data, ExperimentResult):
        return Result(with_experiment(data.run, data.findings), data.findings.knowledge)
    if isinstance(source := as_source(data), Path) and source.suffix.lower() == EXTENSION:
        return open_run(source)
    return data if isinstance(data, Result) else None
