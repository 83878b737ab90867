"""How strongly each edge ties its two proteins, judging by its weight and their shared partners."""

import numpy as np
import pandas as pd
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, row_of_entries
from moduscape.core.compiled.partners import shared_partners

# The most confident edge ties 2⁶ times as strongly as the least confident one.
_CONTRAST = 6


def confidences(network: Sparse) -> Sparse:
    """Weights as (1 + rank²) / 2, with ranks from 0 to 1, so that only their order matters."""
    # Rounded, since rescaling can make or break a tie in the last digits.
    levels = np.round(np.log(network.data / network.data.max(initial=0)), 9)
    level, _ = pd.factorize(levels, sort=True)
    counts = np.bincount(level)
    ranks = (np.cumsum(counts) - counts / 2) / network.nnz
    return _with_values(network, ((1 + ranks**2) / 2)[level])


def affinities(confidence: Sparse) -> Sparse:
    """On each edge, confidence⁶ × the cosine of its two proteins' rows."""
    a, b, weights = row_of_entries(confidence), confidence.indices, confidence.data
    # A protein is half a partner of itself, so that an edge in no triangle still counts.
    own = confidence.max(axis=1).toarray() / 2
    products = shared_partners(confidence) + weights * (own[a] + own[b])
    squared_lengths = np.bincount(a, weights**2, len(own)) + own**2
    # Two proteins with hardly any partners look alike on little evidence.
    squared_lengths += squared_lengths.sum() / max(1, np.count_nonzero(own)) / 4
    cosines = products / np.sqrt(squared_lengths[a] * squared_lengths[b])
    return _with_values(confidence, weights**_CONTRAST * cosines)


def _with_values(network: Sparse, values: Array) -> Sparse:
    return sparse.csr_array((values, network.indices, network.indptr), shape=network.shape)
