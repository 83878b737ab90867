"""The genes of five animals, each with its human orthologue."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from moduscape.data.names.organisms import BY_ORTHOLOGY, Organism
from scripts.bundle.go import joined
from scripts.bundle.human import ByName
from scripts.bundle.output import write_columns
from scripts.bundle.sources import Sources

if TYPE_CHECKING:
    from scripts.bundle.networks import Networks

# Of the dozen databases that HCOP asks. It is also babelgene's default.
_LEAST_SUPPORT = 3


@dataclass
class Animal:
    """A gene. support: for each human symbol, the number of databases that pair the two."""

    symbol: str
    identifiers: set[str] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)
    support: dict[str, float] = field(default_factory=dict)

    @property
    def orthologues(self) -> list[str]:
        """Its namesake, which nomenclature committees agreed on, or else the best supported."""
        if namesakes := [name for name in self.support if name.upper() == self.symbol.upper()]:
            return namesakes
        best = max([*self.support.values(), _LEAST_SUPPORT])
        return sorted(name for name, count in self.support.items() if count == best)


def convert_orthologues(sources: Sources, human: ByName, networks: Networks) -> dict[str, Animal]:
    """Returns the mouse's genes, by symbol."""
    table = sources.r_object("r-babelgene", "sysdata", "orthologs_df").by_name()
    titles = ("taxon_id", "symbol", "entrez", "ensembl", "human_entrez", "support_n")
    by_taxon: dict[int, dict[str, Animal]] = defaultdict(dict)
    for taxon, symbol, entrez, ensembl, human_entrez, support in zip(
        *(table[title].values for title in titles), strict=True
    ):
        gene = by_taxon[taxon].setdefault(symbol, Animal(symbol))
        # R's missing integer is the most negative one.
        gene.identifiers |= {ensembl, str(entrez) if entrez > 0 else ""} - {"", symbol}
        if partner := human.get(str(human_entrez)):
            gene.support[partner.symbol] = max(support, gene.support.get(partner.symbol, 0))
    for organism in BY_ORTHOLOGY:
        genes = by_taxon[organism.string_taxon]
        genes.pop("", None)
        if organism.name in ("mouse", "rat"):
            _add_human_spellings(genes, human)
        if organism.name == "mouse":
            mouse = genes
            _add_nodes(genes, {name for pair in networks["mouse-string"] for name in pair}, human)
        _write(organism, genes, human)
    return mouse


def _add_human_spellings(genes: dict[str, Animal], human: ByName) -> None:
    """Rodents' symbols follow the human ones, so those give their older and newer names."""
    taken = {symbol.upper() for symbol in genes}
    sharers = Counter(name for gene in genes.values() for name in gene.orthologues)
    for gene in genes.values():
        if len(found := gene.orthologues) == 1:
            partner = human[found[0]]
            if sharers[partner.symbol] == 1 or gene.symbol.upper() in partner.former | {*found}:
                own = {name for name in partner.former if human.get(name) is partner}
                names = {name.upper() for name in (*found, *own)} - taken
                gene.aliases |= {name.capitalize() for name in names}


def _add_nodes(genes: dict[str, Animal], nodes: set[str], human: ByName) -> None:
    """STRING's symbols are newer than the table's, and some of its genes have no orthologue."""
    by_alias = {name: gene for gene in genes.values() for name in gene.aliases}
    for node in sorted(nodes - genes.keys()):
        if (gene := by_alias.get(node)) and gene.symbol not in nodes:
            gene.aliases = (gene.aliases | {genes.pop(gene.symbol).symbol}) - {node}
            gene.symbol = node
        else:
            namesake = human.get(node.upper())
            is_same = namesake is not None and namesake.symbol == node.upper()
            gene = Animal(node, support={node.upper(): 0} if is_same else {})
        genes[node] = gene


def _write(organism: Organism, genes: dict[str, Animal], human: ByName) -> None:
    def description(gene: Animal) -> str:
        if not gene.orthologues:
            return ""
        partner = human[gene.orthologues[0]]
        is_namesake = partner.symbol.upper() == gene.symbol.upper()
        return ("" if is_namesake else f"like human {partner.symbol}, ") + partner.description

    ordered = [genes[symbol] for symbol in sorted(genes)]
    write_columns(
        f"{organism.name}-genes",
        symbols=sorted(genes),
        descriptions=list(map(description, ordered)),
        identifiers=[joined(gene.identifiers) for gene in ordered],
        aliases=[joined(gene.aliases - genes.keys()) for gene in ordered],
        orthologues=["|".join(gene.orthologues) for gene in ordered],
    )
