"""The hypergeometric test and its adjustment, in logarithms so that nothing underflows."""

import itertools
import math
from functools import cache

import numpy as np

from moduscape.core.arrays import Array


def log_upper_tail(hits: Array, term_sizes: Array, cluster_sizes: Array, background: int) -> Array:
    """ln P(at least `hits` of a term's genes fall in a random cluster of that size)."""
    hits, term_sizes, cluster_sizes = (
        a.astype(np.int64) for a in (hits, term_sizes, cluster_sizes)
    )
    # Few of the tests differ in their three numbers.
    base = term_sizes.max(initial=0) + 1
    keys, test_of_row = np.unique(
        (cluster_sizes * base + term_sizes) * base + hits, return_inverse=True
    )
    rest, hits = np.divmod(keys, base)
    cluster_sizes, term_sizes = np.divmod(rest, base)

    log_p = np.zeros(len(keys))
    above = hits * background > term_sizes * cluster_sizes
    log_p[above] = _log_falling_tail(
        hits[above], term_sizes[above], cluster_sizes[above], background
    )
    # At or below the mean, the tail that falls is the other one: too many genes outside.
    below = ~above & (hits > np.maximum(0, term_sizes + cluster_sizes - background))
    misses, outside = (term_sizes - hits + 1)[below], background - cluster_sizes[below]
    log_p[below] = np.log1p(
        -np.exp(_log_falling_tail(misses, term_sizes[below], outside, background))
    )
    by_row: Array = np.minimum(log_p, 0)[test_of_row]
    return by_row


def _log_falling_tail(hits: Array, marked: Array, drawn: Array, total: int) -> Array:
    """The first probability, times the sum of the later ones relative to it."""
    log_factorial = _log_factorials(1 << int(total).bit_length())

    def log_choose(n: Array | int, k: Array) -> Array:
        ways: Array = log_factorial[n] - log_factorial[k] - log_factorial[n - k]
        return ways

    first = log_choose(marked, hits) + log_choose(total - marked, drawn - hits)
    sums, terms = np.ones(len(hits)), np.ones(len(hits))
    unfinished, step = np.arange(len(hits)), 0
    while len(unfinished):
        k, m, n = hits[unfinished] + step, marked[unfinished], drawn[unfinished]
        terms *= (m - k) * (n - k) / ((k + 1) * (total - m - n + k + 1))
        sums[unfinished] += terms
        matters = terms > 1e-17
        unfinished, terms, step = unfinished[matters], terms[matters], step + 1
    log_p: Array = first - log_choose(total, drawn) + np.log(sums)
    return log_p


@cache
def _log_factorials(count: int) -> Array:
    return np.fromiter(map(math.lgamma, range(1, count + 1)), float)


def log_benjamini_hochberg(log_p: Array, families: Array, tests: int) -> Array:
    """ln q, for rows sorted by family and then p. Each family has `tests` tests in all.

    A family's largest p-values may be left out: that changes no q that is smaller than they are.
    """
    log_q = np.empty_like(log_p)
    bounds = np.flatnonzero(np.diff(families, prepend=-1, append=-1))
    penalties = np.log(tests / np.arange(1, tests + 1))
    for start, stop in itertools.pairwise(bounds.tolist()):
        scaled = log_p[start:stop] + penalties[: stop - start]
        log_q[start:stop] = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(log_q, 0)
