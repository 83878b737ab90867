"""A unique name for each cluster."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from moduscape.analysis.terms.appeal import is_awkward
from moduscape.analysis.terms.families import Family, family_of
from moduscape.analysis.terms.fitting import Fits, best_fits
from moduscape.core.arrays import (
    Array,
    Sparse,
    binary,
    by_row,
    columns_in_row,
    incidence,
    row_of_entries,
    row_sizes,
)
from moduscape.core.dataset import Dataset
from moduscape.data.known.annotations import Annotations
from moduscape.data.messages import shorten

if TYPE_CHECKING:
    from moduscape.analysis.terms.enrichment import Enrichment

_HUB_COUNT = 5
_LONGEST_TERM = 80
# A cluster that holds less of its term than this says which part it is.
_WHOLE_ENOUGH = 1 / 3
# A family of genes may take the place of a process or pathway that fits less well than this.
_WEAK_FIT = 0.35
# A family that is less of its cluster than this says who else is there.
_NEARLY_ALL = 0.75


class Naming(NamedTuple):
    """By cluster: its name, and the ids of the terms in that name, of which there may be none."""

    names: list[str]
    terms: list[tuple[str, ...]]


def name_clusters(dataset: Dataset, membership: Sparse, enrichment: Enrichment | None) -> Naming:
    """The terms that fit best, or the hubs where none fits. Genes tell equal names apart."""
    count = membership.shape[0]
    if enrichment is None:
        if dataset.kind == "points" or all(map(str.isdecimal, dataset.nodes)):
            return Naming([f"Cluster {number}" for number in range(1, count + 1)], [()] * count)
        members = _members(dataset, membership, dataset.nodes)
        return Naming(_unique([_pairs(each) for each in members], range(count)), [()] * count)

    annotations = enrichment.annotations
    genes = annotations.genes.positions(dataset.nodes).tolist()
    as_genes = incidence([[gene] if gene >= 0 else [] for gene in genes], len(annotations.genes))
    clusters, present = binary(membership @ as_genes), as_genes.sum(axis=0) > 0
    # Several nodes of one gene count once, and a node of no known gene counts too.
    sizes = row_sizes(clusters) + membership @ (row_sizes(as_genes) == 0)
    fits = best_fits(clusters, sizes, present, annotations, enrichment.in_aspects)

    terms = [[term for term in pair if term >= 0] for pair in fits.terms.tolist()]
    titles = [_title(annotations.names[pair].tolist()) for pair in terms]
    cores = {
        cluster: set().union(*map(annotations.symbols_in, annotations.ids[terms[cluster]]))
        for cluster in np.flatnonzero(fits.is_core).tolist()
    }
    # Whoever chooses the aspects or brings gene sets wants names from those alone.
    if annotations.aspects.any() and enrichment.in_aspects.all():
        for cluster, family in _families(clusters, sizes, fits, annotations):
            titles[cluster], terms[cluster] = _capitalised(family.title), []
            fits.fit[cluster], fits.wholeness[cluster] = family.fit, family.wholeness
            if len(family.symbols) < _NEARLY_ALL * sizes[cluster]:
                cores[cluster] = family.symbols
    symbols = [
        annotations.genes.symbols[gene] if gene >= 0 else node
        for node, gene in zip(dataset.nodes, genes, strict=True)
    ]
    order = np.argsort(-fits.fit, kind="stable").tolist()
    members = _members(dataset, membership, symbols)
    choices = _choices(titles, members, fits, order)
    for cluster, core in cores.items():
        choices[cluster][:0] = _with_others(titles[cluster], members[cluster], core)
    return Naming(_unique(choices, order), [tuple(annotations.ids[pair]) for pair in terms])


def _families(
    clusters: Sparse, sizes: Array, fits: Fits, annotations: Annotations
) -> Iterator[tuple[int, Family]]:
    """For the clusters that have no term, or an awkward one that fits less well."""
    for cluster, (term, fit) in enumerate(zip(fits.terms[:, 0], fits.fit, strict=True)):
        is_weak = fit < _WEAK_FIT and not annotations.is_complex[term]
        if term < 0 or (is_weak and is_awkward(term, annotations)):
            genes = columns_in_row(clusters, cluster).tolist()
            family = family_of(genes, sizes[cluster], annotations.genes)
            if family and (term < 0 or family.fit > fit):
                yield cluster, family


def _title(terms: list[str]) -> str:
    return " + ".join(shorten(_capitalised(term), _LONGEST_TERM) for term in terms)


def _capitalised(name: str) -> str:
    """Unless the case of the first word carries meaning, as in mRNA, p53 or cAMP."""
    is_plain = re.match(r"[a-z]{2,}\b", name)
    return name[0].upper() + name[1:] if is_plain else name


def _choices(
    titles: list[str], members: list[list[str]], fits: Fits, order: list[int]
) -> list[list[str]]:
    """Each cluster's names, the best first. A title's best fit has it plain, and the others say
    what they add to that cluster or which part they are."""
    holders = {titles[cluster]: cluster for cluster in reversed(order)}
    choices = []
    for cluster, (title, own) in enumerate(zip(titles, members, strict=True)):
        names = [f"{title} ({pair})" if title else pair for pair in _pairs(own)]
        holder = holders[title]
        if title and holder == cluster and fits.wholeness[cluster] >= _WHOLE_ENOUGH:
            names.insert(0, title)
        elif title and len(core := set(members[holder])) < len(own) and core <= set(own):
            names = _with_others(title, own, core) + names
        choices.append(names)
    return choices


def _with_others(title: str, members: list[str], core: set[str]) -> list[str]:
    added = [member for member in members if member not in core]
    return [f"{title} (with {pair})" for pair in _pairs(added) if pair]


def _pairs(hubs: list[str]) -> list[str]:
    """The first hub with each next one, since nested clusters often share their best two."""
    return [f"{hubs[0]}, {other}" for other in hubs[1:_HUB_COUNT]] or ["".join(hubs)]


def _unique(choices: list[list[str]], order: Sequence[int]) -> list[str]:
    names: dict[str, int] = {}
    for cluster in order:
        free = (name for name in choices[cluster] if name not in names)
        names[next(free, f"{choices[cluster][0]} #{cluster + 1}")] = cluster
    return sorted(names, key=names.__getitem__)


def _members(dataset: Dataset, membership: Sparse, symbols: Sequence[str]) -> list[list[str]]:
    """Each cluster's members, the best connected first."""
    order = np.lexsort((-_connections(dataset, membership), row_of_entries(membership)))
    return list(by_row(membership, np.array(symbols, object)[membership.indices[order]].tolist()))


def _connections(dataset: Dataset, membership: Sparse) -> Array:
    """For each membership, the node's weight to the rest of its cluster, or its number of sets."""
    clusters, nodes = row_of_entries(membership), membership.indices
    strengths: Array = np.zeros(len(nodes))
    if dataset.adjacency is not None and len(nodes):
        inside = (membership @ dataset.adjacency) * membership
        strengths = inside.sorted_indices()[clusters, nodes]
    elif dataset.sets is not None:
        strengths = dataset.sets.sum(axis=0)[nodes]
    return strengths
