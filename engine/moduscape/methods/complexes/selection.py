"""The quick stage: which candidates to report."""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from moduscape.core.arrays import Array, Sparse
from moduscape.core.clustering import Clustering, membership_of_groups
from moduscape.core.compiled.rows import Rows, rows_of
from moduscape.core.context import Context
from moduscape.core.kernels import kernel
from moduscape.methods.complexes.candidates import ComplexCandidates
from moduscape.methods.complexes.traits import Traits

_NOTHING_FOUND = "No group of three or more proteins stands out from its surroundings."


class Model(NamedTuple):
    """quality and precedence weigh the traits; precedence adds to quality in the order of turns.

    The bar is `bar` + `relative` × the quality of the network's better candidates.
    novelty: how far above the bar a candidate must be to overlap a kept one.
    """

    quality: dict[str, float]
    precedence: dict[str, float]
    bar: float
    relative: float
    novelty: float


# Fitted with known complexes in view: python -m benchmarks.fit_complexes
FITTED = Model(
    quality={
        "smallness": -4.1,
        "triple": -1.5,
        "tree": -1.8,
        "density": 2.4,
        "contrast": 3.6,
        "likeness": 0.95,
        "pull": -0.2,
        "cohesion": 0.7,
        "standout": 2.7,
        "gap": 0.3,
        "degree": -0.22,
    },
    precedence={
        "size": 2.2,
        "density": 1.5,
        "confidence": 7.5,
        "cohesion": 0.8,
        "standout": 7.8,
        "gap": 1.5,
    },
    bar=-3.35,
    relative=0.7,
    novelty=2.4,
)
# What one step of granularity adds: finer asks for more density and less cohesion and size.
_FINER_QUALITY = {"density": 0.5, "cohesion": -0.15, "size": -0.1}
_FINER_PRECEDENCE = {"size": -1.0}


def select(context: Context, candidates: ComplexCandidates, granularity: float) -> Clustering:
    if candidates.groups.shape[0] == 0:
        return Clustering(membership_of_groups(candidates.groups), notes=(_NOTHING_FOUND,))
    context.progress("Choosing among the candidates", 1.0)
    return Clustering(membership_of_groups(chosen(candidates, FITTED, granularity)))


def chosen(candidates: ComplexCandidates, model: Model, granularity: float = 0) -> Sparse:
    def weighed(coefficients: dict[str, float], finer: dict[str, float]) -> Array:
        vector = [coefficients.get(t, 0) + granularity * finer.get(t, 0) for t in Traits._fields]
        sums: Array = candidates.traits @ vector
        return sums

    quality = weighed(model.quality, _FINER_QUALITY)
    bar = min(model.bar + model.relative * (softmax(quality) @ quality), quality.max())
    # A clique on its own passes, however perfect the other complexes are.
    margins = np.where(candidates.alone, np.maximum(quality - bar, 0), quality - bar)
    # Whole complexes go first, so that their parts have to earn a place beside them.
    priority = quality + weighed(model.precedence, _FINER_PRECEDENCE)
    [passing] = np.nonzero(margins >= 0)
    order = passing[np.argsort(-priority[passing], kind="stable")]
    groups = candidates.groups[order]
    return groups[keep_novel(groups, -np.expm1(-margins[order] / model.novelty))]


def keep_novel(groups: Sparse, allowed: Array) -> Array:
    """Keep each group in turn unless its overlap with a kept one is more than it is allowed.

    The overlap is the share of the larger group that both hold.
    """
    count, n = groups.shape
    kept = np.zeros(count, bool)
    _keep_in_turn(rows_of(groups), allowed, np.full(n, -1), kept)
    return kept


@kernel
def _keep_in_turn(groups: Rows, allowed: Array, latest: Array, kept: Array) -> None:
    """A protein's entries in kept groups form a chain, from `latest` on through `earlier`."""
    starts, members, _ = groups
    earlier, owner = np.empty(len(members), np.int64), np.empty(len(members), np.int64)
    shared, counted_for = np.zeros(len(kept)), np.full(len(kept), -1)
    for group in range(len(kept)):
        size, overlap = starts[group + 1] - starts[group], 0.0
        for position in range(starts[group], starts[group + 1]):
            entry = latest[members[position]]
            while entry >= 0:
                other, entry = owner[entry], earlier[entry]
                shared[other] = 1 + shared[other] * (counted_for[other] == group)
                counted_for[other] = group
                overlap = max(overlap, shared[other] / max(size, starts[other + 1] - starts[other]))
        if overlap <= allowed[group]:
            kept[group] = True
            for position in range(starts[group], starts[group + 1]):
                owner[position], earlier[position] = group, latest[members[position]]
                latest[members[position]] = position
