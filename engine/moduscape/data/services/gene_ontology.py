"""The current Gene Ontology and its annotations."""

import re
from collections.abc import Sequence
from dataclasses import replace

from moduscape.core.context import Context, reporting_to
from moduscape.data.known.annotations import Annotations, Evidence, read_annotations
from moduscape.data.names.gene_index import STRING_ID, GeneIndex
from moduscape.data.names.genes import genes_if_bundled
from moduscape.data.names.organisms import Organism, find_organism
from moduscape.data.names.samples import sample_of
from moduscape.data.progress import part_of
from moduscape.data.services.downloads import Download, download
from moduscape.data.services.service import Service
from moduscape.data.services.string_files import name_files

_INSTEAD = "the bundled annotations"
ONTOLOGY = Service(
    "The Gene Ontology",
    "https://purl.obolibrary.org/obo/go",
    "MODUSCAPE_GO_ONTOLOGY_URL",
    _INSTEAD,
)
ANNOTATIONS = Service(
    "The Gene Ontology",
    "https://current.geneontology.org/annotations/gaf",
    "MODUSCAPE_GO_ANNOTATIONS_URL",
    _INSTEAD,
)
# The identifiers of STRING, Ensembl, Entrez and the organisms' own databases, which GO's files of
# UniProt accessions lack.
_OTHER_ID = re.compile(
    rf"{STRING_ID.pattern}|ENS[A-Z]*[GP]\d|FB(gn|pp)\d|WBGene\d|MGI:|ZDB-GENE-|\d+$", re.IGNORECASE
)


def annotation_files(
    organism: Organism | str, with_string_names: bool = False
) -> tuple[Download, ...]:
    """Each organism keeps its own ontology, so that it is as new as the annotations."""
    organism = find_organism(organism)
    gaf = f"{organism.gaf}.gaf.gz"
    obo = f"{organism.name}-go-basic.obo"
    return (
        Download("the ontology", ONTOLOGY, "/go-basic.obo", obo, rb"format-version:"),
        Download(f"the annotations of {organism.latin}", ANNOTATIONS, f"/{gaf}", gaf, rb"!"),
        *(name_files(organism) if with_string_names else ()),
    )


def _read(organism: Organism | str, evidence: Evidence) -> Annotations:
    obo, gaf = annotation_files(organism)
    annotations = read_annotations(gaf=gaf.path, obo=obo.path, evidence=evidence)
    credit = "The Gene Ontology and its annotations are by the GO Consortium, CC BY 4.0."
    return replace(annotations, credit=credit)


def needs_string_names(organism: Organism | str, names: Sequence[str]) -> bool:
    """Whether over a tenth of these are identifiers that only STRING's aliases translate."""
    sample = sample_of(names)
    others = list(filter(_OTHER_ID.match, sample))
    if others and (bundled := genes_if_bundled(find_organism(organism))):
        others = [name for name in others if not bundled.candidates(name)]
    return len(others) > len(sample) / 10


def current_annotations(
    context: Context,
    organism: Organism | str,
    evidence: Evidence = "all",
    with_string_names: bool = False,
) -> Annotations:
    download(part_of(context, 0, 0.8), annotation_files(organism, with_string_names))
    with reporting_to(part_of(context, 0.8, 1)):
        annotations = _read(organism, evidence)
        if not with_string_names:
            return annotations
        from moduscape.data.services.string_downloads import string_genes

        genes = _with_identifiers(annotations.genes, string_genes(organism))
    return replace(annotations, genes=genes)


def _with_identifiers(genes: GeneIndex, proteins: GeneIndex) -> GeneIndex:
    """Written into the index, so that a saved run needs no download to read its names again.

    A protein is the gene that shares its accession, or failing that its symbol.
    """
    by_accession = {
        name: gene for gene, names in enumerate(genes.identifiers) for name in names.split("|")
    }
    by_symbol = {symbol: gene for gene, symbol in enumerate(genes.symbols)}
    identifiers = [[names] for names in genes.identifiers]
    for symbol, joined in zip(proteins.symbols, proteins.identifiers, strict=True):
        names = joined.split("|")
        shared = [by_accession[name] for name in names if name in by_accession]
        named = by_symbol.get(symbol)
        if (gene := shared[0] if shared and named not in shared else named) is not None:
            # The first two are STRING's id with and without its taxon.
            identifiers[gene] += [names[1], *filter(_OTHER_ID.match, names[2:])]
    return replace(genes, identifiers=["|".join(dict.fromkeys(names)) for names in identifiers])
