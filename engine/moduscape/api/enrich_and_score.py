"""`moduscape.enrich` and `moduscape.score`, for a result or any table of clusters."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from moduscape.analysis.findings import score_table
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.scores.complex_scores import reference_for
from moduscape.analysis.terms import enrichment
from moduscape.api.clustering import Result, as_result
from moduscape.api.context import Listener, local_context
from moduscape.api.files import PathLike, as_source, as_table, save
from moduscape.core.context import reporting_to
from moduscape.core.errors import InputError
from moduscape.core.evidence import MAX_Q
from moduscape.data.files import Upload
from moduscape.data.known import references
from moduscape.data.known.annotations import Evidence, read_annotations
from moduscape.data.known.ontology import ASPECTS
from moduscape.data.messages import how_it_was_read
from moduscape.data.names.genes import recognise_organism
from moduscape.data.names.organisms import Organism, find_organism
from moduscape.data.proteins.backgrounds import read_background
from moduscape.data.readers.cluster_tables import ClusterTable, read_clusters
from moduscape.data.services.gene_ontology import current_annotations, needs_string_names
from moduscape.export.tables import TABLE_EXTENSIONS, table_bytes
from moduscape.runs.run import KNOWLEDGE

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False, repr=False)
class Terms:
    """Each cluster's enriched terms. `caption` names the background and the GO release.

    notes: how the files were read, and what was left out of them.
    """

    enrichment: enrichment.Enrichment
    cluster_ids: tuple[str, ...]
    notes: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        return self.enrichment.caption

    def to_frame(self) -> pd.DataFrame:
        table, ids = self.enrichment.table, self.cluster_ids
        numbered = all(name.isdecimal() and name == str(int(name)) for name in ids)
        as_written = np.array([int(name) for name in ids] if numbered else ids)
        return table.assign(cluster=as_written[table["cluster"] - 1])

    def figure(self, cluster: int | str = 1) -> go.Figure:
        """Bars of one cluster's best terms."""
        from moduscape.plots.enrichment import term_bars

        if str(cluster) not in self.cluster_ids:
            raise InputError(f"There is no cluster {cluster}.")
        position = self.cluster_ids.index(str(cluster))
        return term_bars(self.enrichment.of_cluster(position + 1, folded=True), position)

    def save(self, file: PathLike) -> None:
        save(file, TABLE_EXTENSIONS, partial(table_bytes, self.to_frame()))

    def __repr__(self) -> str:
        return f"<{len(self.enrichment.table):,} enriched terms. {self.caption}>"


def enrich(
    clusters: Any,
    *,
    organism: str | None = None,
    gaf: PathLike | None = None,
    obo: PathLike | None = None,
    gmt: PathLike | None = None,
    download: bool = False,
    background: PathLike | Sequence[str] = "network",
    evidence: Evidence = "all",
    aspects: Collection[str] = tuple(ASPECTS),
    max_q: float = MAX_Q,
    progress: Listener = None,
) -> Terms:
    """Test every cluster of a result, a run file or any table of clusters.

    organism: recognised from the names if not given.
    gaf, obo, gmt: your own annotations. download: GO's current ones instead of the bundled.
    background: "network" (the table's nodes, or all that a result's experiment measured),
        "genome", a list of names, a file or a frame.

    A stored run gives the terms that it was saved with, unless any of these is chosen.
    """
    result = as_result(clusters)
    is_as_stored = (
        not (organism or gaf or obo or gmt or download)
        and isinstance(background, str)
        and (background, evidence, max_q) == ("network", "all", MAX_Q)
        and {aspect.upper() for aspect in aspects} == set(ASPECTS)
    )
    if result and is_as_stored and (terms := _stored_terms(result)):
        return terms
    with reporting_to(context := local_context(progress)):
        table, organism = _clusters_and_organism(result or clusters, organism)
        context.progress("Reading the annotations")
        if download:
            found = _organism(organism, table)
            translated = needs_string_names(found, table.nodes)
            annotations = current_annotations(context, found, evidence, translated)
        else:
            if gmt:
                own = organism or recognise_organism(table.nodes)
            else:
                own = None if gaf else _organism(organism, table)
            annotations = read_annotations(
                gaf=as_source(gaf),
                obo=as_source(obo),
                gmt=as_source(gmt),
                evidence=evidence,
                organism=own,
            )
    is_named = isinstance(background, str) and background in ("network", "genome")
    against: Any = background if is_named else as_table(background)
    if result and is_named and against == "network":
        stored = result.knowledge.background if result.experiment else None
        against = stored or Knowledge(result.run.dataset).measured or against
    notes = how_it_was_read(table.origin, named=True)
    if result and _was_stored(result):
        notes.append("These terms were tested afresh, and may differ from those of the saved run.")
    notes += [f"Left out {d.count:,} annotations: {d.reason}." for d in annotations.dropped]
    notes += [f"{annotations.release}: {note}" for note in annotations.notes]
    if isinstance(against, Path | Upload):
        proteins = read_background(against, table.nodes)
        against = proteins.names
        notes += how_it_was_read(proteins.origin, named=True)
    context.progress("Testing each cluster's terms")
    tested = enrichment.enrich(
        table.nodes, table.membership, annotations, background=against, max_q=max_q, aspects=aspects
    )
    return Terms(tested, table.ids, tuple(notes))


def score(
    clusters: Any, reference: PathLike, *, organism: str | None = None, progress: Listener = None
) -> pd.DataFrame:
    """Score clusters against known complexes, beside shuffled clusters of the same sizes.

    reference: a file, "go" for the bundled GO-derived set, or "complex-portal" to download that.
    """
    table, organism = _clusters_and_organism(clusters, organism)
    notes = how_it_was_read(table.origin, named=True)
    if reference == "go":
        known = references.bundled_complexes(_organism(organism, table), table.nodes)
    elif reference == "complex-portal":
        context, found = local_context(progress), _organism(organism, table)
        known = references.complex_portal_complexes(context, found, table.nodes)
    else:
        sets, origin = references.uploaded_complexes(as_source(reference), table.nodes, organism)
        known = sets, origin.source
        notes += how_it_was_read(origin, named=True)
    significant = None if table.q is None else table.q <= MAX_Q
    scores = score_table(table.membership, reference_for(table.nodes, *known), significant)
    scores.attrs["notes"] = notes
    return scores


def _was_stored(result: Result) -> bool:
    return result.run.lost_its_names or KNOWLEDGE in result.run.attachments


def _stored_terms(result: Result) -> Terms | None:
    if not (_was_stored(result) and result.findings.enrichment):
        return None
    numbers = tuple(str(cluster + 1) for cluster in range(result.findings.clustering.count))
    return Terms(result.findings.enrichment, numbers, tuple(filter(None, [result.naming_note()])))


def _clusters_and_organism(clusters: Any, named: str | None) -> tuple[ClusterTable, str | None]:
    named = named and find_organism(named).name
    if result := as_result(clusters):
        return read_clusters(result.to_frame()), named or result.run.dataset.origin.organism
    return read_clusters(as_source(clusters)), named


def _organism(named: str | None, table: ClusterTable) -> Organism:
    organism = find_organism(named) if named else recognise_organism(table.nodes)
    if organism is None:
        raise InputError(
            f"The names (such as {', '.join(table.nodes[:3])}) do not tell the organism. "
            "Name it with --organism, or give your own file."
        )
    return organism
