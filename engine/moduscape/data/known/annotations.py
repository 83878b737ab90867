"""Which genes have which terms, whether from the bundled GO or the user's GAF, OBO or GMT."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, canonical, columns_in_row, incidence, row_sizes
from moduscape.core.dataset import Dropped
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.bundled import read_arrays
from moduscape.data.files import Source
from moduscape.data.known.gaf import DirectAnnotations, read_gaf
from moduscape.data.known.gene_sets import read_gene_sets
from moduscape.data.known.ontology import PATHWAYS, Ontology, bundled_ontology, read_obo
from moduscape.data.names.gene_index import GeneIndex
from moduscape.data.names.genes import (
    bundled_genes,
    genes_if_bundled,
)
from moduscape.data.names.organisms import (
    BY_ORTHOLOGY,
    ORGANISMS,
    ORTHOLOGY_CREDIT,
    Organism,
    find_organism,
)

Evidence = Literal["all", "no_electronic", "experimental"]
EVIDENCE = {
    "all": "All evidence",
    "no_electronic": "No electronic annotations (IEA)",
    "experimental": "Experiments only",
}
_LARGEST_COMPLEX = 250
UNKNOWN_EVIDENCE = "unknown"
_EXPERIMENTAL_CODES = {"EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"}


@dataclass(frozen=True, eq=False)
class Annotations:
    """The terms that have any gene. A gene also has every ancestor of its terms.

    By term: ids, names, aspects (a key of ASPECTS, or "" for gene sets), is_complex, and
    depths (the number of ancestors).
    matrix: terms × genes.
    notes: how a file of gene sets was read.
    """

    genes: GeneIndex
    ids: Array
    names: Array
    aspects: Array
    is_complex: Array
    depths: Array
    matrix: Sparse
    release: str
    credit: str
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[str, ...] = ()

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: term for term, name in enumerate(self.ids)}

    def symbols_in(self, term: str) -> list[str]:
        members = columns_in_row(self.matrix, self.positions[term])
        return [self.genes.symbols[gene] for gene in members]


def bundled_annotations(organism: Organism | str, evidence: Evidence = "all") -> Annotations:
    return _bundled_annotations(find_organism(organism), evidence)


def read_annotations(
    *,
    gaf: Source | None = None,
    obo: Source | None = None,
    gmt: Source | None = None,
    evidence: Evidence = "all",
    organism: Organism | str | None = None,
) -> Annotations:
    """The bundled ontology stands in for a missing OBO, and `organism`'s for a missing GAF."""
    if gmt is not None:
        if gaf is not None or obo is not None:
            raise InputError("A GMT file is complete in itself; leave out the GAF and OBO files.")
        return _gene_sets(gmt, None if organism is None else find_organism(organism))
    if gaf is not None:
        direct = read_gaf(gaf)
        direct = replace(direct, genes=with_dictionary(direct.genes, direct.genes.organism))
        return _propagate(direct, bundled_ontology() if obo is None else read_obo(obo), evidence)
    if organism is None:
        raise InputError("Enrichment needs annotations: name an organism, or give a GAF or GMT.")
    if obo is None:
        return bundled_annotations(organism, evidence)
    return _from_bundle(find_organism(organism), read_obo(obo), evidence)


def go_complexes(organism: Organism | str) -> dict[str, list[str]]:
    """GO's most specific complexes of 3 to 100 genes, by name, from non-electronic evidence.

    Scores against them are circular with cellular-component enrichment and with GO features.
    """
    annotations, ontology = bundled_annotations(organism, "no_electronic"), bundled_ontology()
    sizes = row_sizes(annotations.matrix)
    [sized] = np.nonzero(annotations.is_complex & (sizes >= 3) & (sizes <= 100))
    terms = [ontology.positions[name] for name in annotations.ids[sized]]
    descendant_counts = ontology.ancestors[terms][:, terms].sum(axis=0)
    return {
        annotations.names[term]: annotations.symbols_in(annotations.ids[term])
        for term in sized[descendant_counts == 1]
    }


def every_go_complex(organism: Organism | str) -> dict[str, list[str]]:
    """Those at any level and by any evidence, the most specific first.

    Larger terms than these are kinds of complex, such as "catalytic complex".
    """
    annotations = bundled_annotations(organism)
    sizes = row_sizes(annotations.matrix)
    [sized] = np.nonzero(annotations.is_complex & (sizes <= _LARGEST_COMPLEX))
    return {
        annotations.names[term]: annotations.symbols_in(annotations.ids[term])
        for term in sized[np.lexsort((-annotations.depths[sized], sizes[sized]))]
    }


@cache
def _bundled_annotations(organism: Organism, evidence: Evidence) -> Annotations:
    return _from_bundle(organism, bundled_ontology(), evidence)


def _from_bundle(organism: Organism, ontology: Ontology, evidence: Evidence) -> Annotations:
    if organism in BY_ORTHOLOGY:
        return _carried_over(_from_bundle(ORGANISMS["human"], ontology, evidence), organism)
    annotations = _propagate(_bundled_direct(organism), ontology, evidence)
    return _with_pathways(annotations) if organism.name == "human" else annotations


def _with_pathways(go: Annotations) -> Annotations:
    arrays = read_arrays("human-pathways")
    count, members = len(arrays["ids"]), arrays["genes"].astype(np.int32)
    parts = np.ones(len(members), np.int32), members, arrays["starts"]
    pathways = sparse.csr_array(parts, shape=(count, len(go.genes)))
    return replace(
        go,
        ids=np.append(go.ids, arrays["ids"].astype(object)),
        names=np.append(go.names, np.array(str(arrays["names"]).split("\n"), object)),
        aspects=np.append(go.aspects, np.full(count, PATHWAYS, object)),
        is_complex=np.append(go.is_complex, np.zeros(count, bool)),
        depths=np.append(go.depths, np.ones(count, int)),
        matrix=sparse.vstack([go.matrix, pathways], "csr"),
        release=f"{go.release}, and {arrays['release']}",
        credit=f"{go.credit} {arrays['credit']}",
    )


def _carried_over(human: Annotations, animal: Organism) -> Annotations:
    """Each of the animal's genes has the terms of its orthologue."""
    genes = bundled_genes(animal)
    position = {symbol: [gene] for gene, symbol in enumerate(human.genes.symbols)}
    partners = [position.get(names.partition("|")[0], []) for names in genes.orthologues]
    matrix = canonical(human.matrix @ incidence(partners, len(human.genes)).T)
    [used] = np.nonzero(row_sizes(matrix))
    by_term = ("ids", "names", "aspects", "is_complex", "depths")
    return replace(
        human,
        **{column: getattr(human, column)[used] for column in by_term},
        genes=genes,
        matrix=matrix[used],
        release=f"{human.release}, carried over to {animal.latin} by orthology",
        credit=f"{human.credit} {ORTHOLOGY_CREDIT}",
    )


def _bundled_direct(organism: Organism) -> DirectAnnotations:
    genes = bundled_genes(organism)
    arrays = read_arrays(f"{organism.name}-annotations")
    return DirectAnnotations(
        genes,
        arrays["term_ids"].tolist(),
        arrays["evidence_codes"].tolist(),
        arrays["columns"].T,
        str(arrays["release"]),
        str(arrays["credit"]),
    )


def _propagate(direct: DirectAnnotations, ontology: Ontology, evidence: Evidence) -> Annotations:
    if evidence not in EVIDENCE:
        raise SettingsError(f"evidence cannot be {evidence}: choose from {', '.join(EVIDENCE)}.")
    genes, named_terms, codes = direct.rows.T
    terms = np.array([ontology.positions.get(name, -1) for name in direct.term_ids])[named_terms]
    kept = np.ones(len(genes), bool)
    dropped = list(direct.dropped)

    def drop(reason: str, bad: Array, column: Array, values: Sequence[str]) -> None:
        if count := int(np.sum(bad & kept)):
            examples = tuple(values[number] for number in np.unique(column[bad & kept])[:3])
            dropped.append(Dropped(reason, count, examples))
            kept[bad] = False

    code_names = direct.evidence_codes
    no_data = np.array(code_names) == "ND"
    accepted = np.array([_accepts(evidence, code) for code in code_names])
    drop("records that nothing is known", no_data[codes], codes, code_names)
    drop("term is obsolete or not in the ontology", terms < 0, named_terms, direct.term_ids)
    drop("other evidence than chosen", ~accepted[codes], codes, code_names)
    if not kept.any():
        reasons = "; ".join(f"{item.count:,}: {item.reason}" for item in dropped)
        raise InputError(f"No row of {direct.release} can be used ({reasons}).")

    shape = (len(direct.genes), len(ontology.ids))
    ends = (genes[kept].astype(np.int32), terms[kept].astype(np.int32))
    by_gene = sparse.csr_array((np.ones(kept.sum(), np.int32), ends), shape) @ ontology.ancestors
    by_gene.data[:] = 1
    matrix = by_gene.T.tocsr()
    [used] = np.nonzero(row_sizes(matrix))
    columns = (ontology.ids, ontology.names, ontology.aspects)
    ids, names, aspects = (np.array(column, object)[used] for column in columns)
    title = EVIDENCE[evidence]
    chosen = "" if evidence == "all" else f", {title[0].lower()}{title[1:]}"
    return Annotations(
        direct.genes,
        ids,
        names,
        aspects,
        ontology.is_complex[used],
        row_sizes(ontology.ancestors)[used],
        matrix[used],
        release=f"{ontology.release} with {direct.release}{chosen}",
        credit=f"{direct.credit} The Gene Ontology is by the GO Consortium, CC BY 4.0.",
        dropped=tuple(dropped),
    )


def _accepts(evidence: Evidence, code: str) -> bool:
    if evidence == "experimental":
        return code in _EXPERIMENTAL_CODES
    return evidence == "all" or code not in ("IEA", UNKNOWN_EVIDENCE)


def _gene_sets(gmt: Source, organism: Organism | None) -> Annotations:
    sets, genes, matrix, origin = read_gene_sets(gmt, organism)
    names = np.array(sets, object)
    return Annotations(
        genes,
        ids=names,
        names=names,
        aspects=np.full(len(sets), "", object),
        is_complex=np.zeros(len(sets), bool),
        depths=np.ones(len(sets), int),
        matrix=matrix,
        release=gmt.name,
        credit=f"Gene sets from {gmt.name}.",
        dropped=origin.dropped,
        notes=origin.notes,
    )


def with_dictionary(genes: GeneIndex, organism: Organism | None) -> GeneIndex:
    """So that a file of symbols also serves a network of Ensembl ids, and the reverse."""
    dictionary = genes_if_bundled(organism) or genes.dictionary
    return replace(genes, organism=organism, dictionary=dictionary)
