"""The organisms that Moduscape knows, and what each outside service calls them."""

from dataclasses import dataclass

from moduscape.core.errors import InputError


@dataclass(frozen=True)
class Organism:
    """Services disagree on species or strain, so `taxa` lists all that mean this organism.

    gaf: the name of GO's annotation file.
    id_pattern: identifiers that belong to no other organism, as a regular expression.
    symbol_pattern: how it names genes that the bundle leaves out, such as RNAs.
    strain_taxon: the strain that Complex Portal goes by, if it differs from STRING's taxon.
    """

    name: str
    title: str
    latin: str
    string_taxon: int
    gaf: str
    id_pattern: str
    symbol_pattern: str = "$^"
    strain_taxon: int | None = None
    other_taxa: tuple[int, ...] = ()

    @property
    def complex_portal_taxon(self) -> int:
        return self.strain_taxon or self.string_taxon

    @property
    def taxa(self) -> frozenset[int]:
        return frozenset({self.string_taxon, self.complex_portal_taxon, *self.other_taxa})


ORGANISMS = {
    organism.name: organism
    for organism in (
        Organism(
            "human",
            "Human",
            "Homo sapiens",
            9606,
            "HUMAN-uniprot",
            r"ENS[GPT]\d+",
            r"[A-Z]{2}\d{6}\.\d+|RP\d+-.+|LOC\d+",
        ),
        Organism(
            "yeast",
            "Budding yeast",
            "Saccharomyces cerevisiae",
            4932,
            "YEAST-uniprot",
            r"Y[A-P][LR]\d{3}[WC]",
            strain_taxon=559292,
        ),
        Organism(
            "mouse",
            "Mouse",
            "Mus musculus",
            10090,
            "MOUSE-uniprot",
            r"ENSMUS[GPT]\d+|MGI:\d+",
            r"Gm\d+|\w+Rik|Mir\d.*|.+-ps\d*",
        ),
        Organism(
            "rat",
            "Rat",
            "Rattus norvegicus",
            10116,
            "RAT-uniprot",
            r"ENSRNO[GPT]\d+|RGD:\d+",
            r"RGD\d+|AABR\d+\.\d|RT1-.+",
        ),
        Organism(
            "fly",
            "Fruit fly",
            "Drosophila melanogaster",
            7227,
            "DROME-uniprot",
            r"FB(gn|pp|tr)\d+",
            r"C[GR]\d{4,5}|lncRNA:.+",
        ),
        Organism(
            "worm",
            "Worm",
            "Caenorhabditis elegans",
            6239,
            "CAEEL-uniprot",
            r"WBGene\d+",
            r"[a-z]{3,4}-\d+(\.\d+)?|[A-Z]{1,2}\d+[A-Z\d]*\.\d+",
        ),
        Organism(
            "zebrafish",
            "Zebrafish",
            "Danio rerio",
            7955,
            "DANRE-uniprot",
            r"ENSDAR[GPT]\d+|ZDB-GENE-",
            r"(si|zgc|im|wu):.+",
        ),
        Organism(
            "arabidopsis",
            "Arabidopsis",
            "Arabidopsis thaliana",
            3702,
            "ARATH-uniprot",
            r"AT[1-5CM]G\d{5}",
        ),
        Organism(
            "pombe",
            "Fission yeast",
            "Schizosaccharomyces pombe",
            284812,
            "SCHPO-uniprot",
            r"SP[ABC][CP]\w+\.\d\d",
            other_taxa=(4896,),
        ),
        Organism(
            "ecoli",
            "E. coli",
            "Escherichia coli",
            511145,
            "ECOLI-uniprot",
            r"b\d{4}$",
            strain_taxon=83333,
            other_taxa=(562,),
        ),
    )
}
# Their bundled annotations are those of each gene's human orthologue.
BY_ORTHOLOGY = tuple(ORGANISMS[name] for name in ("mouse", "rat", "zebrafish", "fly", "worm"))
ORTHOLOGY_CREDIT = "Orthologues: HCOP (Yates et al. 2021), from babelgene 22.9 (MIT licence)."


def find_organism(text: str | int | Organism) -> Organism:
    if (organism := organism_called(text)) is None:
        raise InputError(f"No organism is called {text}. Choose from {', '.join(ORGANISMS)}.")
    return organism


def organism_called(text: str | int | Organism) -> Organism | None:
    """By name, title, Latin name (also as "H. sapiens") or taxon, in any letter case."""
    if isinstance(text, Organism):
        return text
    for organism in ORGANISMS.values():
        genus, species = organism.latin.split()
        names = (organism.name, organism.title, organism.latin, genus[0] + species, *organism.taxa)
        if _letters(text) in map(_letters, names):
            return organism
    return None


def organism_of_taxon(taxon: int) -> Organism | None:
    return next((organism for organism in ORGANISMS.values() if taxon in organism.taxa), None)


def _letters(name: object) -> str:
    return "".join(filter(str.isalnum, str(name).lower())).removeprefix("taxon")
