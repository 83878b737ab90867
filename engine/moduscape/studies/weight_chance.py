"""Are a cluster's weights higher than noise gives? For networks that were thinned on reading."""

import numpy as np

from moduscape.core.arrays import Sparse
from moduscape.core.evidence import Significance
from moduscape.core.thinning import Noise

# The floor keeps q from rounding to 0.
_MOST_EVIDENCE = 690


def against_noise(noise: Noise, membership: Sparse) -> Significance:
    """A bound over every set of nodes, so it holds however thinning and the method chose."""
    from moduscape.data.dense.evidence import evidence_of

    evidence = evidence_of(noise, membership).clip(-_MOST_EVIDENCE, _MOST_EVIDENCE)
    levels, level_of, counts = np.unique(-evidence, return_inverse=True, return_counts=True)
    # Chance's number of groups that are as good, over the number of such clusters.
    rates = np.exp(levels) / np.cumsum(counts)
    q = np.minimum.accumulate(rates[::-1])[::-1].clip(max=1)[level_of]
    return Significance(q, "correlations" if noise.is_correlated else "weights", 0)
