"""Keeps the edges that stand out, where an edge alone says little. Importing this loads numba."""

from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array, Sparse, canonical, incidence, row_sizes
from moduscape.core.dataset import Dataset, Dropped
from moduscape.core.thinning import Noise, Thinning
from moduscape.core.words import counted
from moduscape.data.datasets import with_origin
from moduscape.data.dense.fitting import fit_noise, presence_in
from moduscape.data.dense.groups import standing_out
from moduscape.data.dense.ranks import ranked, sample_of
from moduscape.data.dense.ties import thinning_of
from moduscape.data.dense.wedges import ALL, STRONG, Wedges
from moduscape.data.progress import report

_CROWDED_SHARE, _CROWDED_DEGREE, _MANY_NODES = 0.25, 100, 500
# As a share of the heaviest weight. STRING's lowest is 0.15.
_LOWEST_CUT_OFF = 0.14
# Where noise makes most edges, degrees vary by less than this share of their mean, and only
# the strongest edges close more triangles by this factor.
_EVEN, _TELLING = 0.4, 1.15
_NEARLY_COMPLETE = 0.9
_LARGEST_COMPLEX = 200
# Weak modules in independent noise stay under this, and |r| of 50 samples is above it.
_CLEAR_AGREEMENT = 0.03
# With fewer, a module may be so large a share of a node's partners that it passes that mark.
_MANY_PARTNERS = 700
_WEAK = "weight does not stand out from the noise (see --all-edges)"


def thinned(dataset: Dataset) -> Dataset:
    """For a network that may be dense; the same one if its edges do say something."""
    network = dataset.network
    report("Comparing the weights")
    if (found := _noise_and_groups(network)) is None:
        return dataset
    thinning = thinning_of(network, *found)
    kept = canonical(network * thinning.ties.sign())
    dropped = Dropped(_WEAK, thinning.noise.pairs - kept.nnz // 2)
    thin = replace(dataset, adjacency=kept, thinning=thinning)
    return with_origin(thin, [dropped], [_note(thinning)])


def ties_again(noise: Noise, weights: Sparse) -> Sparse:
    """For other weights of the same kind."""
    again = fit_noise(weights, noise.is_correlated, cut_off=noise.cut_off)
    return thinning_of(weights, again, standing_out(weights, again)).ties


def _note(thinning: Thinning) -> str:
    kept = f"Kept are those inside {counted(thinning.groups, 'group')} whose weights stand out"
    if thinning.neighbours:
        kept += ", and those between other nodes that are each other's closest partners"
    elif not thinning.groups:
        kept = "No group's weights stand out from the noise, so only the heaviest edge is kept"
    share = f"{thinning.noise.presence:.0%}"
    return f"{share} of all pairs have a weight, so an edge alone says little. {kept}."


def _noise_and_groups(network: Sparse) -> tuple[Noise, list[Array]] | None:
    size, presence = network.shape[0], presence_in(network)
    wedges, cut_off = Wedges(*ranked(network)), False
    if presence < _NEARLY_COMPLETE:
        lift, strong_lift = wedges.lift(ALL), wedges.lift(STRONG)
        cut_off = max(lift, strong_lift) > 1
        # Too few triangles mean baits and preys; too many, that the edges hold the modules.
        if lift < 1 or (cut_off and not _is_crowded(network, lift, strong_lift)):
            return None
    elif size < _LARGEST_COMPLEX and not _is_mostly_weak(network):
        return None
    agreement = wedges.agreement(cut_off)
    if agreement < _CLEAR_AGREEMENT or network.nnz < _MANY_PARTNERS * size:
        noise = fit_noise(network, False, cut_off=cut_off, places=wedges.places)
        groups = standing_out(network, noise)
        left = agreement and wedges.agreement(cut_off, incidence(groups, size))
        if left <= min(agreement, _CLEAR_AGREEMENT) / 2:
            return noise, groups
    noise = fit_noise(network, True, cut_off=cut_off)
    return noise, standing_out(network, noise)


def _is_crowded(network: Sparse, lift: float, strong_lift: float) -> bool:
    """Whether methods would drown in weak edges, although the missing ones are weaker still."""
    size, is_uncut = network.shape[0], network.data.min() < _LOWEST_CUT_OFF * network.data.max()
    has_many = size >= _MANY_NODES and network.nnz >= _CROWDED_DEGREE * size
    has_most = is_uncut and presence_in(network) >= _CROWDED_SHARE
    is_even = size >= _LARGEST_COMPLEX and row_sizes(network).std() < _EVEN * network.nnz / size
    is_noise = is_even and (lift < _TELLING or strong_lift > _TELLING * lift)
    return bool(has_many or has_most or is_noise) and _is_mostly_weak(network)


def _is_mostly_weak(network: Sparse) -> bool:
    """Not so in a database's tightly linked proteins, whose scores pile up at the top."""
    weights = sample_of(network)
    return bool(np.median(weights) < weights.min() + 0.6 * np.ptp(weights))
