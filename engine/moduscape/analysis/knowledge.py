"""What a dataset's clusters are compared with: annotations, a background and known complexes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from moduscape.analysis.scores.complex_scores import Reference, complex_scores, reference_for
from moduscape.analysis.scores.label_scores import label_scores
from moduscape.analysis.terms.enrichment import Background, Enrichment, enrich
from moduscape.core.arrays import Sparse, incidence
from moduscape.core.clustering import Clustering
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError
from moduscape.core.once import computed_once
from moduscape.data.known.annotations import Annotations, bundled_annotations
from moduscape.data.known.ontology import ASPECTS
from moduscape.data.known.references import bundled_complexes, every_bundled_complex
from moduscape.data.names.gene_index import GeneIndex
from moduscape.data.names.genes import BUNDLED_ORGANISMS, Description, describe
from moduscape.data.names.organisms import Organism
from moduscape.data.proteins.matching import genes_of, organism_of

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Whatever the user has not chosen comes from the bundled data, if they fit the organism."""

    dataset: Dataset
    chosen_annotations: Annotations | None = None
    chosen_reference: Reference | None = None
    background: Background = "network"
    aspects: Collection[str] = tuple(ASPECTS)
    # How the user's files were read.
    background_notes: Sequence[str] = ()
    reference_notes: Sequence[str] = ()

    @computed_once
    def organism(self) -> Organism | None:
        told = self._annotated_genes
        return (told.organism if told else None) or organism_of(self.dataset)

    @computed_once
    def annotations(self) -> Annotations | None:
        if self.chosen_annotations or not self.organism or self.organism not in BUNDLED_ORGANISMS:
            return self.chosen_annotations
        bundled = bundled_annotations(self.organism)
        return bundled if (bundled.genes.positions(self.dataset.nodes) >= 0).any() else None

    @computed_once
    def reference(self) -> Reference | None:
        if self.chosen_reference or not self.organism or self.organism not in BUNDLED_ORGANISMS:
            return self.chosen_reference
        nodes = self.dataset.nodes
        try:
            specific = reference_for(nodes, *bundled_complexes(self.organism, nodes))
            every = reference_for(
                nodes, every_bundled_complex(self.organism, nodes), specific.title
            )
        except InputError:
            # A short list need not hold three members of any complex.
            return None
        return replace(specific, at_all_levels=every)

    @computed_once
    def genes(self) -> GeneIndex | None:
        """The fullest index of names at hand."""
        return genes_of(self.dataset) or self._annotated_genes

    @property
    def _annotated_genes(self) -> GeneIndex | None:
        """GO's annotations say whose they are. Gene sets are often another organism's."""
        chosen = self.chosen_annotations
        return chosen.genes if chosen and chosen.aspects.any() else None

    @computed_once
    def descriptions(self) -> list[Description]:
        return describe(self.dataset.nodes, self.genes)

    @computed_once
    def description_table(self) -> pd.DataFrame:
        import pandas as pd

        table = pd.DataFrame(self.descriptions)
        table.insert(0, "node", self.dataset.nodes)
        return table

    @computed_once
    def vocabulary(self) -> Enrichment | None:
        """The enrichment of no cluster. Names need its terms and checks, and none of its tests."""
        return self.enrich(incidence([], self.dataset.size))

    @property
    def circularity(self) -> str:
        """Why enrichment is no independent confirmation here, or ""."""
        if self.dataset.has_go_features:
            return (
                "Circular for any method that reads features: they are GO terms here, so neither "
                "the enriched terms nor the GO-derived complexes confirm its clusters."
            )
        if not self.dataset.origin.curated_edges:
            return ""
        return (
            "Partly circular: these edges draw on the same papers and curated databases as the "
            "annotations, so the terms describe the clusters and do not confirm them."
        )

    @property
    def scored_against(self) -> str:
        if self.dataset.labels and any(self.dataset.labels):
            return "the true classes"
        return self.reference.title if self.reference else ""

    def scores(self, clustering: Clustering) -> dict[str, float]:
        """Against the true classes if there are any, else against the known complexes."""
        if self.dataset.labels and any(self.dataset.labels):
            return label_scores(self.dataset.labels, clustering.labels)
        if self.reference is None:
            return {}
        scores = complex_scores(clustering.membership, self.reference)
        return {name: scores[name] for name in ("composite", "f1_one_to_one")}

    @property
    def measured(self) -> tuple[str, ...]:
        """What a list's experiment measured, if that is the background: it replaces "network"."""
        hits = self.dataset.hits
        return hits.measured if hits and self.background == "network" else ()

    def beyond_the_list(self) -> Knowledge:
        """A whole list cannot be tested against itself, so the genome stands in for the network."""
        is_itself = self.background == "network" and not self.measured
        return replace(self, background="genome") if is_itself else self

    def enrich(self, membership: Sparse) -> Enrichment | None:
        if self.annotations is None:
            return None
        nodes, annotations = self.dataset.nodes, self.annotations
        background = self.measured or self.background
        return enrich(nodes, membership, annotations, background=background, aspects=self.aspects)
