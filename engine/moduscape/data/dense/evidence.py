"""How far a group's weights exceed what the best group of its size reaches in noise."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from moduscape.core.arrays import Array, Sparse
from moduscape.core.kernels import kernel
from moduscape.core.thinning import Noise

_LOWEST_RUNG = 6
_RUNGS_TO_DOUBLE = 3
# How many rungs further out the ladder's fall is measured.
_FAR = 6
# Evidence counts in full once a group clears its surroundings by this share of that fall.
_CLEAR_GAP = 0.6
# With less freedom than this, even a clear module could be chance. It is still worth finding.
_LEAST_TO_SEARCH = 14
# A rung is read from at least this many of a node's weights.
_FEWEST_WEIGHTS = 4
# The degrees of freedom that correlations are matched with: their samples, less 2.
_FREEDOMS = np.geomspace(1, 5000, 200)


class Model(NamedTuple):
    """`Noise` as kernels take it.

    terms: for each node, the numbers that `evidence` needs summed over a group.
    distances: by rung and by _FREEDOMS, the 1 − r that chance gives there.
    drops: the same, as a share of that _FAR rungs further out, or at the last.
    freedom: a place in _FREEDOMS for all groups, or -1 for each group's own.
    """

    pool: int
    is_correlated: bool
    cut_off: bool
    terms: Array
    rungs: Array
    distances: Array
    drops: Array
    freedom: int = -1


def rungs_for(pool: int, presence: float, cut_off: bool) -> Array:
    """Ranks among all nodes, measured or not, that double up to most of those with a weight."""
    highest = 0.75 * pool * (min(presence, 0.5) if cut_off else 1)
    lowest = _LOWEST_RUNG if cut_off else max(_LOWEST_RUNG, _FEWEST_WEIGHTS / presence)
    count = max(round(_RUNGS_TO_DOUBLE * np.log2(highest / lowest)), _FAR)
    return highest / 2 ** (np.arange(count, -1, -1) / _RUNGS_TO_DOUBLE)


def model_of(noise: Noise) -> Model:
    rungs = rungs_for(noise.pool, noise.presence, noise.cut_off)
    # Where weak pairs are missing, negative correlations are among them.
    shares = rungs[:, None] / noise.pool * (2 if noise.cut_off else 1)
    distances = 1 - np.sqrt(betaincinv(0.5, _FREEDOMS / 2, 1 - shares))
    drops = distances[:-1] / distances[np.minimum(np.arange(len(rungs) - 1) + _FAR, len(rungs) - 1)]
    reach = noise.degrees / math.sqrt(2 * noise.pairs * (1 - 1 / noise.pool))
    terms = noise.ladder if noise.is_correlated else np.column_stack((reach, reach**2))
    terms = np.ascontiguousarray(terms, float)
    return Model(noise.pool, noise.is_correlated, noise.cut_off, terms, rungs, distances, drops)


def usual_freedom(model: Model) -> float:
    """That of most nodes, at most of their rungs."""
    rungs, ladders = range(len(model.drops)), model.terms[:: len(model.terms) // 100 + 1]
    places = [[_freedom(model.drops, rung, ladder) for rung in rungs] for ladder in ladders]
    return float(_FREEDOMS[int(np.quantile(np.median(places, axis=1), 0.75))])


def lenient(model: Model) -> Model:
    """For searching: one freedom for all groups, so that evidence changes smoothly as they grow."""
    if not model.is_correlated:
        return model
    freedom = max(usual_freedom(model), _LEAST_TO_SEARCH)
    return model._replace(freedom=int(np.searchsorted(_FREEDOMS, freedom)))


def evidence_of(noise: Noise, groups: Sparse) -> Array:
    model, members = model_of(noise), groups.astype(float)
    present = noise.weights.sign()
    edges, totals = (((members @ each) * members).sum(axis=1) for each in (present, noise.scores))
    parts = members.sum(axis=1), edges, totals, members @ model.terms
    return np.array([evidence(model, *each) for each in zip(*parts, strict=True)])


@kernel
def evidence(model: Model, size: float, edges: float, total: float, terms: Array) -> float:
    """−ln of a bound on how many groups of this size score as well in noise.

    edges, total: the number of its pairs that have a score, and the sum of those.
    """
    score = 0.0
    if edges and model.is_correlated:
        score = _of_correlations(model, size, edges, total, terms)
    elif edges:
        # The normal tail, by Mills' ratio.
        z = max(total, 0) / math.sqrt(edges)
        score = z**2 / 2 + math.log(max(z * math.sqrt(2 * math.pi), 1))
        expected = (terms[0] ** 2 - terms[1]) / 2
        if model.cut_off and edges > expected > 0:
            score += edges * math.log(edges / expected) - (edges - expected)
    pool = model.pool
    return score - (math.lgamma(pool + 1) - math.lgamma(size + 1) - math.lgamma(pool - size + 1))


@kernel
def _freedom(drops: Array, rung: int, ladder: Array) -> int:
    """The place in _FREEDOMS at which chance's r falls from this rung as the ladder does."""
    rung = min(rung, len(drops) - 1)
    drop = (1 - ladder[rung]) / max(1 - ladder[min(rung + _FAR, len(drops))], 1e-6)
    return max(int(np.searchsorted(drops[rung], drop)) - 1, 0)


@kernel
def _of_correlations(model: Model, size: float, edges: float, total: float, terms: Array) -> float:
    """The log-likelihood ratio of profiles that share one factor, against unrelated ones."""
    pairs = size * (size - 1) / 2 if model.cut_off else edges
    # Scale and freedom are those of the members' closest outsiders: a crowded region earns nothing.
    rung = min(int(np.searchsorted(model.rungs, 1.25 * size + 4)), len(model.rungs) - 1)
    ladder = terms / size
    place = model.freedom if model.freedom >= 0 else _freedom(model.drops, rung, ladder)
    closer = max(1 - total / pairs, 1e-6) / max(1 - ladder[rung], 1e-6)
    freedom, mean = _FREEDOMS[place], max(1 - model.distances[rung, place] * closer, 0)
    # Without its sign, r has a mean even between unrelated profiles.
    usual = 1 / (freedom + 1)
    squared = (mean**2 - usual) / (1 - usual)
    if squared <= 0:
        return 0.0
    r = math.sqrt(squared)
    together = -(size - 1) * math.log(1 - r) - math.log(1 + (size - 1) * r)
    # With few pairs measured, each counts no more than it would alone.
    apart = -pairs * math.log(1 - squared)
    # A stretch of a continuum, such as one peak's surroundings, has no gap around it.
    gap = math.log(closer) / math.log(model.drops[min(rung, len(model.drops) - 1), place])
    return float(freedom / 2 * min(together, apart) * min(max(gap, 0) / _CLEAR_GAP, 1))
