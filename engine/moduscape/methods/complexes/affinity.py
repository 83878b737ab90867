"""How strongly each edge ties its two proteins, judging by its weight and their shared partners."""

import numpy as np
import pandas as pd

from moduscape.core.arrays import Array, Sparse, row_of_entries, with_values
from moduscape.core.compiled.partners import shared_partners


def confidences(network: Sparse) -> Sparse:
    """Weights as (1 + rank²) / 2, with ranks from 0 to 1, so that only their order matters."""
    # Rounded, since rescaling can make or break a tie in the last digits.
    levels = np.round(np.log(network.data / network.data.max(initial=0)), 9)
    level, _ = pd.factorize(levels, sort=True)
    counts = np.bincount(level)
    ranks = (np.cumsum(counts) - counts / 2) / network.nnz
    return with_values(network, ((1 + ranks**2) / 2)[level])


def affinities(confidence: Sparse) -> Sparse:
    """On each edge, confidence² × the cosine of its two proteins' rows.

    The rows are weighted by a first round of cosines, so that a stray partner counts for little.
    """
    trusted = with_values(confidence, confidence.data * cosines(confidence))
    return with_values(confidence, confidence.data**2 * cosines(trusted))


def cosines(network: Sparse) -> Array:
    a, b, weights = row_of_entries(network), network.indices, network.data
    # A protein is its own best partner, so that an edge in no triangle still counts.
    own = network.max(axis=1).toarray()
    products = shared_partners(network) + weights * (own[a] + own[b])
    squared_lengths = np.bincount(a, weights**2, len(own)) + own**2
    # Two proteins with hardly any partners look alike on little evidence.
    squared_lengths += squared_lengths.sum() / max(1, np.count_nonzero(own)) / 10
    similarities: Array = products / np.sqrt(squared_lengths[a] * squared_lengths[b])
    return similarities
