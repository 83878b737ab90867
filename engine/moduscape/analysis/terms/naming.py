"""A unique name for each cluster."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from moduscape.core.arrays import Array, Sparse, by_row, row_of_entries
from moduscape.core.dataset import Dataset
from moduscape.data.names.genes import describe

if TYPE_CHECKING:
    from moduscape.analysis.terms.enrichment import Enrichment

_HUB_COUNT = 5
# A term's −log p is weighted by how readily a biologist would name a cluster after its kind.
_COMPLEX_WEIGHT = 1.6
_FUNCTION_WEIGHT = 0.9
_REGULATION_WEIGHT = 0.85


class Naming(NamedTuple):
    """By cluster: its name, and the ids of the terms in that name, of which there may be none."""

    names: list[str]
    terms: list[tuple[str, ...]]


def name_clusters(dataset: Dataset, membership: Sparse, enrichment: Enrichment | None) -> Naming:
    """The best term, or the hubs where no term is significant. Hubs tell equal names apart."""
    count = membership.shape[0]
    if enrichment is None and (dataset.kind == "points" or all(map(str.isdecimal, dataset.nodes))):
        return Naming([f"Cluster {number}" for number in range(1, count + 1)], [()] * count)
    best = _best_terms(enrichment) if enrichment else {}
    terms = {cluster: name for cluster, (_, name) in best.items()}
    uses = Counter(terms.values())
    names: dict[str, None] = {}
    for cluster, hubs in enumerate(_hubs(dataset, membership, enrichment)):
        term = terms.get(cluster)
        choices = [term] if term and uses[term] == 1 else _with_hubs(term, hubs)
        free = (name for name in choices if name not in names)
        names[next(free, f"{choices[0]} #{cluster + 1}")] = None
    return Naming(list(names), [best.get(cluster, ())[:1] for cluster in range(count)])


def _with_hubs(term: str | None, hubs: list[str]) -> list[str]:
    """The first hub with each next one, since nested clusters often share their best two."""
    pairs = [f"{hubs[0]}, {other}" for other in hubs[1:]] or ["".join(hubs)]
    return [f"{term} ({pair})" for pair in pairs] if term else pairs


def _best_terms(enrichment: Enrichment) -> dict[int, tuple[str, str]]:
    """By cluster position. One gene is too little to name a cluster after."""
    table, annotations = enrichment.table, enrichment.annotations
    table = table[table["hits"] > 1]
    is_complex = table["term"].isin(annotations.ids[annotations.is_complex].tolist())
    # Neither a small part of the cluster, nor a whole family of complexes.
    fits = (table["hits"] >= table["cluster_size"] / 3) & (table["hits"] >= table["term_size"] / 2)
    merit = (
        table["neg_log10_p"]
        * np.where(is_complex & fits, _COMPLEX_WEIGHT, 1)
        * np.where(table["aspect"] == "MF", _FUNCTION_WEIGHT, 1)
        * np.where(table["name"].str.contains("regulation of"), _REGULATION_WEIGHT, 1)
    )
    best = table.loc[merit.groupby(table["cluster"]).idxmax()]
    return {
        number - 1: (term, _capitalised(name))
        for number, term, name in best[["cluster", "term", "name"]].to_numpy().tolist()
    }


def _capitalised(name: str) -> str:
    """Unless the case of the first word carries meaning, as in mRNA, p53 or cAMP."""
    first_word = name.partition(" ")[0].rstrip(",")
    plain = first_word.islower() and first_word.partition("-")[0].isalpha()
    return name[0].upper() + name[1:] if plain else name


def _hubs(
    dataset: Dataset, membership: Sparse, enrichment: Enrichment | None
) -> Iterator[list[str]]:
    """The symbols of each cluster's best connected members."""
    order = np.lexsort((-_connections(dataset, membership), row_of_entries(membership)))
    genes = enrichment.annotations.genes if enrichment else None
    symbols = np.array([node.symbol for node in describe(dataset.nodes, genes)], object)
    ordered = symbols[membership.indices[order]].tolist()
    return (members[:_HUB_COUNT] for members in by_row(membership, ordered))


def _connections(dataset: Dataset, membership: Sparse) -> Array:
    """For each membership, the node's weight to the rest of its cluster, or its number of sets."""
    clusters, nodes = row_of_entries(membership), membership.indices
    strengths: Array = np.zeros(len(nodes))
    if dataset.adjacency is not None and len(nodes):
        strengths = (membership @ dataset.adjacency).sorted_indices()[clusters, nodes]
    elif dataset.sets is not None:
        strengths = dataset.sets.sum(axis=0)[nodes]
    return strengths
