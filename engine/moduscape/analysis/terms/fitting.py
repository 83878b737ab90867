"""The term, or pair of terms, that fits each cluster best.

Fit is judged from the annotations and not from p-values, which favour large terms and, in a short
list, pass nothing.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from moduscape.analysis.terms.appeal import appeal_of_terms
from moduscape.analysis.terms.sisters import LEAST_OF_A_RIVAL, Complex, settle
from moduscape.core.arrays import Array, Sparse, binary, columns_in_row, row_of_entries, row_sizes
from moduscape.data.known.annotations import Annotations

_LARGEST_TERM, _LARGEST_FOR_TWO = 500, 4
# Holding all of a term matters less than being covered by it, and least for a complex: a part of
# one is still better named after it than after a pathway in which it happens to serve.
_POWER_OF_A_COMPLEX, _POWER_OF_OTHERS = 0.35, 0.5
_LEAST_FIT = 0.2
# As shares of the cluster: what a name must cover, and what each of two joined terms must.
_LEAST_COVER, _LEAST_PART = 0.5, 0.2
# A complex that is mostly there names the cluster of it and its partners.
_LEAST_CORE, _WHOLE_CORE, _AS_A_CORE = 0.4, 0.6, 0.75
_LEAST_WHOLE_PART = 0.25
_ALL_BUT_A_FEW = 0.9
_JOINING = 0.88
_LONGEST_PAIR = 70


class Fits(NamedTuple):
    """By cluster.

    terms: two positions in the annotations, each -1 if it is not needed or none fits.
    wholeness: the share of the terms' genes that the cluster holds.
    is_core: the term is a complex that covers less than half of the cluster.
    """

    terms: Array
    fit: Array
    wholeness: Array
    is_core: Array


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
        fit, wholeness = np.zeros((2, len(sizes)))
        return Fits(np.column_stack([none, none]), fit, wholeness, fit > 0)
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
    is_core = (fit >= _LEAST_FIT) & ~is_pair & (alone.cover < _LEAST_COVER)
    fits = Fits(chosen, fit, wholeness, is_core)
    leader = np.where(is_pair, first.term, alone.term)
    is_open = terms.is_complex[leader] & (fit >= _LEAST_FIT) & (~is_pair | (shared > 0))
    for cluster, rivals in _rivals(terms, annotations, clusters, hits, sizes, leader, is_open):
        _rename(fits, cluster, rivals)
    return fits


def _rivals(
    terms: _Terms,
    annotations: Annotations,
    clusters: Sparse,
    hits: Sparse,
    sizes: Array,
    leader: Array,
    is_open: Array,
) -> Iterator[tuple[int, list[Complex]]]:
    """For each open cluster that has any: its leading complex, then the others by their fit."""
    rows, term = row_of_entries(hits), hits.indices
    wholeness = hits.data / terms.sizes[term]
    fit = _fit(terms, term, hits.data / sizes[rows], wholeness)
    leads, best = term == leader[rows], np.zeros(len(sizes))
    best[rows[leads]] = fit[leads]
    is_near = is_open[rows] & terms.is_complex[term] & (fit >= LEAST_OF_A_RIVAL * best[rows])
    is_near &= np.bincount(rows[is_near], minlength=len(sizes))[rows] > 1
    [near] = np.nonzero(is_near)
    order = near[np.lexsort((-fit[near], ~leads[near], rows[near]))]
    for cluster, entries in groupby(order.tolist(), lambda entry: int(rows[entry])):
        own, rivals = frozenset(columns_in_row(clusters, cluster).tolist()), []
        for entry in entries:
            position = terms.positions[term[entry]]
            members = own.intersection(columns_in_row(terms.genes, term[entry]).tolist())
            words = annotations.ids[position], annotations.names[position]
            rivals.append(Complex(position, *words, members, wholeness[entry], fit[entry]))
        yield cluster, rivals


def _rename(fits: Fits, cluster: int, rivals: list[Complex]) -> None:
    """Of two terms that are joined already, the second stays unless a sister takes its place."""
    first, *sisters = settle(rivals[0], rivals[1:])
    if sisters:
        if len(first.name + sisters[0].name) <= _LONGEST_PAIR:
            fits.terms[cluster] = first.term, sisters[0].term
    elif fits.terms[cluster, 1] < 0:
        fits.terms[cluster, 0], fits.wholeness[cluster] = first.term, first.wholeness
    elif first.members <= rivals[0].members and first.term != fits.terms[cluster, 1]:
        fits.terms[cluster, 0] = first.term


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
    is_core = terms.is_complex[covered.indices] & (cover >= _LEAST_CORE) & (covered.data > 2)
    is_core &= covered.data >= _WHOLE_CORE * terms.sizes[covered.indices]
    within = ((cover >= least) | is_core) & (cover <= most)
    # Many a pair of proteins shares some term or other.
    is_tiny = (row_sizes(terms.genes) <= _LARGEST_FOR_TWO)[covered.indices]
    within &= (covered.data > 2) | (is_tiny & ((cover > 0.5) | terms.is_complex[covered.indices]))
    if not within.any():
        return best
    rows, term, cover = rows[within], covered.indices[within], cover[within]
    counts = hits[rows, term]
    wholeness = counts / terms.sizes[term]
    fit = _fit(terms, term, cover, wholeness) * np.where(cover < least, _AS_A_CORE, 1)
    order = np.lexsort((-fit, rows))
    firsts = order[np.diff(rows[order], prepend=-1) > 0]
    for column, values in zip(best, (term, counts, cover, wholeness, fit), strict=True):
        column[rows[firsts]] = values[firsts]
    return best


def _fit(terms: _Terms, term: Array, cover: Array, wholeness: Array) -> Array:
    power = np.where(terms.is_complex[term], _POWER_OF_A_COMPLEX, _POWER_OF_OTHERS)
    fit: Array = cover * wholeness**power * terms.appeal[term]
    return fit
