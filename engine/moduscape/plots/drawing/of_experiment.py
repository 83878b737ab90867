"""What to draw of an experiment: each bait with its preys, or the modules that changed."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.readings import numbers_of
from moduscape.core.arrays import Array
from moduscape.core.words import counted
from moduscape.plots.drawing.subject import (
    ALL_ROOM,
    MOST_PROTEINS,
    MOST_SPOKES,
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

BY_MODULE = "module"
_MOST_BAITS_TOGETHER = 3
_MOST_SLICES = 6
_MARKS: dict[str, Mark] = {"measured": "faint", "unmeasured": "absent"}
# A longer margin would dwarf the modules.
_LONGEST_MARGIN = 250


def experiment_subject(
    result: ExperimentFindings,
    comparisons: Sequence[int] | None = None,
    *,
    by_value: str | None = None,
    by_module: bool = False,
    with_loose_hits: bool = True,
    opened: Collection[int] = (),
    room: Room = ALL_ROOM,
) -> Subject:
    """Of these comparisons, or all. The fill shows one of the table's scores `by_value`, or else
    any ratios, unless `by_module`.
    """
    experiment = result.experiment
    chosen = list(range(len(experiment.comparisons)) if comparisons is None else comparisons)
    check_value(by_value, [BY_MODULE, *experiment.scores])
    is_plain = by_module or by_value == BY_MODULE
    painter = _Painter(result) if is_plain else _Painter.of(result, by_value)
    room = replace(room, has_lists=room.has_lists and with_loose_hits)
    are_many = len(chosen) > _MOST_BAITS_TOGETHER or (
        len(chosen) > 1 and len(painter.found(chosen)) > MOST_SPOKES
    )
    if experiment.design == "baits" and are_many:
        subject = _a_panel_each(painter, chosen, room, opened)
    else:
        subject = _one_panel(painter, chosen, room, opened)
    note = f"Modules at q ≤ {result.max_q:g}."
    notes = [note if result.found else result.explanation, *subject.notes]
    notes += hidden_note(result.modules.edits, result.found)
    loose = "Other preys" if experiment.design == "baits" else "Other hits"
    return replace(subject, notes=tuple(notes), loose_means=loose)


def module_subject(result: ExperimentFindings, cluster: int, comparison: int) -> Subject:
    """All of one module, with its hits, its other measured members and the rest told apart."""
    painter = _Painter.of(result)
    nodes = result.modules.clustering.members(cluster)
    states = result.states(nodes, np.full(len(nodes), comparison)).tolist()
    members = tuple(
        replace(painter.protein(node, [comparison]), mark=_MARKS.get(state, ""))
        for node, state in zip(nodes.tolist(), states, strict=True)
    )
    module = replace(painter.module(cluster, [comparison]), members=members, remark="")
    panel = Panel(tuple(fitted([[module]], [cluster])[0]))
    is_known = result.experiment.measured is not None or result.experiment.test == "ranks"
    return Subject(
        module.name,
        (panel,),
        result.modules.dataset.adjacency,
        scale=painter.scale([""]),
        absent_means="Not measured" if is_known else "Not a hit",
    )


@dataclass(frozen=True)
class _Painter:
    """The fill's numbers are comparisons × the table's names, and the same × nodes."""

    result: ExperimentFindings
    fill: Scale | None = None
    by_name: Array | None = None
    by_node: Array | None = None

    @classmethod
    def of(cls, result: ExperimentFindings, score: str | None = None) -> Self:
        experiment, readings = result.experiment, result.readings
        if score is not None:
            numbers = experiment.scores[score]
            return cls(result, Scale(score), numbers, readings.mean(numbers))
        if experiment.ratios is None:
            return cls(result)
        scale = Scale(experiment.stand_in or "log2 ratio", is_ratio=True)
        return cls(result, scale, experiment.ratios, readings.ratios)

    def protein(self, node: int, comparisons: list[int]) -> Protein:
        modules = self.result.modules
        symbol, description = modules.knowledge.descriptions[node]
        values = () if self.by_node is None else self.by_node[comparisons, node].tolist()
        name = modules.dataset.nodes[node]
        return Protein(name, symbol, node, tuple(values), "", description)

    def found(self, comparisons: list[int]) -> list[int]:
        """The best first."""
        table, names = self.result.table, self.result.experiment.comparisons
        rows = table[table["comparison"].isin([names[each] for each in comparisons])]
        modules = self.result.modules
        best = modules.stands_for[rows.sort_values("p", kind="stable")["cluster"].to_numpy() - 1]
        return [each for each in dict.fromkeys(best.tolist()) if each not in modules.edits.hidden]

    def module(self, cluster: int, comparisons: list[int]) -> Module:
        """Its hits; by ranks, which need no cut-off, all that was measured."""
        readings, nodes = self.result.readings, self.result.modules.clustering.members(cluster)
        shown = readings.measured if self.result.experiment.test == "ranks" else readings.is_hit
        drawn = nodes[shown[comparisons][:, nodes].any(axis=0)].tolist()
        members = tuple(self.protein(node, comparisons) for node in drawn)
        remark = f"{len(drawn)}/{len(nodes)}" if len(drawn) < len(nodes) else ""
        name = self.result.names[cluster]
        label = without_hubs(name, set(self.result.symbols[nodes]))
        found = Module(cluster, name, members, cluster_colour(cluster), remark, label=label)
        return as_edited(found, self.result.modules.edits, self.result.modules.clustering.count)

    def loose(self, comparisons: list[int], modules: Sequence[Module]) -> list[Protein]:
        """The hits outside these modules, with those that the network lacks."""
        readings, experiment = self.result.readings, self.result.experiment
        held = {each.node for module in modules for each in module.members}
        nodes = np.flatnonzero(readings.is_hit[comparisons].any(axis=0)).tolist()
        proteins = [self.protein(node, comparisons) for node in nodes if node not in held]
        is_absent: Array = experiment.is_hit[comparisons].any(axis=0) & (readings.node_of_name < 0)
        absent = {}
        for row in np.flatnonzero(is_absent).tolist():
            name = experiment.proteins.nodes[row] or experiment.proteins.names[row]
            values = () if self.by_name is None else self.by_name[comparisons, row].tolist()
            absent[name] = Protein(name, name, values=tuple(values))
        return proteins + list(absent.values())

    def scale(self, slices: Sequence[str]) -> Scale | None:
        return self.fill and replace(self.fill, slices=tuple(slices))


def _a_panel_each(
    painter: _Painter, chosen: list[int], room: Room, opened: Collection[int]
) -> Subject:
    result = painter.result
    asked, chosen = chosen, _leading_baits(result, chosen, room.modules)
    found = {each: painter.found([each]) for each in chosen}
    # Each bait keeps its best few, so that none is crowded out by another.
    each_keeps = max(map(len, found.values()))
    while each_keeps > 1 and sum(min(len(f), each_keeps) for f in found.values()) > room.modules:
        each_keeps -= 1
    modules = {c: [painter.module(m, [c]) for m in found[c][:each_keeps]] for c in chosen}
    loose = {each: painter.loose([each], modules[each]) for each in chosen}
    total = sum(len(loose[c]) + sum(len(m.members) for m in modules[c]) for c in chosen)
    has_room = room.has_lists and total <= MOST_PROTEINS
    numbered = (~np.isnan(each) for each in numbers_of(result.experiment).values())
    rows = np.any([result.experiment.is_hit, *numbered], axis=0).sum(axis=1)
    panels, left_out, stem = [], 0, _shared_start(result.experiment.comparisons)
    for each, own in zip(chosen, fitted(list(modules.values()), opened, room), strict=True):
        preys = tuple(loose[each]) if has_room else ()
        left_out += len(loose[each]) - len(preys)
        name, clusters = result.experiment.comparisons[each], tuple(m.cluster for m in own)
        if own or preys:
            bait = Bait(name, clusters, preys, name.removeprefix(stem), rows=int(rows[each]))
            panels.append(Panel(tuple(own), (bait,)))
    notes = _left_out(
        (sum(map(len, found.values())) - sum(map(len, modules.values())), "weaker finding", ""),
        (left_out, "prey", " outside these modules"),
        (len(chosen) - len(panels), "bait", " with no finding"),
        (len(asked) - len(chosen), "further bait", ", with weaker findings or none"),
    )
    network, title = result.modules.dataset.adjacency, result.headline
    return Subject(
        title,
        tuple(panels),
        network,
        (),
        painter.scale([""]),
        notes,
        bait_means=f"Bait from {stem.strip()}" if stem else "Bait",
    )


def _leading_baits(result: ExperimentFindings, chosen: list[int], most: int) -> list[int]:
    """Those with the best findings, in the table's order."""
    best, names = result.table.groupby("comparison")["p"].min(), result.experiment.comparisons
    return sorted(sorted(chosen, key=lambda each: best.get(names[each], 2))[:most])


def _one_panel(
    painter: _Painter, chosen: list[int], room: Room, opened: Collection[int]
) -> Subject:
    result, names = painter.result, painter.result.experiment.comparisons
    counts = {each: len(painter.found([each])) for each in chosen}
    sliced = sorted(sorted(chosen, key=lambda each: -counts[each])[:_MOST_SLICES])
    found = painter.found(sliced)
    modules = [painter.module(cluster, sliced) for cluster in found[: room.modules]]
    loose = painter.loose(sliced, modules)
    total = len(loose) + sum(len(module.members) for module in modules)
    has_room = room.has_lists and total <= MOST_PROTEINS and len(loose) <= _LONGEST_MARGIN
    is_baits = result.experiment.design == "baits"
    baits = [Bait(names[each], tuple(painter.found([each]))) for each in sliced if is_baits]
    notes = _left_out(
        (len(chosen) - len(sliced), "comparison", " with fewer findings"),
        (len(found) - len(modules), "weaker module", ""),
        (0 if has_room else len(loose), "hit", " outside these modules"),
    )
    return Subject(
        result.headline,
        (Panel(tuple(fitted([modules], opened, room)[0]), tuple(baits)),),
        result.modules.dataset.adjacency,
        tuple(loose) if has_room else (),
        painter.scale([names[each] for each in sliced]),
        notes,
    )


def _shared_start(names: Sequence[str]) -> str:
    """The words that every name starts with, such as the virus's."""
    shared = itertools.takewhile(
        lambda c: len(set(c)) == 1, zip(*(n.split(" ")[:-1] for n in names), strict=False)
    )
    return "".join(f"{words[0]} " for words in shared if words[0].casefold() != "bait")


def _left_out(*kinds: tuple[int, str, str]) -> tuple[str, ...]:
    parts = [counted(count, noun) + rest for count, noun, rest in kinds if count]
    return (f"Left out: {'; '.join(parts)}.",) if parts else ()
