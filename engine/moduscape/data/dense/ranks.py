"""Each edge's place among the edges of its node."""

import numpy as np

from moduscape.core.arrays import Array, Sparse, by_row, with_values

# A node's level and spread are read from at least this many weights, or taken as the usual ones.
_FEWEST_WEIGHTS = 8
_SAMPLE = 100_000


def sample_of(network: Sparse) -> Array:
    """Enough of its weights for a median."""
    weights: Array = network.data[:: network.nnz // _SAMPLE + 1]
    return weights


def ranked(network: Sparse) -> tuple[Sparse, Array]:
    """Places within rows from 0 (the strongest) to 1, and each row's columns in that order.

    Equal weights share their middle place.
    """
    values = _without_partner_effects(network)
    places, ordered = np.empty(network.nnz, np.float32), np.empty_like(network.indices)
    parts = (by_row(network, each) for each in (-values, network.indices, places, ordered))
    for row, columns, row_places, row_ordered in zip(*parts, strict=True):
        if len(row):
            order = np.argsort(row)
            bounds = np.flatnonzero(np.diff(row[order], prepend=-np.inf, append=np.inf))
            middles = (bounds[:-1] + bounds[1:]) / (2 * len(row))
            row_places[order], row_ordered[:] = middles.repeat(np.diff(bounds)), columns[order]
    return with_values(network, places), ordered


def _without_partner_effects(network: Sparse) -> Array:
    """Each entry by the level and spread of its partner's weights, so that hubs tie no closer."""
    halves = np.full((network.shape[0], 2, 2), np.nan)
    for node, row in enumerate(by_row(network, network.data)):
        if len(row) >= _FEWEST_WEIGHTS:
            halves[node] = _level_and_spread(row[::2]), _level_and_spread(row[1::2])
    level, spread = (_shrunk(halves[:, :, which]) for which in (0, 1))
    # Where most weights are equal there is no spread to go by.
    spread = np.maximum(spread, spread.mean() / 10) if spread.any() else spread + 1
    values: Array = (network.data - level[network.indices]) / spread[network.indices]
    return values


def _level_and_spread(weights: Array) -> tuple[float, float]:
    """From the lower half, which a module does not reach."""
    middle = len(weights) // 2
    lower = np.partition(weights, middle)
    return lower[middle], lower[middle] - lower[:middle].sum() / middle


def _shrunk(halves: Array) -> Array:
    """Toward the mean, by as much as a node's two halves disagree."""
    known = halves[~np.isnan(halves[:, 0])]
    if not len(known):
        return np.zeros(len(halves))
    means, usual = halves.mean(axis=1), known.mean()
    shared, whole = np.prod(known - usual, axis=1).mean(), known.mean(axis=1).var()
    trusted = shared / whole if shared > 0 else 0
    shrunk: Array = usual + trusted * np.nan_to_num(means - usual)
    return shrunk
