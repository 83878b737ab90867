"""The term, or pair of terms, that fits each cluster best.

Fit is judged from the annotations and not from p-values, which favour large terms and, in a short
list, pass nothing.
"""

from typing import NamedTuple

import numpy as np

from moduscape.analysis.terms.appeal import appeal_of_terms
from moduscape.core.arrays import Array, Sparse, binary, row_of_entries, row_sizes
from moduscape.data.known.annotations import Annotations

_LARGEST_TERM, _LARGEST_FOR_TWO = 500, 4
# Holding all of a term matters less than being covered by it, and least for a complex: a part of
# one is still better named after it than after a pathway in which it happens to serve.
_POWER_OF_A_COMPLEX, _POWER_OF_OTHERS = 0.35, 0.5
_LEAST_FIT = 0.2
# As shares of the cluster: what a name must cover, and what each of two joined terms must.
_LEAST_COVER, _LEAST_PART = 0.5, 0.2
_LEAST_WHOLE_PART = 0.25
_ALL_BUT_A_FEW = 0.9
_JOINING = 0.88
_LONGEST_PAIR = 70


class Fits(NamedTuple):
    """By cluster.

    terms: two positions in the annotations, each -1 if it is not needed or none fits.
    wholeness: the share of the terms' genes that the cluster holds.
    """

    terms: Array
    fit: Array
    wholeness: Array


class _Terms(NamedTuple):
    """Those that may name a cluster."""

    positions: Array
    genes: Sparse
    sizes: Array
    appeal: Array
    is_complex: Array


class _Best(NamedTuple):
    """By cluster; a fit of 0 where there is no term."""

    term: Array
    hits: Array
    cover: Array
    wholeness: Array
    fit: Array


def best_fits(
    clusters: Sparse, sizes: Array, present: Array, annotations: Annotations, allowed: Array
) -> Fits:
    """clusters: by the annotations' genes. present: which of those the dataset has."""
    terms, none = _usable_terms(annotations, present, allowed), np.full(len(sizes), -1)
    if not len(terms.positions) or not clusters.nnz:
        return Fits(np.column_stack([none, none]), np.zeros(len(sizes)), np.zeros(len(sizes)))
    by_gene = terms.genes.T.tocsr()
    hits = _enough(clusters @ by_gene, sizes)
    alone = _best(terms, hits, hits, sizes, _LEAST_COVER, 1)
    first = _best(terms, hits, hits, sizes, _LEAST_PART, 1 - _LEAST_PART)
    rest = binary(clusters - clusters * terms.genes[first.term])
    second = _best(terms, _enough(rest @ by_gene, sizes), hits, sizes, _LEAST_PART, 1)

    one, other = terms.positions[first.term], terms.positions[second.term]
    lengths = np.array(list(map(len, annotations.names[one] + annotations.names[other])))
    joined = _JOINING * (first.fit + second.fit)
    shared = second.hits - np.rint(second.cover * sizes)
    # Two things, not two words for one. Sister complexes share a core and each add their own.
    are_sisters = terms.is_complex[first.term] & terms.is_complex[second.term]
    are_sisters &= (first.hits - shared >= 2) & (second.wholeness >= _LEAST_COVER)
    # The proteasome is not "core + regulatory particle".
    has_one_name = terms.is_complex[alone.term] & (terms.appeal[alone.term] == 1)
    has_one_name &= (alone.cover >= _ALL_BUT_A_FEW) & (alone.wholeness >= _LEAST_COVER)
    is_pair = (
        (joined > alone.fit)
        & ~has_one_name
        & (np.minimum(first.fit, second.fit) >= joined / 5)
        & (are_sisters | (shared < np.minimum(first.hits, second.hits) / 2))
        & (np.minimum(first.wholeness, second.wholeness) >= _LEAST_WHOLE_PART)
        & (first.cover + second.cover >= _LEAST_COVER)
        & (lengths <= _LONGEST_PAIR)
    )
    fit = np.where(is_pair, joined, alone.fit)
    chosen = np.where(is_pair, [one, other], [terms.positions[alone.term], none]).T
    chosen[fit < _LEAST_FIT] = -1
    wholeness = np.where(is_pair, np.maximum(first.wholeness, second.wholeness), alone.wholeness)
    return Fits(chosen, fit, wholeness)


def _usable_terms(annotations: Annotations, present: Array, allowed: Array) -> _Terms:
    appeal, in_genome = appeal_of_terms(annotations), row_sizes(annotations.matrix)
    in_data = annotations.matrix @ present.astype(np.int32)
    [usable] = np.nonzero(allowed & (appeal > 0) & (in_data > 1) & (in_genome <= _LARGEST_TERM))
    # Of two terms that fit equally the first wins, and the more specific says more.
    usable = usable[np.argsort(-annotations.depths[usable], kind="stable")]
    # A list is not blamed in full for the part of a complex that it lacks.
    sizes = np.sqrt(in_data[usable] * in_genome[usable].astype(float))
    is_complex = annotations.is_complex[usable]
    return _Terms(usable, annotations.matrix[usable], sizes, appeal[usable], is_complex)


def _enough(hits: Sparse, sizes: Array) -> Sparse:
    """Without the terms that cover too little. One gene is too little to name a cluster after."""
    hits.data[hits.data < np.maximum(_LEAST_PART * sizes, 2)[row_of_entries(hits)]] = 0
    hits.eliminate_zeros()
    return hits.sorted_indices()


def _best(
    terms: _Terms, covered: Sparse, hits: Sparse, sizes: Array, least: float, most: float
) -> _Best:
    """covered: the members that each term would account for. hits: all that have the term."""
    best = _Best(np.zeros(len(sizes), int), *np.zeros((4, len(sizes))))
    rows = row_of_entries(covered)
    cover = covered.data / sizes[rows]
    within = (cover >= least) & (cover <= most)
    # Many a pair of proteins shares some term or other.
    is_tiny = (row_sizes(terms.genes) <= _LARGEST_FOR_TWO)[covered.indices]
    within &= (covered.data > 2) | (is_tiny & ((cover > 0.5) | terms.is_complex[covered.indices]))
    if not within.any():
        return best
    rows, term, cover = rows[within], covered.indices[within], cover[within]
    counts = hits[rows, term]
    wholeness = counts / terms.sizes[term]
    power = np.where(terms.is_complex[term], _POWER_OF_A_COMPLEX, _POWER_OF_OTHERS)
    fit = cover * wholeness**power * terms.appeal[term]
    order = np.lexsort((-fit, rows))
    firsts = order[np.diff(rows[order], prepend=-1) > 0]
    for column, values in zip(best, (term, counts, cover, wholeness, fit), strict=True):
        column[rows[firsts]] = values[firsts]
    return best
