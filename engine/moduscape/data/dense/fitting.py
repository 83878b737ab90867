"""Describes a dense network's noise: as independent weights, or as correlations."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.special import ndtri

from moduscape.core.arrays import Array, Sparse, by_row, row_of_entries, row_sizes, with_values
from moduscape.core.thinning import Noise
from moduscape.data.dense.evidence import rungs_for
from moduscape.data.dense.ranks import ranked

# The shares of a node's weights at which their shape is measured, below any module.
_SHARES = np.array([0.3, 0.7])
# A mean of fewer scores counts for less.
_FEWEST_OUTSIDE = 30


def presence_in(network: Sparse) -> float:
    return float(network.nnz / (network.shape[0] * (network.shape[0] - 1)))


def fit_noise(
    network: Sparse, is_correlated: bool, *, cut_off: bool, places: Sparse | None = None
) -> Noise:
    """places: those of `ranked`, if they are at hand."""
    size, rows = network.shape[0], row_of_entries(network)
    if is_correlated:
        scores, ladder = _as_correlations(network, cut_off)
    else:
        places = ranked(network)[0] if places is None else places
        # A pair's score is the mean of what its two ends make of it.
        own = -ndtri(places.data)
        scores, ladder = (own + with_values(places, own).T.tocsr().data) / 2, np.zeros((size, 0))
    upper = rows < network.indices
    starts = np.searchsorted(rows[upper], np.arange(size + 1)).astype(np.int32)
    pattern = network.indices[upper], starts
    weights, scored = (
        sparse.csr_array((each[upper].astype(np.float32), *pattern), network.shape)
        for each in (network.data, scores)
    )
    return Noise(weights, scored, row_sizes(network), ladder, size, weights.nnz, cut_off)


def recentred(noise: Noise, is_outside: Array) -> Noise:
    """Modules make their members' other weights look low, and so those among the rest high."""
    if noise.is_correlated:
        return noise
    scores, outside = noise.scores, is_outside.astype(np.float32)
    totals, counts = (each @ outside + outside @ each for each in (scores, noise.weights.sign()))
    excess = np.maximum(totals / np.maximum(counts, _FEWEST_OUTSIDE), 0) / 2
    lowered = scores.data - excess[row_of_entries(scores)] - excess[scores.indices]
    return replace(noise, scores=with_values(scores, lowered))


def _as_correlations(network: Sparse, cut_off: bool) -> tuple[Array, Array]:
    """The weights on the scale of r, and each node's ladder."""
    size, heaviest, presence = network.shape[0], network.data.max(), presence_in(network)
    ceiling = 1 if heaviest <= 1 else min(10 ** np.ceil(np.log10(heaviest)), 2 * heaviest)
    weights, rungs = (network.data / ceiling).astype(np.float32), rungs_for(size, presence, cut_off)
    marks = np.zeros((size, len(rungs) + len(_SHARES)))
    for node, row in enumerate(by_row(network, weights)):
        if len(row):
            ranks = rungs if cut_off else rungs * len(row) / size
            places = np.append(ranks, _SHARES * len(row)).astype(int)
            marks[node] = np.sort(row)[::-1][np.minimum(places, len(row) - 1)]
    # A soft threshold, or r², draws out the tail. A root takes it back to that of r.
    high, low = np.median(marks[row_sizes(network) > 0, len(rungs) :], axis=0)
    usual = np.divide(*ndtri(_SHARES * (min(presence, 0.5) if cut_off else 0.5)))
    root = np.float32(np.log(usual) / np.log(max(high / max(low, 1e-30), usual)))
    return weights**root, marks[:, : len(rungs)] ** root
