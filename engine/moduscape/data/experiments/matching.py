"""An experiment's names, matched to a network's nodes."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError
from moduscape.core.experiment import Experiment
from moduscape.core.hits import Hits
from moduscape.data.experiments.reading import ExperimentTable
from moduscape.data.files import Source
from moduscape.data.messages import how_it_was_read, listed, without_advice
from moduscape.data.names.gene_index import GeneIndex
from moduscape.data.names.genes import orthology_note, refuse_other_organism
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.proteins.hit_tables import read_measured
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.proteins.matching import NodeFinder, accession_advice, genes_of, organism_of

type Names = tuple[str, ...]


def match_experiment(
    table: ExperimentTable, network: Dataset, background: Source | ProteinList | None = None
) -> Experiment:
    """A background replaces the table's own.

    The last few lists of names stay matched, so another cut-off on the same table costs little.
    """
    nodes, genes, numbers = tuple(network.nodes), genes_of(network), table.numbers
    proteins = _matched(nodes, genes, table.names, table.spares)
    _require_matches(proteins, network, table.origin.source)
    organism = organism_of(network)
    unmapped = [name for name, node in zip(table.names, proteins.nodes, strict=True) if not node]
    notes = orthology_note(table.names, organism), accession_advice(unmapped, organism)
    experiment = Experiment(
        table.design,
        table.test,
        table.comparisons,
        proteins,
        numbers.is_hit,
        numbers.measured,
        numbers.ratios,
        numbers.p,
        numbers.scores,
        replace(table.origin, notes=(*table.origin.notes, *filter(None, notes))),
        numbers.stand_in,
    )
    if background is None:
        return experiment
    if not isinstance(background, ProteinList):
        background = read_measured(background, HitOptions(values=()))
    others = _matched(nodes, genes, background.names, background.spares)
    _require_matches(others, network, background.origin.source)
    return _with_background(experiment, others, background)


@lru_cache(8)
def _matched(nodes: Names, genes: GeneIndex | None, names: Names, spares: Names) -> Hits:
    meanings = list(NodeFinder(nodes, genes).meanings(names, spares))
    return Hits(
        names,
        tuple(meaning.status for meaning in meanings),
        tuple(meaning.node for meaning in meanings),
        tuple(meaning.remark for meaning in meanings),
    )


def _require_matches(proteins: Hits, network: Dataset, source: str) -> None:
    mapped = proteins.statuses.count("mapped")
    if 2 * mapped < len(proteins.names):
        refuse_other_organism(proteins.names, organism_of(network), network.name)
    if not mapped:
        advice = accession_advice(proteins.names, organism_of(network))
        raise InputError(
            f"None of the names in {source} ({listed(proteins.names, 3)}) is in {network.name} "
            f"({listed(network.nodes, 3)}). {advice}".strip()
        )


def _with_background(experiment: Experiment, others: Hits, background: ProteinList) -> Experiment:
    """Ranks are taken within it. A hit that it lacks was measured all the same, and joins it."""
    own, source = experiment.proteins, background.origin.source
    is_listed = _among(own, others)
    places = {name: place for place, name in enumerate(others.names)}
    added = sorted({*np.flatnonzero(~_among(others, own)).tolist()} & {*places.values()})
    fields = ("names", "statuses", "nodes", "remarks")
    proteins = Hits(
        *(getattr(own, f) + tuple(getattr(others, f)[place] for place in added) for f in fields)
    )

    def padded(array: Array, filler: float) -> Array:
        return np.pad(array, ((0, 0), (0, len(added))), constant_values=filler)

    if experiment.test == "ranks":
        assert experiment.measured is not None
        measured = padded(experiment.measured & is_listed, False)
        outside, fate = experiment.measured.any(axis=0) & ~is_listed, "proteins, which are left out"
    else:
        outside, fate = experiment.is_hit.any(axis=0) & ~is_listed, "hits, which join it"
        measured = padded(np.broadcast_to(is_listed | outside, experiment.is_hit.shape), True)
    notes = [note for note in experiment.origin.notes if "--background" not in note]
    read = replace(background.origin, notes=())
    notes += [f"The background is {source}.", *without_advice(how_it_was_read(read, named=True))]
    if names := [own.names[place] for place in np.flatnonzero(outside)]:
        notes.append(f"It lacks {len(names):,} of the table's {fate}: {listed(names)}.")
    options = experiment.origin.options | {"background": source}
    return replace(
        experiment,
        proteins=proteins,
        is_hit=padded(experiment.is_hit, False) & measured,
        measured=measured,
        ratios=None if experiment.ratios is None else padded(experiment.ratios, np.nan),
        p=None if experiment.p is None else padded(experiment.p, np.nan),
        scores={title: padded(scores, np.nan) for title, scores in experiment.scores.items()},
        origin=replace(experiment.origin, notes=tuple(notes), options=options),
    )


def _among(proteins: Hits, others: Hits) -> Array:
    """Under the same name, or another of the same node."""
    names, nodes = set(others.names), set(others.nodes) - {""}
    pairs = zip(proteins.names, proteins.nodes, strict=True)
    return np.array([name in names or node in nodes for name, node in pairs], bool)
