"""Networks around a user's proteins from live STRING. The names leave this computer."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError
from moduscape.data.datasets import with_origin
from moduscape.data.messages import listed
from moduscape.data.names.gene_index import GeneIndex, plain_name
from moduscape.data.names.genes import genes_if_bundled
from moduscape.data.names.organisms import Organism, organism_of_taxon
from moduscape.data.networks import network_of
from moduscape.data.progress import part_of
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.proteins.matching import Meaning, members_of, unmapped
from moduscape.data.proteins.networks import (
    NO_RANDOM_LISTS,
    measured_names,
    one_protein,
    require_mapped,
    with_hits,
    with_measured,
)
from moduscape.data.services import string
from moduscape.data.services.string import Protein

_MEMBERS_ASKED = 3


def string_network(
    context: Context,
    proteins: ProteinList,
    organism: Organism | str | int,
    min_score: float = 0.4,
    physical: bool = False,
    measured: ProteinList | None = None,
) -> Dataset:
    """The hits and the edges among them. `organism` may be any taxon that STRING has."""
    taxon = string.string_taxon(organism)
    network, meanings = _ask(context, proteins, taxon, min_score, physical, added=0)
    if not network.size:
        raise InputError(
            f"STRING knows none of the names ({listed(proteins.names, 3)}) "
            f"in {string.taxon_title(taxon)}."
        )
    background = measured_names(context, measured, network, network.nodes)
    note = (
        f"Live STRING sends only the edges among the hits, {NO_RANDOM_LISTS} "
        "To test the list, use the organism's whole STRING network."
    )
    return with_origin(
        with_measured(with_hits(network, proteins, meanings), background), notes=[note]
    )


def string_neighbourhood(
    context: Context,
    protein: str,
    size: int,
    organism: Organism | str | int,
    min_score: float = 0.4,
    physical: bool = False,
) -> Dataset:
    """The protein and its surest partners, at most `size` in all."""
    proteins, taxon = one_protein(protein, size), string.string_taxon(organism)
    network, [meaning] = _ask(context, proteins, taxon, min_score, physical, added=size - 1)
    require_mapped(proteins, meaning, f"STRING's {string.taxon_title(taxon)}")
    if not network.edge_count:
        raise InputError(f"{meaning.node} has no partner in STRING that scores {min_score:g}.")
    return with_hits(network, proteins, [meaning], size=size)


@dataclass(frozen=True)
class _Question:
    """The names to ask STRING about for one hit, and what the bundled names make of it."""

    names: list[str]
    fallback: Meaning
    genes: GeneIndex | None

    def answer(self, found: dict[str, Protein]) -> Protein | None:
        proteins = (found[name] for name in self.names if name in found)
        return next(filter(self._fits, proteins), None)

    def _fits(self, protein: Protein) -> bool:
        """STRING's best match for a symbol that it lacks can be another gene with that alias."""
        if not (self.genes and self.fallback.node):
            return True
        [match] = self.genes.resolve([protein.name])
        return self.fallback.node in match.candidates or not match.candidates


def _question(name: str, spare: str, genes: GeneIndex | None) -> _Question:
    spares = _forms(members_of(spare)[:1])
    names = _forms(members_of(name)[:_MEMBERS_ASKED]) + spares
    if genes is None:
        return _Question(names, Meaning("unknown"), None)
    if symbols := [match.symbol for match in genes.resolve([name, spare]) if match.symbol]:
        return _Question(
            [symbols[0], *names], Meaning("mapped", symbols[0], "not in STRING"), genes
        )
    meaning = unmapped(name, genes)
    # STRING would pick one of an ambiguous name's genes without saying so.
    return _Question(spares if meaning.status == "ambiguous" else names, meaning, genes)


def _forms(names: list[str]) -> list[str]:
    """Each as written, then without a prefix, an isoform or a version."""
    return [form for name in names for form in (name, plain_name(name))]


def _ask(
    context: Context,
    proteins: ProteinList,
    taxon: int,
    min_score: float,
    physical: bool,
    added: int,
) -> tuple[Dataset, Sequence[Meaning]]:
    string.required_score(min_score)
    string.check_size(len(set(proteins.names)) + added)
    context.expect_long_work()
    genes = genes_if_bundled(organism_of_taxon(taxon))
    genes = genes and genes.suited_to(proteins.names)
    pairs = itertools.zip_longest(proteins.names, proteins.spares, fillvalue="")
    questions = [_question(name, spare, genes) for name, spare in pairs]
    release = string.current_release(part_of(context, 0, 0.2))
    names = [name for question in questions for name in question.names]
    found = string.find_proteins(part_of(context, 0.2, 0.5), release, taxon, names)
    answers = [question.answer(found) for question in questions]
    preferred = {protein.id: protein.name for protein in answers if protein}
    linking = part_of(context, 0.5, 1)
    links = string.find_links(linking, release, taxon, list(preferred), min_score, physical, added)
    if added:
        preferred |= {protein.id: protein.name for link in links for protein in link[:2]}
    node = string.node_names(preferred)
    meanings = [
        Meaning("mapped", node[protein.id]) if protein else question.fallback
        for question, protein in zip(questions, answers, strict=True)
    ]
    # STRING may list a pair twice, which is not the user's to hear about.
    scores = {tuple(sorted((node[a.id], node[b.id]))): score for a, b, score in links}
    origin = string.string_origin(
        taxon, release.version, "STRING API", min_score=min_score, physical=physical
    )
    network = network_of(
        f"{'Around ' if added else ''}{proteins.origin.source} in {origin.source}",
        [pair[0] for pair in scores],
        [pair[1] for pair in scores],
        list(scores.values()),
        nodes=[meaning.node for meaning in meanings if meaning.node],
        origin=origin,
    )
    return network, meanings
