"""Close-ups for exploring: the clusters inside one, and a protein among its partners."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from moduscape.analysis.findings import Findings
from moduscape.core.arrays import entries_of_row
from moduscape.plots.drawing.figure import Drawing, as_moved
from moduscape.plots.drawing.layout import lay_out
from moduscape.plots.drawing.of_clusters import clusters_subject, protein_of
from moduscape.plots.drawing.subject import (
    Bait,
    Module,
    Panel,
    Protein,
    Room,
    Scale,
    Subject,
    as_edited,
)
from moduscape.plots.style import cluster_colour

_MOST_PARTNERS, _MOST_LISTED = 60, 120
# Half a page of the dashboard shows this much at a readable size.
_WIDTH_MM, _ROOM = 150, Room(proteins=70, modules=40)


def children_of(findings: Findings, cluster: int) -> list[int]:
    """The next level of its family, the leading ones first."""
    children: list[int] = findings.ranking[
        findings.shown_under[findings.ranking] == cluster
    ].tolist()
    return children


def draw_family(findings: Findings, cluster: int, by_value: str | None = None) -> Drawing:
    """Its children, the largest as discs, and its other members in the margin."""
    children, clustering = children_of(findings, cluster), findings.clustering
    others = np.setdiff1d(clustering.members(cluster), clustering.membership[children].indices)
    subject = clusters_subject(findings, children, by_value=by_value, room=_ROOM)
    subject = replace(subject, title=findings.names[cluster], loose_means="Other members")
    if len(others) > _MOST_LISTED:
        note = f"Left out: {len(others):,} members in none of these."
        subject = replace(subject, notes=(*subject.notes, note))
    else:
        subject = replace(subject, margin=_proteins(findings, others.tolist(), by_value))
    return as_moved(f"inside {cluster}", lay_out(subject, _WIDTH_MM), findings.edits)


def draw_partners(findings: Findings, node: int, by_value: str | None = None) -> Drawing:
    """Each partner in its cluster, the strongest first, then those with most company."""
    homes = findings.partners(node)["cluster"] - 1
    company = homes.map(homes.value_counts()).where(homes >= 0, 0)
    network = findings.dataset.network
    weights = network.data[entries_of_row(network, node)]
    shown = homes.iloc[np.lexsort((-company.to_numpy(), -weights))].head(_MOST_PARTNERS)

    def proteins(cluster: int) -> tuple[Protein, ...]:
        return _proteins(findings, shown.index[shown == cluster].tolist(), by_value)

    def module(cluster: int) -> Module:
        members = proteins(cluster)
        remark = f"{len(members)}/{findings.clustering.sizes[cluster]}"
        found = Module(cluster, findings.names[cluster], members, cluster_colour(cluster), remark)
        return as_edited(found, findings.edits, findings.clustering.count)

    clusters = tuple(shown[shown >= 0].unique().tolist())
    centre = Bait(findings.knowledge.descriptions[node].symbol, clusters, proteins(-1))
    note = f"{len(shown)} of its {len(homes):,} partners are shown."
    subject = Subject(
        f"{centre.name} among its partners",
        (Panel(tuple(map(module, clusters)), (centre,)),),
        findings.dataset.adjacency,
        scale=Scale(by_value) if by_value else None,
        notes=(note,) * (len(shown) < len(homes)),
        bait_means="The chosen protein",
    )
    return as_moved(f"around {node}", lay_out(subject, _WIDTH_MM), findings.edits)


def _proteins(
    findings: Findings, nodes: Iterable[int], by_value: str | None
) -> tuple[Protein, ...]:
    return tuple(protein_of(findings, node, by_value) for node in nodes)
