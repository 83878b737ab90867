"""Finds a dataset's nodes by any of a protein's names."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from moduscape.core.dataset import Dataset
from moduscape.core.hits import Status
from moduscape.data.messages import listed
from moduscape.data.names.gene_index import GeneIndex
from moduscape.data.names.genes import genes_if_bundled, noncoding_symbols, recognise_organism
from moduscape.data.names.organisms import ORGANISMS, Organism
from moduscape.data.services.downloads import Download, is_downloaded
from moduscape.data.services.string_files import name_files

_LIKE_AN_ACCESSION = re.compile(r"\b[A-Z]\d[A-Z\d]{3}\d")
BY_ORTHOLOGY_REMARK = "by orthology"
# Spellings take long to find, and nobody reads more.
_MAX_SUGGESTIONS = 1000


@dataclass(frozen=True)
class Meaning:
    """A mapped protein that is not among the nodes has its symbol as `node`."""

    status: Status
    node: str = ""
    remark: str = ""


@dataclass(frozen=True, eq=False)
class NodeFinder:
    """A node's own name always wins. Otherwise a name and a node meet at their gene."""

    nodes: Sequence[str]
    genes: GeneIndex | None

    def suited_to(self, names: Sequence[str]) -> NodeFinder:
        """The finder for a whole list, which may be another animal's."""
        suited = self.genes and self.genes.suited_to(names)
        return self if suited is self.genes else replace(self, genes=suited)

    def nodes_of(self, names: Sequence[str], spares: Sequence[str] = ()) -> list[str]:
        """Each name's node, by its spare if need be, or "" if it has none."""
        finder, pairs = self.suited_to(names), itertools.zip_longest(names, spares, fillvalue="")
        nodes = (finder._by_either(name, spare) for name, spare in pairs)
        return [node if node in self._exact else "" for node in nodes]

    def meanings(self, names: Sequence[str], spares: Sequence[str] = ()) -> Iterator[Meaning]:
        """A spare is another name of the same protein, tried if the first does not map."""
        finder, unknown = self.suited_to(names), 0
        for name, spare in itertools.zip_longest(names, spares, fillvalue=""):
            if node := finder._by_either(name, spare):
                yield Meaning("mapped", node, finder._remark(name, node))
            elif self.genes is None:
                yield Meaning("unknown", remark="no node has this name")
            elif finder.genes and finder.genes.animal:
                yield Meaning("unknown", remark="no human orthologue is known")
            else:
                yield unmapped(
                    name, self.genes, suggest=(unknown := unknown + 1) <= _MAX_SUGGESTIONS
                )

    def node(self, name: str) -> str | None:
        """The node of this protein, if it has one."""
        node = self._node_or_symbol(name)
        return node if node in self._exact else None

    def _remark(self, name: str, node: str) -> str:
        remarks = [] if node in self._exact else ["not in the network"]
        if self.genes and (animal := self.genes.animal) and name != node:
            _, *others = animal.orthologues_of(name) or [""]
            tie = f" (as close: {listed(others)})" if others else ""
            remarks.insert(0, f"{BY_ORTHOLOGY_REMARK}{tie}")
        return "; ".join(remarks)

    def _by_either(self, name: str, spare: str) -> str:
        return self._node_or_symbol(name) or (spare and self._node_or_symbol(spare)) or ""

    def _node_or_symbol(self, name: str) -> str | None:
        if self.genes and (animal := self.genes.animal) and animal.position(name) >= 0:
            # A fly's symbol may be an unrelated human gene's too.
            return self._of_gene(self.genes.position(name))
        if name in self._exact:
            return name
        for member in members_of(name):
            if member in self._exact:
                return member
            if self.genes and (gene := self.genes.position(member)) >= 0:
                return self._of_gene(gene)
            if len(alike := self._by_member.get(member.casefold(), [])) == 1:
                return alike[0]
        return None

    def _of_gene(self, gene: int) -> str | None:
        assert self.genes
        return None if gene < 0 else self._by_gene.get(gene, self.genes.symbols[gene])

    @cached_property
    def _exact(self) -> frozenset[str]:
        return frozenset(self.nodes)

    @cached_property
    def _by_member(self) -> dict[str, list[str]]:
        """Nodes by name in any letter case. A node may itself be a group."""
        nodes: dict[str, list[str]] = {}
        for node in self.nodes:
            for member in members_of(node.casefold()):
                nodes.setdefault(member, []).append(node)
        return nodes

    @cached_property
    def _by_gene(self) -> dict[int, str]:
        """Of a gene's several nodes, the first that has an official name."""
        assert self.genes
        nodes: dict[int, str] = {}
        official = self.genes.is_official
        for node, gene in zip(self.nodes, self.genes.positions(self.nodes).tolist(), strict=True):
            if gene >= 0 and (gene not in nodes or (official(node) and not official(nodes[gene]))):
                nodes[gene] = node
        return nodes


def is_as_written(exact: int, found: int) -> bool:
    """If most of what matches does so exactly, a file and the nodes use one kind of name."""
    return exact >= 0.8 * found


def members_of(name: str) -> list[str]:
    """The proteins of a group such as `P1;P2`."""
    return list(dict.fromkeys(filter(None, map(str.strip, name.split(";")))))


def unmapped(name: str, genes: GeneIndex, suggest: bool = True) -> Meaning:
    """Why a name stands for no single gene."""
    if candidates := [genes.symbols[gene] for gene in genes.candidates(name)]:
        return Meaning("ambiguous", remark=f"could be {listed(candidates)}")
    if genes.organism and genes.organism.name == "human" and name.upper() in noncoding_symbols():
        return Meaning("unknown", remark="codes for no protein")
    # Looking for slips takes a time that grows with the square of the name's length.
    spellings = genes.suggest(name) if suggest and len(name) <= 15 else []
    return Meaning("unknown", remark=f"did you mean {' or '.join(spellings)}?" if spellings else "")


def organism_of(dataset: Dataset) -> Organism | None:
    # Another organism's symbols can look like human ones.
    if dataset.origin.organism or "string_taxon" in dataset.origin.options:
        return ORGANISMS.get(dataset.origin.organism)
    return recognise_organism(dataset.nodes)


def genes_of(dataset: Dataset) -> GeneIndex | None:
    """The fullest names at hand for a dataset's nodes. No request is made."""
    taxon = dataset.origin.options.get("string_taxon")
    if taxon and is_downloaded(name_files(taxon)):
        return _string_genes(taxon)
    return organism_genes(organism_of(dataset))


def organism_genes(organism: Organism | None) -> GeneIndex | None:
    """STRING's names if they are needed and were downloaded, or else the bundled ones."""
    if organism and (files := accession_files(organism)) and is_downloaded(files):
        return _string_genes(organism)
    return genes_if_bundled(organism)


def accession_files(organism: Organism) -> tuple[Download, ...]:
    """What it takes to read an organism's UniProt accessions, unless they are bundled."""
    return () if organism.name in ("human", "yeast") else name_files(organism)


def accession_advice(names: Iterable[str], organism: Organism | None) -> str:
    """A sentence if these names include accessions that a download would map, else ""."""
    if organism is None or is_downloaded(accession_files(organism)):
        return ""
    if any(map(_LIKE_AN_ACCESSION.search, names)):
        return (
            f"UniProt accessions of {organism.latin} map only once STRING's names are here; "
            "they come with its whole STRING network, or its complexes from Complex Portal."
        )
    return ""


def _string_genes(organism: Organism | int) -> GeneIndex:
    from moduscape.data.services.string_downloads import string_genes

    return string_genes(organism)
