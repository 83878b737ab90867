"""What a clustering means: names, tables and scores. Each is computed when first asked for."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from moduscape.analysis.edited import (
    edit_remarks,
    edited_names,
    merged_into,
    with_blanks,
    with_merges,
    with_terms_of,
)
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.scores.complex_scores import (
    MATCH_OVERLAP,
    Reference,
    chance_scores,
    closest_complexes,
    complex_scores,
    new_members,
)
from moduscape.analysis.scores.label_scores import label_scores
from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.analysis.terms.naming import Naming, name_clusters
from moduscape.analysis.words import Words
from moduscape.core.arrays import Array, Sparse, binary, columns_in_row, row_of_entries, row_sizes
from moduscape.core.clustering import Clustering, membership_of_labels
from moduscape.core.dataset import Dataset
from moduscape.core.details import Untrained
from moduscape.core.edits import Edits
from moduscape.core.evidence import Significance, Stability
from moduscape.core.once import computed_once
from moduscape.data.proteins.coverage import is_hit

# The dashboard's first page needs no table, and pandas takes a third of a second to load.
if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Findings:
    """Methods take a cluster's position, from 0; tables show its number, from 1.

    stored_words: stand in for the names, terms and complexes that `knowledge` would give today.
    edits, unedited: set by `with_edits`.
    """

    dataset: Dataset
    clustering: Clustering
    knowledge: Knowledge
    significance: Significance | None = None
    stability: Stability | None = None
    stored_words: Words | None = None
    edits: Edits = field(default_factory=Edits)
    unedited: Findings | None = None

    @property
    def original(self) -> Findings:
        """As the method left them. Scores and counts are of these."""
        return self.unedited or self

    def with_edits(self, edits: Edits) -> Findings:
        """In place of any earlier ones. What is known of the original is not computed again."""
        base = self.original
        if not edits.steps:
            return base
        significance, stability = base.significance, base.stability
        return replace(
            base,
            clustering=with_merges(base.clustering, edits),
            significance=significance
            and replace(significance, q=with_blanks(significance.q, edits)),
            stability=stability and replace(stability, share=with_blanks(stability.share, edits)),
            edits=edits,
            unedited=base,
        )

    @computed_once
    def stands_for(self) -> Array:
        """For each cluster, the merged one that replaces it in figures, or itself."""
        return merged_into(self.clustering.count, self.edits)

    @property
    def reference(self) -> Reference | None:
        return self.stored_words.reference if self.stored_words else self.knowledge.reference

    @property
    def greys_by_q(self) -> bool:
        """q tests edges alone, so it does not judge clusters that a user's features define."""
        return self.significance is not None and not self.dataset.has_own_features

    @computed_once
    def significant(self) -> Array:
        """Which clusters pages colour and count. The user's merged ones are coloured too."""
        if self.unedited:
            return np.append(self.unedited.significant, np.ones(len(self.edits.merges), bool))
        everyone = np.ones(self.clustering.count, bool)
        return self.significance.significant if self.significance and self.greys_by_q else everyone

    @computed_once
    def shown_under(self) -> Array:
        """As the parents, but one that could be chance never hides a significant cluster."""
        [sure] = np.nonzero(self.significant)
        under = self.clustering.parents.copy()
        under[sure] = np.append(sure, -1)[Clustering(self.clustering.membership[sure]).parents]
        return under

    @computed_once
    def top_level(self) -> Array:
        """Which clusters a headline counts: the significant ones that lie inside no other such."""
        is_counted: Array = self.significant & (self.shown_under < 0)
        return is_counted

    @computed_once
    def enrichment(self) -> Enrichment | None:
        if self.unedited:
            original, first = self.unedited.enrichment, self.unedited.clustering.count
            if original is None or not self.edits.merges:
                return original
            merged = self.knowledge.enrich(self.clustering.membership[first:])
            return with_terms_of(original, merged, first)
        if words := self.stored_words:
            return words.enrichment.restored() if words.enrichment else None
        return self.knowledge.enrich(self.clustering.membership)

    @computed_once
    def naming(self) -> Naming:
        if self.unedited:
            names, terms = self.unedited.naming
            return Naming(edited_names(names, self.edits), terms + [()] * len(self.edits.merges))
        if self.stored_words:
            return self.stored_words.naming
        return name_clusters(self.dataset, self.clustering.membership, self.knowledge.vocabulary)

    @property
    def names(self) -> list[str]:
        return self.naming.names

    @property
    def words(self) -> Words:
        """To store with the run, which keeps the edits apart."""
        if self.unedited:
            return self.unedited.words
        return self.stored_words or Words.of(self.naming, self.enrichment, self.reference)

    @computed_once
    def node_table(self) -> pd.DataFrame:
        """A row for each node: its symbol, description, class and the user's values."""
        table = self.knowledge.description_table.copy()
        if self.dataset.labels:
            table["class"] = self.dataset.labels
        if self.dataset.hits and not (listed := is_hit(self.dataset)).all():
            table["hit"] = listed
        for name, values in self.dataset.values.items():
            table[value_column(name)] = values
        return table

    @computed_once
    def cluster_table(self) -> pd.DataFrame:
        """A row for each cluster, in the clusters' order."""
        import pandas as pd

        membership, sizes = self.clustering.membership, self.clustering.sizes
        numbers = np.arange(1, len(sizes) + 1)
        table = pd.DataFrame({"cluster": numbers, "name": self.names, "size": sizes})
        if self.dataset.adjacency is not None:
            inner = ((membership @ binary(self.dataset.network)) * membership).sum(axis=1)
            table["density"] = inner / np.maximum(sizes * (sizes - 1.0), 1)
        if self.significance:
            table["q"] = self.significance.q
        if self.stability:
            table["stability"] = self.stability.share
        if self._complexes:
            names = np.array([*self._complexes.names, ""], object)
            table["known_complex"], table["overlap"] = names[self._known[0]], self._known[1]
        for name, values in self.dataset.values.items():
            known = np.isfinite(values)
            counts = membership @ known.astype(float)
            totals = membership @ np.where(known, values, 0)
            table[value_column(name)] = totals / np.where(counts > 0, counts, np.nan)
        table["parent"] = self._parent_numbers
        if self.edit_remarks.any():
            table["edited"] = self.edit_remarks
        return table

    @computed_once
    def membership_table(self) -> pd.DataFrame:
        """A row for each membership, then one with no cluster for each node that is in none."""
        import pandas as pd

        membership = self.clustering.membership
        clusters = row_of_entries(membership)
        nodes = np.append(membership.indices, np.flatnonzero(self.clustering.labels < 0))
        table = pd.DataFrame({"node": np.array(self.dataset.nodes, object)[nodes]})
        table["cluster"] = pd.Series(clusters + 1, dtype="Int64")
        if self.significance:
            table["q"] = pd.Series(self.significance.q[clusters])
        if self.stability:
            table["stability"] = pd.Series(self.stability.share[clusters])
        for name, values in self.dataset.values.items():
            table[value_column(name)] = values[nodes]
        table["parent"] = self._parent_numbers.take(clusters).reset_index(drop=True)
        if self.edit_remarks.any():
            table["edited"] = pd.Series(self.edit_remarks[clusters], dtype="str")
        return table

    @computed_once
    def edit_remarks(self) -> Array:
        return edit_remarks(self.clustering.count, self.edits)

    @computed_once
    def ranking(self) -> Array:
        """Clusters as a biologist would open them: significant, then named, then large."""
        named = np.array(list(map(bool, self.naming.terms)), bool)
        named[[*self.edits.names]] = named[self.original.clustering.count :] = True
        return np.lexsort((~named, ~self.significant))

    def members(self, cluster: int) -> pd.DataFrame:
        """Indexed by node, the best connected first. `new` marks additions to a known complex."""
        nodes = self.clustering.members(cluster)
        table = self.node_table.iloc[nodes].copy()
        if self._complexes and self._known[0][cluster] >= 0:
            table["new"] = new_members(nodes, self._complexes) & ~self._is_expected(cluster)
        if self.dataset.adjacency is None:
            return table
        table["partners"] = row_sizes(self.dataset.network[nodes][:, nodes])
        return table.sort_values("partners", ascending=False, kind="stable")

    def partners(self, node: int) -> pd.DataFrame:
        """A node's partners by cluster, most first. Each counts once, where it has most company."""
        import pandas as pd

        partners = columns_in_row(self.dataset.network, node)
        holds = self.clustering.membership[:, partners]
        order = np.lexsort((self.clustering.sizes, -row_sizes(holds), ~self.significant))
        home = np.append(order, -1)[Clustering(holds[order]).labels]
        return pd.DataFrame({"cluster": home + 1}, index=partners).join(self.node_table["symbol"])

    @computed_once
    def class_scores(self) -> dict[str, float]:
        labels = self.dataset.labels
        return (
            label_scores(labels, self.original.clustering.labels) if labels and any(labels) else {}
        )

    @computed_once
    def reference_scores(self) -> pd.DataFrame | None:
        if self.unedited:
            return self.unedited.reference_scores
        significant = self.significance.significant if self.significance else None
        if not self.reference:
            return None
        untrained = self.clustering.detail(Untrained)
        return score_table(self.clustering.membership, self.reference, significant, untrained)

    @property
    def _parent_numbers(self) -> pd.Series:
        import pandas as pd

        parents = self.clustering.parents
        return pd.Series(parents + 1, dtype="Int64").where(parents >= 0)

    def _is_expected(self, cluster: int) -> Array:
        """Which members have an enriched term that most of the cluster has.

        Lists of subunits have gaps, and a protein of the same pathway is no news there.
        """
        names: set[str] = set()
        if self.enrichment:
            terms = self.enrichment.of_cluster(cluster + 1)
            for genes in terms["genes"][2 * terms["hits"] > terms["cluster_size"]].unique():
                names.update(genes.split(", "))
        nodes = self.dataset.nodes
        return np.array([nodes[node] in names for node in self.clustering.members(cluster)], bool)

    @property
    def _complexes(self) -> Reference | None:
        return self.reference and (self.reference.at_all_levels or self.reference)

    @computed_once
    def _known(self) -> tuple[Array, Array]:
        """Each cluster's matching complex and their overlap; -1 and NaN where none matches."""
        assert self._complexes
        closest, overlap = closest_complexes(self.clustering.membership, self._complexes)
        match = overlap >= MATCH_OVERLAP
        return np.where(match, closest, -1), np.where(match, overlap, np.nan)


def value_column(name: str) -> str:
    """Keeps the user's columns apart from ours, whatever they are called."""
    return f"value: {name}"


def score_table(
    membership: Sparse,
    reference: Reference,
    significant: Array | None,
    untrained: Untrained | None = None,
) -> pd.DataFrame:
    """Scores of all clusters and of the significant ones, each beside shuffled clusters'."""
    import pandas as pd

    chosen = {"all": membership}
    if significant is not None:
        chosen["significant"] = membership[np.flatnonzero(significant)]
    rows = {}
    for title, clusters in chosen.items():
        rows[title] = complex_scores(clusters, reference)
        rows[f"{title}, shuffled"] = chance_scores(clusters, reference)
    if untrained:
        rows["before training"] = complex_scores(membership_of_labels(untrained.groups), reference)
    table = pd.DataFrame(rows).T.astype({"clusters": int})
    return table.rename_axis("scored").reset_index()
