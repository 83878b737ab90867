"""What to draw of a clustering: a hit network, a neighbourhood, a network or chosen clusters."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from moduscape.analysis.findings import Findings
from moduscape.core.arrays import Array, columns_in_row
from moduscape.core.evidence import MAX_Q
from moduscape.core.words import counted
from moduscape.data.proteins.coverage import is_hit
from moduscape.plots.drawing.paint import NEUTRAL
from moduscape.plots.drawing.subject import (
    ALL_ROOM,
    MOST_OPENED,
    MOST_PROTEINS,
    Bait,
    Mark,
    Module,
    Panel,
    Protein,
    Room,
    Scale,
    Subject,
    as_edited,
    check_value,
    fitted,
    hidden_note,
    without_hubs,
)
from moduscape.plots.style import cluster_colour

_MOST_CHECKED_FOR_NEW = 12


def clusters_subject(
    findings: Findings,
    clusters: Sequence[int] | None = None,
    *,
    by_value: str | None = None,
    opened: Collection[int] = (),
    room: Room = ALL_ROOM,
) -> Subject:
    """Of these clusters, or else of the leading ones and all that lies outside them.

    opened: clusters to show whole although there are so many proteins that the others fold.
    """
    dataset, clustering = findings.dataset, findings.clustering
    check_value(by_value, dataset.values)
    centre = _centre(findings)
    marks: Array = np.full(dataset.size, "", object)
    if dataset.hits and centre is None:
        marks[~is_hit(dataset)] = "faint"

    def protein(node: int) -> Protein:
        return protein_of(findings, node, by_value, marks[node])

    def module(cluster: int) -> Module:
        nodes = _best_connected_first(findings, cluster)
        # The whole picture has the centre as its diamond.
        members = [*map(protein, [n for n in nodes if n != centre or clusters] or nodes)]
        if clusters is not None and len(clusters) <= _MOST_CHECKED_FOR_NEW:
            members = _with_new_ones_marked(findings, cluster, members)
        colour = cluster_colour(cluster) if findings.significant[cluster] else NEUTRAL
        name = findings.names[cluster]
        label = without_hubs(name, {findings.knowledge.descriptions[n].symbol for n in nodes})
        found = Module(cluster, name, tuple(members), colour, label=label)
        return as_edited(found, findings.edits, clustering.count)

    candidates = _distinct_clusters(findings) if clusters is None else list(clusters)
    shown = candidates[: room.modules]
    [modules] = fitted([[*map(module, shown)]], shown if len(shown) == 1 else opened, room)
    notes, margin = [], list[Protein]()
    if len(shown) < len(candidates):
        notes.append(f"The {len(shown)} leading clusters of {len(candidates):,} are shown.")
    if not findings.significant[shown].all():
        notes.append(f"Grey modules could be chance (q > {MAX_Q}).")
    if clusters is None:
        notes += hidden_note(findings.edits, range(clustering.count))
        outside = np.setdiff1d(np.arange(dataset.size), clustering.membership[shown].indices)
        if dataset.size <= MOST_PROTEINS and room.has_lists:
            margin = [*map(protein, outside.tolist())]
        elif len(outside):
            notes.append(f"Left out: {counted(len(outside), 'protein')} in none of these.")
    baits = []
    if centre is not None and clusters is None:
        partners = columns_in_row(dataset.network, centre)
        joined = (c for c in shown if np.isin(clustering.members(c), partners).any())
        baits.append(Bait(protein(centre).label, tuple(joined), node=centre))
        margin = [each for each in margin if each.node != centre]
    return Subject(
        dataset.name,
        (Panel(tuple(modules), tuple(baits)),),
        dataset.adjacency,
        tuple(margin),
        Scale(by_value) if by_value else None,
        tuple(notes),
        bait_means="Centre",
        faint_means="Linker",
    )


def protein_of(findings: Findings, node: int, by_value: str | None, mark: Mark = "") -> Protein:
    symbol, description = findings.knowledge.descriptions[node]
    values = (float(findings.dataset.values[by_value][node]),) if by_value else ()
    return Protein(findings.dataset.nodes[node], symbol, node, values, mark, description)


def _centre(findings: Findings) -> int | None:
    dataset = findings.dataset
    is_around = (
        dataset.hits is not None and dataset.origin.options.get("list_format") == "one protein"
    )
    return dataset.positions.get(dataset.hits.nodes[0]) if dataset.hits and is_around else None


def _distinct_clusters(findings: Findings) -> list[int]:
    """In their ranking, those of which most members are in no better one."""
    clustering, significant = findings.clustering, findings.significant
    edits, count = findings.edits, clustering.count
    is_own = np.arange(count) >= count - len(edits.merges)
    is_own[list(edits.names)] = True
    # A large network has enough that are more than chance.
    is_large = findings.dataset.size > MOST_PROTEINS and significant.any()
    wanted = significant | is_own | (not is_large)
    wanted[list(edits.hidden)] = False
    # A hidden cluster still counts as drawn, or its parts would take its place.
    is_drawn, kept = np.zeros(findings.dataset.size, bool), is_own.copy()
    for cluster in np.argsort(~significant, kind="stable").tolist():
        if is_drawn[members := clustering.members(cluster)].mean() < 0.5:
            is_drawn[members] = kept[cluster] = True
    ranking = findings.ranking[np.argsort(~is_own[findings.ranking], kind="stable")]
    distinct: list[int] = ranking[(kept & wanted)[ranking]].tolist()
    return distinct


def _best_connected_first(findings: Findings, cluster: int) -> list[int]:
    nodes, network = findings.clustering.members(cluster), findings.dataset.adjacency
    if network is not None and len(nodes) > MOST_OPENED:
        nodes = nodes[np.argsort(-network[nodes][:, nodes].sum(axis=1), kind="stable")]
    ordered: list[int] = nodes.tolist()
    return ordered


def _with_new_ones_marked(
    findings: Findings, cluster: int, members: list[Protein]
) -> list[Protein]:
    table = findings.members(cluster)
    new = set(table.index[table["new"]]) if "new" in table else set()
    mark: Mark = "new"
    return [replace(each, mark=mark) if each.node in new else each for each in members]
