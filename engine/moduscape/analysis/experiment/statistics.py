"""Every module against every comparison, as one sparse product."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from moduscape.analysis.experiment.readings import Readings
from moduscape.analysis.terms.statistics import log_benjamini_hochberg, log_upper_tail
from moduscape.core.arrays import Array, Sparse

# One protein says nothing about a module.
FEWEST_HITS = 2
# Two ranks can seldom be extreme enough, and testing them would cost the other modules their power.
FEWEST_MEMBERS = {"overlap": FEWEST_HITS, "ranks": 3}
# Members vary together a little even with no treatment, which adds up in a large module.
CORRELATION = 0.01
# A protein with a p-value up to this counts as changed, for the weight of its comparison.
CHANGED_P = 0.01


@dataclass(frozen=True, eq=False)
class Tests:
    """An entry for each test that could succeed, the best first. The others have p = 1.

    signs: 1 for up, -1 for down, 0 for no direction.
    sizes: the module's members in the comparison's background.
    count: all the tests that q allows for, with or without an entry.
    """

    comparisons: Array
    modules: Array
    signs: Array
    sizes: Array
    log_p: Array
    log_q: Array
    count: int

    def after(self, others: Tests, which: Array) -> Tests:
        """With some of the others' entries put first."""
        columns = ("comparisons", "modules", "signs", "sizes", "log_p", "log_q")
        joined = (np.append(getattr(others, name)[which], getattr(self, name)) for name in columns)
        return replace(self, **dict(zip(columns, joined, strict=True)))  # type: ignore[arg-type]


def all_tests(membership: Sparse, readings: Readings) -> Tests:
    backgrounds = readings.measured.sum(axis=1)
    sizes = (membership @ readings.measured.T.astype(np.int32)).T
    testable = (sizes >= FEWEST_MEMBERS[readings.experiment.test]) & (sizes < backgrounds[:, None])
    if readings.experiment.test == "ranks":
        testable &= _is_distinct(membership, readings.measured)
        parts = [_by_ranks(membership, readings, sizes, testable)]
    else:
        signs = readings.hits_by_sign
        parts = [_by_overlap(membership, readings, sizes, testable, sign) for sign in signs]
    count = len(parts) * int(testable.sum())
    comparisons, modules, directions, log_p = map(np.concatenate, zip(*parts, strict=True))
    weighted = log_p - np.log(_weights(readings, testable.sum(axis=1)))[comparisons]
    # Of modules with the same p, the smallest comes first. They are numbered by falling size.
    order = np.lexsort((-modules, weighted))
    comparisons, modules, log_p = comparisons[order], modules[order], log_p[order]
    log_q = log_benjamini_hochberg(weighted[order], np.zeros(len(order), int), count)
    sizes = sizes[comparisons, modules]
    return Tests(
        comparisons, modules, directions[order], sizes, log_p, np.maximum(log_q, log_p), count
    )


def _is_distinct(membership: Sparse, measured: Array) -> Array:
    """Nested modules whose measured members are the same are one test, which the smallest gets."""
    # Sums of random tags are equal only for equal sets.
    tags = np.random.default_rng(0).integers(2**63, size=measured.shape[1], dtype=np.uint64)
    sums = (membership.astype(np.uint64) @ (measured * tags).T).T
    is_distinct = np.zeros(sums.shape, bool)
    for row, keys in zip(is_distinct, sums, strict=True):
        row[::-1][np.unique(keys[::-1], return_index=True)[1]] = True
    return is_distinct


def _weights(readings: Readings, counts: Array) -> Array:
    """For each comparison, of mean 1 over its `counts` of tests.

    A quiet contrast should not cost an eventful one its power. Half of the allowance is shared
    evenly, and half by the share of proteins that changed. That share stays the same when a
    comparison's values are shuffled, so it knows nothing of the modules.
    """
    p = readings.experiment.p
    if readings.experiment.test != "ranks" or p is None or not counts.any():
        return np.ones(len(counts))
    shares = (p <= CHANGED_P).sum(axis=1) / np.maximum(np.isfinite(p).sum(axis=1), 1)
    shares = np.maximum(shares, CHANGED_P)
    weights: Array = (1 + shares / np.average(shares, weights=counts)) / 2
    return weights


def _by_overlap(
    membership: Sparse, readings: Readings, sizes: Array, testable: Array, sign: int
) -> tuple[Array, Array, Array, Array]:
    """The one-sided hypergeometric test."""
    is_hit = readings.hits_by_sign[sign]
    shared = (sparse.csr_array(is_hit).astype(np.int32) @ membership.T).tocoo()
    kept = (shared.data >= FEWEST_HITS) & testable[shared.coords]
    comparisons, modules, hits = shared.row[kept], shared.col[kept], shared.data[kept]
    drawn, backgrounds = (each.sum(axis=1)[comparisons] for each in (is_hit, readings.measured))
    log_p = np.zeros(len(hits))
    for background in np.unique(backgrounds).tolist():
        rows = backgrounds == background
        marked = sizes[comparisons[rows], modules[rows]]
        log_p[rows] = log_upper_tail(hits[rows], marked, drawn[rows], background)
    return comparisons, modules, np.full(len(hits), sign), log_p


def _by_ranks(
    membership: Sparse, readings: Readings, sizes: Array, testable: Array
) -> tuple[Array, Array, Array, Array]:
    """The sum of a module's normal scores, against that of as many drawn without replacement."""
    from scipy.special import log_ndtr

    assert readings.ratios is not None
    scores = np.zeros(readings.measured.shape)
    for comparison in np.flatnonzero(testable.any(axis=1)):
        [nodes] = np.nonzero(readings.measured[comparison])
        strengths, ratios = readings.strengths[comparison], readings.ratios[comparison]
        scores[comparison, nodes] = normal_scores(strengths[nodes], ratios[nodes])
    comparisons, modules = np.nonzero(testable)
    sums = (membership @ scores.T)[modules, comparisons]
    drawn, total = sizes[testable], readings.measured.sum(axis=1)[comparisons]
    variances = drawn * (total - drawn) / (total - 1) * (1 + (drawn - 1) * CORRELATION)
    z = sums / np.sqrt(variances)
    log_p = np.minimum(np.log(2) + log_ndtr(-np.abs(z)), 0)
    return comparisons, modules, np.where(z < 0, -1, 1), log_p


def normal_scores(strengths: Array, ratios: Array) -> Array:
    """Ranks as normal quantiles of variance 1. Ratios break ties, and what stays tied is averaged.

    The variance is taken before averaging. After it, a few values among many ties would stand so
    far out that the normal tail no longer held.
    """
    from scipy.special import ndtri

    count = len(strengths)
    quantiles = ndtri((np.arange(count) + 0.5) / count)
    order = np.lexsort((ratios, strengths))
    differs = (np.diff(strengths[order]) != 0) | (np.diff(ratios[order]) != 0)
    ties = np.append(0, np.cumsum(differs))
    scores = np.empty(count)
    scores[order] = (np.bincount(ties, quantiles) / np.bincount(ties))[ties] / quantiles.std()
    return scores
