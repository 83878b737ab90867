"""The bundled gene names, and what they tell about a list of nodes."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from moduscape.core.errors import InputError
from moduscape.data.bundled import read_columns
from moduscape.data.names.gene_index import STRING_ID, GeneIndex, plain_name
from moduscape.data.names.organisms import (
    BY_ORTHOLOGY,
    ORGANISMS,
    ORTHOLOGY_CREDIT,
    Organism,
    find_organism,
)
from moduscape.data.names.rodents import is_rodent_symbol
from moduscape.data.names.samples import sample_of

_WITH_OWN_ANNOTATIONS = (ORGANISMS["human"], ORGANISMS["yeast"])
# Of two that fit equally well, the earlier is recognised.
BUNDLED_ORGANISMS = (*_WITH_OWN_ANNOTATIONS, *BY_ORTHOLOGY)
_LONGEST_PHRASE = 12


class Description(NamedTuple):
    symbol: str
    description: str


def bundled_genes(organism: Organism | str) -> GeneIndex:
    organism = find_organism(organism)
    if organism not in BUNDLED_ORGANISMS:
        raise InputError(f"No annotations of {organism.latin} are bundled: give a GAF or GMT file.")
    return _load_genes(organism)


def genes_if_bundled(organism: Organism | None) -> GeneIndex | None:
    return bundled_genes(organism) if organism and organism in BUNDLED_ORGANISMS else None


@cache
def _load_genes(organism: Organism) -> GeneIndex:
    columns = read_columns(f"{organism.name}-genes")
    return GeneIndex(**columns, organism=organism, dictionary=None, animal=None, human=None)


@cache
def noncoding_symbols() -> frozenset[str]:
    """Of human RNAs and pseudogenes, in capitals."""
    return frozenset(map(str.upper, read_columns("human-noncoding")["symbols"]))


def recognise_organism(names: Sequence[str]) -> Organism | None:
    """The organism that more than half of the names belong to, if there is one."""
    if _are_row_numbers(names):
        return None
    return _recognise(tuple(name.strip() for name in sample_of(names)))


@lru_cache(maxsize=64)
def _recognise(sample: tuple[str, ...]) -> Organism | None:
    for organism in ORGANISMS.values():
        if sum(_is_marked_as(organism, name) for name in sample) > len(sample) / 2:
            return organism
    votes = {organism: _votes(organism, sample) for organism in _WITH_OWN_ANNOTATIONS}
    # Names in capitals that are known already spare loading five more tables.
    if max(votes.values()) <= len(sample) / 2 or 2 * sum(map(str.isupper, sample)) < len(sample):
        for organism in BY_ORTHOLOGY:
            count = _votes(organism, sample)
            # A fly has a gene called p53, but whoever types that alone means the human one.
            votes[organism] = count if count >= 3 or organism.name == "mouse" else 0
    best = max(votes, key=votes.__getitem__)
    # Many a small number is an Entrez id by chance.
    needed = 0.8 if all(name.isdecimal() for name in sample) else 0.5
    return best if votes[best] > needed * len(sample) else None


def other_organism(names: Sequence[str], expected: Organism | None, what: str) -> str:
    """A sentence if the names are not of the organism that `what` is of, else ""."""
    if not expected or (found := recognise_organism(names)) is None or found == expected:
        return ""
    if expected.name == "human" and found in BY_ORTHOLOGY:
        return ""
    if expected in BUNDLED_ORGANISMS and found in BUNDLED_ORGANISMS:
        # Rpl3 and Rps3 are a mouse's as much as a rat's or a yeast's.
        sample = sample_of(names)
        if _votes(expected, sample) > 0.85 * max(_votes(found, sample), len(sample) / 2):
            return ""
    return f"The names look like {found.latin}'s, but {what} is of {expected.latin}."


def orthology_note(names: Sequence[str], expected: Organism | None) -> str:
    """A sentence if the names reach human data by orthology, else ""."""
    found = recognise_organism(names) if expected and expected.name == "human" else None
    if found is None or found not in BY_ORTHOLOGY:
        return ""
    return (
        f"The names look like {found.latin}'s, so each stands for its human orthologue. "
        + ORTHOLOGY_CREDIT
    )


def refuse_other_organism(names: Sequence[str], expected: Organism | None, what: str) -> None:
    """For names of which under half map: some symbols recur by chance in any two organisms."""
    if mismatch := other_organism(names, expected, what):
        raise InputError(mismatch)


def best_known(names: Sequence[str]) -> tuple[GeneIndex, float]:
    """The bundled genes that have most of these as symbols or identifiers, and their share."""
    distinct = set(names) - {""}
    indexes = map(bundled_genes, _WITH_OWN_ANNOTATIONS)
    shares = [(g, sum(map(g.is_official, distinct)) / max(len(distinct), 1)) for g in indexes]
    return max(shares, key=lambda pair: pair[1])


def is_phrase(text: str) -> bool:
    """Whether words are one protein's name, as Caspase 9 is, and not several symbols."""
    words = text.split()
    if not 1 < len(words) <= _LONGEST_PHRASE:
        return False
    prose = [part for word in words for part in re.findall(r"\b[^\W\d]{4,}\b", word)]
    if 3 * sum(word.lower() in _words_of_descriptions() for word in prose) < len(words):
        return False
    genes = bundled_genes("human")
    symbols = [word for word in words if not word.isdecimal() and genes.is_official(word)]
    return 2 * len(symbols) <= len(words) and not {*prose} <= {*symbols}


@cache
def _words_of_descriptions() -> frozenset[str]:
    """Those that are never written in capitals there, as symbols are."""
    return frozenset(re.findall(r"\b[a-z]{4,}\b", " ".join(bundled_genes("human").descriptions)))


def _are_row_numbers(names: Sequence[str]) -> bool:
    """Counted nodes fill the range that they span; Entrez ids are scattered over millions."""
    numbers = {int(name) for name in filter(str.isdecimal, names) if len(name) < 10}
    if not numbers or max(numbers) - min(numbers) >= 4 * len(numbers):
        return False
    # A few ids of one family of genes may be neighbours too.
    is_counted = len(numbers) > 20 or min(numbers) < 1000
    return is_counted and len(numbers) > len(set(names)) / 2


def _is_marked_as(organism: Organism, name: str) -> bool:
    """By STRING's taxon prefix, the end of a UniProt entry name, or the identifier's shape."""
    if prefixed := STRING_ID.fullmatch(name):
        return int(prefixed[1]) in organism.taxa
    uniprot_code = organism.gaf.partition("-")[0]
    return name.endswith(f"_{uniprot_code}") or bool(re.match(organism.id_pattern, name))


def _votes(organism: Organism, names: Sequence[str]) -> float:
    """A name that only has the shape of the organism's gets half a vote, which decides nothing."""
    shape = re.compile(organism.symbol_pattern)
    return sum(_vote(organism, name) or 0.5 * bool(shape.fullmatch(name)) for name in names)


def _vote(organism: Organism, name: str) -> float:
    if organism in BY_ORTHOLOGY:
        # Little but letter case tells these animals' symbols apart.
        name = plain_name(name.partition(";")[0])
        # Rodents' symbols keep moving towards the human ones, so those say nothing of which it is.
        is_rodents = organism.name in ("mouse", "rat") and is_rodent_symbol(name)
        return name in _spellings(organism) or (
            is_rodents and bundled_genes("human").is_official(name)
        )
    if organism.name == "human" and is_rodent_symbol(name):
        return 0
    genes = bundled_genes(organism)
    if genes.is_official(name):
        return 1 if name in (name.upper(), name.lower()) else 0.9
    is_rna = organism.name == "human" and name in noncoding_symbols()
    return 0.5 if is_rna or genes.candidates(name) else 0


@cache
def _spellings(organism: Organism) -> frozenset[str]:
    genes = bundled_genes(organism)
    names = "|".join([*genes.symbols, *genes.identifiers, *genes.aliases])
    return frozenset(names.split("|")) - {""}


def describe(nodes: Sequence[str], genes: GeneIndex | None) -> list[Description]:
    """A node that names no single gene keeps its own name, with no description."""
    if genes is None:
        return [Description(node, "") for node in nodes]
    return [
        Description(genes.symbols[gene], genes.descriptions[gene])
        if gene >= 0
        else Description(node, "")
        for node, gene in zip(nodes, genes.positions(nodes).tolist(), strict=True)
    ]


def find_nodes(query: str, nodes: Sequence[str], genes: GeneIndex | None) -> list[int]:
    """The nodes that go by this name; failing that, by another name of the same gene.

    A query that is no gene's name finds the nodes whose name, symbol or description contains it.
    """
    query = query.strip()
    wanted = query.casefold()
    if not query:
        return []
    if named := [number for number, node in enumerate(nodes) if node.casefold() == wanted]:
        return [number for number in named if nodes[number] == query] or named
    if genes and (meant := genes.candidates(query)):
        found = np.isin(genes.positions(nodes), meant)
        for number in np.flatnonzero(~found).tolist():
            if ";" in nodes[number]:
                found[number] = not set(meant).isdisjoint(genes.candidates(nodes[number]))
        if found.any() or genes.is_official(query):
            return list(np.flatnonzero(found).tolist())
    # With the name and symbol first, sorting by the place of the match puts prefixes on top.
    texts = (
        f"{symbol} {node} {description}".casefold()
        for node, (symbol, description) in zip(nodes, describe(nodes, genes), strict=True)
    )
    places = [(text.find(wanted), number) for number, text in enumerate(texts) if wanted in text]
    return [number for _, number in sorted(places)]
