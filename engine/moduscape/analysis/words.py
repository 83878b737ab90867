"""A run's names, terms and known complexes as they were when it was stored."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from moduscape.analysis.scores.complex_scores import Reference
from moduscape.analysis.stored_annotations import StoredAnnotations, Texts
from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.analysis.terms.naming import Naming
from moduscape.core.arrays import Array
from moduscape.core.codec import storable
from moduscape.core.context import code_version

if TYPE_CHECKING:
    import pandas as pd


@storable
@dataclass(frozen=True, eq=False)
class StoredColumn:
    """Each distinct value once, since terms, genes and p-values recur in many rows."""

    values: Texts | Array
    codes: Array

    @classmethod
    def of(cls, column: pd.Series) -> Self:
        codes, distinct = column.factorize()
        values = distinct.to_numpy() if column.dtype.kind in "if" else tuple(distinct.tolist())
        return cls(values, codes.astype(np.min_scalar_type(len(values))))

    def restored(self) -> Any:
        import pandas as pd

        values = pd.array(self.values, "str") if isinstance(self.values, tuple) else self.values
        return values.take(self.codes.astype(int))


@storable
@dataclass(frozen=True, eq=False)
class StoredEnrichment:
    """annotations: the terms in the table or the names. Their genes lay out the bubble map."""

    table: dict[str, StoredColumn]
    annotations: StoredAnnotations
    background_size: int
    background_name: str
    mapped: int
    caption: str

    @classmethod
    def of(cls, enrichment: Enrichment, naming: Naming) -> Self:
        terms = set(enrichment.table["term"].unique()).union(*naming.terms)
        return cls(
            {title: StoredColumn.of(enrichment.table[title]) for title in enrichment.table},
            StoredAnnotations.of_terms(enrichment.annotations, terms),
            enrichment.background_size,
            enrichment.background_name,
            enrichment.mapped,
            enrichment.caption,
        )

    def restored(self) -> Enrichment:
        import pandas as pd

        table = pd.DataFrame({title: column.restored() for title, column in self.table.items()})
        annotations = self.annotations.restored()
        about = self.background_size, self.background_name, self.mapped, self.caption
        in_aspects = np.isin(annotations.aspects, self.table["aspect"].values)
        return Enrichment(table, annotations, *about, in_aspects)


@storable
@dataclass(frozen=True, eq=False)
class Words:
    """terms: by cluster, the ids of those in its name. code: the version that named them."""

    names: Texts
    terms: tuple[Texts, ...]
    enrichment: StoredEnrichment | None
    reference: Reference | None
    code: str

    @classmethod
    def of(cls, naming: Naming, enrichment: Enrichment | None, reference: Reference | None) -> Self:
        stored = StoredEnrichment.of(enrichment, naming) if enrichment else None
        return cls(tuple(naming.names), tuple(naming.terms), stored, reference, code_version())

    @property
    def naming(self) -> Naming:
        return Naming(list(self.names), list(self.terms))

    @property
    def release(self) -> str:
        return self.enrichment.annotations.release if self.enrichment else ""
