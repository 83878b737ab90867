"""Annotations in the form that a run file keeps."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from moduscape.core.arrays import Array, Sparse, binary
from moduscape.core.codec import storable
from moduscape.data.known.annotations import Annotations, with_dictionary
from moduscape.data.names.gene_index import GeneIndex
from moduscape.data.names.organisms import ORGANISMS

Texts = tuple[str, ...]


@storable
@dataclass(frozen=True, eq=False)
class StoredAnnotations:
    """genes: symbols, descriptions, identifiers and aliases. terms: ids, names and aspects."""

    genes: tuple[Texts, ...]
    organism: str
    terms: tuple[Texts, ...]
    is_complex: Array
    depths: Array
    matrix: Sparse
    release: str
    credit: str

    @classmethod
    def of(cls, annotations: Annotations) -> Self:
        genes = annotations.genes
        return cls(
            tuple(
                map(tuple, (genes.symbols, genes.descriptions, genes.identifiers, genes.aliases))
            ),
            genes.organism.name if genes.organism else "",
            tuple(map(tuple, (annotations.ids, annotations.names, annotations.aspects))),
            annotations.is_complex,
            annotations.depths,
            annotations.matrix,
            annotations.release,
            annotations.credit,
        )

    @classmethod
    def of_terms(cls, annotations: Annotations, ids: Iterable[str]) -> Self:
        """Only these terms, and their genes by symbol alone."""
        # A term of each aspect stays, so that these still tell which sources were tested.
        _, firsts = np.unique(annotations.aspects.astype(str), return_index=True)
        terms = np.unique([*firsts, *(annotations.positions[term] for term in ids)])
        matrix = annotations.matrix[terms]
        genes = np.flatnonzero(np.bincount(matrix.indices))
        symbols = [annotations.genes.symbols[gene] for gene in genes.tolist()]
        blank = [""] * len(genes)
        by_term = ("ids", "names", "aspects", "is_complex", "depths")
        fewer = replace(
            annotations,
            genes=GeneIndex(symbols, blank, blank, blank),
            matrix=binary(matrix[:, genes]),
            **{name: getattr(annotations, name)[terms] for name in by_term},
        )
        return cls.of(fewer)

    def restored(self) -> Annotations:
        symbols, descriptions, identifiers, aliases = self.genes
        genes = GeneIndex(symbols, descriptions, identifiers, aliases)
        ids, names, aspects = (np.array(column, object) for column in self.terms)
        return Annotations(
            with_dictionary(genes, ORGANISMS.get(self.organism)),
            ids,
            names,
            aspects,
            self.is_complex,
            self.depths,
            self.matrix,
            self.release,
            self.credit,
        )
