"""Compares a list of hits with random lists like it, while the whole network is at hand."""

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, binary, row_of_entries, row_sizes
from moduscape.core.circles import Circles, tail
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset

# Counts are bytes, so no circle may pass 255.
_SIZES = np.array([3, 4, 5, 6, 8, 11, 16, 23, 32, 45, 64, 90, 128])
_BATCHES, _LISTS_AT_ONCE = 8, 125
_QUICK_EDGES = 100_000
_BANDS_PER_DOUBLING = 2
_FEWEST_IN_A_BAND = 30
_RATES_PER_DOUBLING = 8


def unusual_circles(
    context: Context, network: Dataset, hits: Array, measured: Array | None
) -> Circles:
    """`hits` and `measured` are positions in the network. Hits count as measured."""
    if network.edge_count > _QUICK_EDGES:
        context.expect_long_work()
    degrees = row_sizes(network.network)
    pool = np.flatnonzero(degrees)
    hits = np.intersect1d(hits, pool)
    if measured is not None:
        pool = np.intersect1d(pool, np.union1d(measured, hits))
    is_hit, bands = np.isin(pool, hits), degree_bands(degrees[pool])
    circles = circles_in(context.stage(partners_by_closeness, network.blind).value, pool)
    sizes = row_sizes(circles)
    chances = (np.bincount(bands, is_hit) / np.bincount(bands))[bands]
    rates = _rounded_up(circles @ chances / sizes)

    best = _best_of_random_lists(context, circles, rates, bands, is_hit)
    held = binary(circles[:, is_hit])
    kept = tail(row_sizes(held), sizes, rates) < best[-1]
    names = tuple(network.nodes[node] for node in hits)
    facts = len(sizes), best, len(pool), measured is not None
    return Circles(names, held[kept], sizes[kept], rates[kept], *facts)


def partners_by_closeness(context: Context, dataset: Dataset) -> Sparse:
    """The network with each edge's rank, from 1, among those of its row's protein.

    Close partners have a strong edge and many partners in common. Only the weights' order counts.
    """
    from moduscape.core.compiled.partners import shared_partners

    context.progress("Finding each protein's closest partners")
    network = dataset.network
    rows, columns, degrees = row_of_entries(network), network.indices, row_sizes(network)
    _, level, counts = np.unique(network.data, return_inverse=True, return_counts=True)
    strength = ((np.cumsum(counts) - counts / 2) / max(network.nnz, 1))[level]
    layout = columns, network.indptr
    shared = shared_partners(sparse.csr_array((np.ones(network.nnz), *layout), network.shape))
    closeness = (1 + strength) ** 2 * (shared + 2) / np.sqrt(degrees[columns] + 1)
    ranks = np.empty(network.nnz, np.int32)
    ranks[np.lexsort((-closeness, rows))] = np.arange(network.nnz) - network.indptr[rows] + 1
    return sparse.csr_array((ranks, *layout), network.shape)


def circles_in(ranks: Sparse, pool: Array) -> Sparse:
    """For each protein and size, that many of the pool's: itself, then its closest partners."""
    # Half a rank puts it before the first partner.
    itself = sparse.eye_array(ranks.shape[0], format="csr") / 2
    near = sparse.csr_array(ranks + itself)[:, pool]
    rows = row_of_entries(near)
    members = near.indices[np.argsort(rows * float(ranks.shape[0]) + near.data)]
    starts = [near.indptr[:-1][row_sizes(near) >= size] for size in _SIZES]
    entries = [
        (at[:, None] + np.arange(size)).ravel() for at, size in zip(starts, _SIZES, strict=True)
    ]
    ends = np.cumsum(np.repeat([0, *_SIZES], [1, *map(len, starts)]))
    layout = np.ones(ends[-1], np.uint8), members[np.concatenate(entries)], ends
    return sparse.csr_array(layout, shape=(len(ends) - 1, len(pool)))


def degree_bands(degrees: Array) -> Array:
    """Numbers the bands of like degree. Each is wide enough to leave a random list some choice."""
    _, steps, counts = np.unique(
        np.floor(_BANDS_PER_DOUBLING * np.log2(degrees)), return_inverse=True, return_counts=True
    )
    band_of_step, band, filled = np.zeros(len(counts), int), 0, 0
    for step in reversed(range(len(counts))):
        if filled >= _FEWEST_IN_A_BAND:
            band, filled = band + 1, 0
        band_of_step[step], filled = band, filled + counts[step]
    return band_of_step[steps]


def _rounded_up(rates: Array) -> Array:
    """To a few levels, so that circles of one size and rate can be judged together."""
    levels = np.ceil(_RATES_PER_DOUBLING * np.log2(np.maximum(rates, 1e-9)))
    rounded: Array = np.minimum(np.exp2(levels / _RATES_PER_DOUBLING), 1)
    return rounded


def _best_of_random_lists(
    context: Context, circles: Sparse, rates: Array, bands: Array, is_hit: Array
) -> Array:
    """Each random list has as many proteins of each band as the real one."""
    # Of the circles of one size and rate, only the fullest can be a list's best.
    _, firsts, kind = np.unique(
        row_sizes(circles) + rates / 2, return_index=True, return_inverse=True
    )
    parts = [circles[kind == number] for number in range(len(firsts))]
    sizes, rates = row_sizes(circles)[firsts], rates[firsts]
    # They belong to the data, so every method and seed is held against the same lists.
    random, best = np.random.default_rng(0), []
    in_bands = [np.flatnonzero(bands == band) for band in np.unique(bands[is_hit])]
    for batch in range(_BATCHES):
        context.progress("Drawing random lists", batch / _BATCHES)
        drawn = np.zeros((len(bands), _LISTS_AT_ONCE), np.uint8)
        for members in in_bands:
            count = is_hit[members].sum()
            for number in range(_LISTS_AT_ONCE):
                drawn[random.choice(members, count, replace=False), number] = 1
        most = np.array([(part @ drawn).max(axis=0) for part in parts]).reshape(-1, _LISTS_AT_ONCE)
        best.append(tail(most, sizes[:, None], rates[:, None]).min(axis=0, initial=1))
    return np.sort(np.concatenate(best))
