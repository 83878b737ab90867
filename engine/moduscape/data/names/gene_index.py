"""Turns any of a gene's names into the gene."""

import difflib
import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from moduscape.core.arrays import Array
from moduscape.data.names.organisms import BY_ORTHOLOGY, Organism

ACCESSION = r"[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}"
_DECORATED = re.compile(
    rf"""(?:sp|tr)\|([^|]+).*                       # sp|P04637|P53_HUMAN
    | ({ACCESSION})[-.](?:PRO_)?\d+                # an isoform, version or chain
    | (ENS[A-Z]+\d+|AT[1-5CM]G\d+)\.\d+             # a version or splice form
    | (ENS[A-Z]+\d+)(?:\.\d+)?[_|].+               # joined to its symbol
    | ([^|]+)\|\d+                                 # joined to its Entrez id
    | (?:uniprot(?:kb)?|ensembl|entrez|ncbigene|geneid|sgd):(.+)
    | (\d+)\.0                                      # an Entrez id saved as a decimal number
    """,
    re.VERBOSE | re.IGNORECASE,
)
STRING_ID = re.compile(r"(\d{3,})\.([A-Za-z].*)")

Genes = tuple[int, ...]


@dataclass(frozen=True)
class Match:
    """What a name means. `candidates` are the symbols of all the genes that it names."""

    name: str
    status: Literal["mapped", "ambiguous", "unknown"]
    gene: int | None = None
    symbol: str = ""
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class GeneIndex:
    """A gene is a position in these columns. Its identifiers and aliases are joined by "|".

    dictionary: a fuller index of the same organism, to translate names that this one lacks.
    orthologues: an animal's has each gene's likeliest human symbols.
    animal, human: this is the index `human`, reading `animal`'s names as their orthologues.
    """

    symbols: Sequence[str]
    descriptions: Sequence[str]
    identifiers: Sequence[str]
    aliases: Sequence[str]
    organism: Organism | None = None
    dictionary: GeneIndex | None = None
    orthologues: Sequence[str] = ()
    animal: GeneIndex | None = None
    human: GeneIndex | None = None

    def __len__(self) -> int:
        return len(self.symbols)

    def suited_to(self, names: Sequence[str]) -> GeneIndex:
        """The index to look up one of these names in."""
        # That module builds its indexes from this one.
        from moduscape.data.names.genes import bundled_genes, recognise_organism

        if self.human:
            return self.human.suited_to(names)
        if self.organism is None or self.organism.name != "human":
            return self
        if (found := recognise_organism(names)) is None or found not in BY_ORTHOLOGY:
            return self
        if found not in self._for_animals:
            self._for_animals[found] = replace(self, animal=bundled_genes(found), human=self)
        return self._for_animals[found]

    def orthologues_of(self, name: str) -> list[str]:
        """The human symbols that one of this animal's names leads to, the chosen one first."""
        gene = self.position(name)
        return [] if gene < 0 else list(filter(None, self.orthologues[gene].split("|")))

    def resolve(self, names: Sequence[str]) -> list[Match]:
        """A group such as `P1;P2` stands for its first member that names one gene."""
        return list(map(self.suited_to(names)._match, names))

    def positions(self, names: Sequence[str]) -> Array:
        """Each name's gene, or -1 where it is unknown or ambiguous."""
        return _positions(self, tuple(names)).copy()

    def position(self, name: str) -> int:
        for genes in self._readings(name):
            if len(genes) == 1:
                return genes[0]
        return -1

    def candidates(self, name: str) -> Genes:
        """Every gene that the name, or any member of a group, may mean."""
        return tuple(dict.fromkeys(gene for genes in self._readings(name) for gene in genes))

    def names_of(self, gene: int) -> list[str]:
        """The symbol, then identifiers, then aliases."""
        return [*self._official_names(gene), *filter(None, self.aliases[gene].split("|"))]

    def is_official(self, name: str) -> bool:
        """Whether the name leads to a gene by a symbol or identifier, and not by an alias."""
        forms = (form for member in name.split(";") for form in self._forms(member.strip()))
        return any(map(self._official, forms))

    def suggest(self, name: str, count: int = 3) -> list[str]:
        """Symbols that are one slip of the keyboard away, the closest first."""
        typed = name.strip().upper()
        genes = {gene for slip in _slips(typed) for gene in self._by_symbol.in_any_case(slip)}

        def distance(symbol: str) -> tuple[bool, float, str]:
            likeness = difflib.SequenceMatcher(None, typed, symbol.upper()).ratio()
            return sorted(symbol.upper()) != sorted(typed), -likeness, symbol

        return sorted((self.symbols[gene] for gene in genes), key=distance)[:count]

    def _match(self, name: str) -> Match:
        candidates = tuple(self.symbols[gene] for gene in self.candidates(name))
        if (gene := self.position(name)) >= 0:
            return Match(name, "mapped", gene, self.symbols[gene], candidates)
        return Match(name, "ambiguous" if candidates else "unknown", candidates=candidates)

    def _readings(self, name: str) -> list[Genes]:
        if self.animal and self.human:
            members = map(str.strip, name.split(";"))
            return [self.human._by_orthology(self.animal, member) for member in members]
        if genes := self._by_symbol.exactly(name):
            return [genes]
        if name.isalnum() and not (self.dictionary or self._has(name)):
            return []
        return [self._look_up(member.strip()) for member in name.split(";")]

    def _by_orthology(self, animal: GeneIndex, name: str) -> Genes:
        """A human alias is no evidence: the mouse's Gpi1 is GPI, though GPI1 is a name of PIGQ."""
        if orthologues := animal.orthologues_of(name):
            return self._look_up(orthologues[0])
        # Vertebrates' genes are named after the human ones.
        if animal.organism and animal.organism.name in ("fly", "worm"):
            return self._by_identifier.exactly(name)
        return next(filter(None, map(self._official, self._forms(name))), ())

    def _look_up(self, name: str) -> Genes:
        if self.dictionary and not self._official(name) and self.dictionary._is_symbol(name):
            # Before our aliases: it may be the symbol of a gene that this index lacks.
            return self._translate(name)
        for form in self._forms(name):
            if genes := self._by_symbol.exactly(form) or self._by_identifier.exactly(form):
                return genes
            # In flies, Dl is an alias of Delta and dl the symbol of dorsal: that is ambiguous.
            genes = tuple(dict.fromkeys(self._official(form) + self._by_alias.exactly(form)))
            if genes := genes or self._by_alias.in_any_case(form):
                return genes
        is_words = " " in name or "-" in name
        return (is_words and self._by_description.get(_words(name))) or self._translate(name)

    def _has(self, name: str) -> bool:
        return bool(self._official(name) or self._by_alias.in_any_case(name))

    def _official(self, name: str) -> Genes:
        return self._by_symbol.in_any_case(name) or self._by_identifier.in_any_case(name)

    def _is_symbol(self, name: str) -> bool:
        """An ORF name that stands in for a missing symbol does not count."""
        return bool(self._by_symbol.in_any_case(name)) and not self._by_identifier.in_any_case(name)

    def _translate(self, name: str) -> Genes:
        if self.dictionary is None or len(meant := self.dictionary.candidates(name)) != 1:
            return ()
        symbol, *identifiers = self.dictionary._official_names(meant[0])
        found = [*map(self._official, [symbol, *identifiers])]
        # GAF files list ORF names among the aliases.
        found += map(self._by_alias.in_any_case, identifiers)
        return next(filter(None, found), ())

    def _official_names(self, gene: int) -> list[str]:
        return [self.symbols[gene], *filter(None, self.identifiers[gene].split("|"))]

    def _forms(self, name: str) -> Iterable[str]:
        """The name, then the name with each prefix or suffix taken off in turn."""
        yield name
        prefixed = STRING_ID.fullmatch(name)
        if prefixed and (self.organism is None or int(prefixed[1]) in self.organism.taxa):
            yield (name := prefixed[2])
        yield from _undecorated(name)

    @cached_property
    def _for_animals(self) -> dict[Organism, GeneIndex]:
        return {}

    @cached_property
    def _by_description(self) -> dict[str, Genes]:
        genes: dict[str, Genes] = {}
        for gene, words in enumerate(map(_words, self.descriptions)):
            # Two are enough to be ambiguous, and thousands are hypothetical proteins.
            genes[words] = (*genes.get(words, ()), gene)[:2]
        return genes | {"": ()}

    @cached_property
    def _by_symbol(self) -> _Names:
        return _Names(self.symbols)

    @cached_property
    def _by_identifier(self) -> _Names:
        return _Names(self.identifiers)

    @cached_property
    def _by_alias(self) -> _Names:
        return _Names(self.aliases)


class _Names:
    """Finds genes by one column of an index."""

    def __init__(self, column: Sequence[str]) -> None:
        self._column = column
        self._genes: dict[str, Genes] = {}
        for gene, names in enumerate(column):
            only_this = (gene,)
            for name in names.upper().split("|"):
                known = self._genes.setdefault(name, only_this)
                if known[-1] != gene and name:
                    self._genes[name] += only_this
        self._genes.pop("", None)

    def in_any_case(self, name: str) -> Genes:
        return self._genes.get(name.upper(), ())

    def exactly(self, name: str) -> Genes:
        return tuple([g for g in self.in_any_case(name) if name in self._column[g].split("|")])


def plain_name(name: str) -> str:
    """Without a database prefix, isoform or version: `sp|P04637-2|P53_HUMAN` gives P04637."""
    return [name, *_undecorated(name)][-1]


def _words(description: str) -> str:
    return " ".join(description.lower().replace("-", " ").split())


def _undecorated(name: str) -> Iterable[str]:
    while decorated := _DECORATED.fullmatch(name):
        yield (name := next(filter(None, decorated.groups())))


def _slips(word: str) -> Iterable[str]:
    """The word with one character dropped, swapped with the next, changed or added."""
    for position in range(len(word) + 1):
        start, rest = word[:position], word[position:]
        yield start + rest[1:]
        yield start + rest[1:2] + rest[:1] + rest[2:]
        for character in string.ascii_uppercase + string.digits + "-":
            yield start + character + rest[1:]
            yield start + character + rest


# Every clustering of a dataset asks for the same names.
@lru_cache(maxsize=4)
def _positions(genes: GeneIndex, names: tuple[str, ...]) -> Array:
    return np.array(list(map(genes.suited_to(names).position, names)), np.int32)
