"""Where to draw the nodes of a small network."""

import numpy as np
from scipy import sparse

from moduscape.analysis.maps.geometry import reduce_stress, sunflower
from moduscape.core.arrays import Array, Matrix, Sparse

_UNCROWDED_NODES = 8


def readable_layout(adjacency: Sparse) -> Array:
    """Complex positions for up to a few hundred nodes, with room for a label at each."""
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    positions = stress_layout(adjacency)
    if len(positions) <= _UNCROWDED_NODES:
        return positions
    # Each node moves to one of a few more evenly spread spots than there are nodes.
    spots = sunflower(round(1.2 * len(positions)))
    positions /= np.quantile(abs(positions), 0.9)
    costs = sparse.csr_array(abs(positions[:, None] - spots) ** 2 + 1)
    spread: Array = spots[min_weight_full_bipartite_matching(costs)[1]]
    return spread


def stress_layout(adjacency: Matrix) -> Array:
    """Distances follow path lengths, the short ones most closely."""
    from scipy.sparse.csgraph import shortest_path

    lengths = shortest_path(adjacency, directed=False, unweighted=True)
    connected = np.isfinite(lengths)
    lengths[~connected] = lengths[connected].max() + 1
    weights = np.divide(1, lengths**2, out=np.zeros_like(lengths), where=lengths > 0)
    return reduce_stress(sunflower(len(lengths)), lengths, weights)
