"""The network that methods cluster in place of a dense one."""

import numpy as np

from moduscape.core.arrays import (
    Array,
    Sparse,
    canonical,
    edges_of,
    entries_of_row,
    incidence,
    symmetric_adjacency,
)
from moduscape.core.thinning import Noise, Thinning
from moduscape.data.dense.evidence import evidence_of
from moduscape.data.dense.fitting import recentred
from moduscape.data.dense.groups import parts_of
from moduscape.data.dense.ranks import sample_of

_DEEPEST = 3
# However faint, a group still ties the parts that stand out from it.
_WEAKEST_TIE = 0.1
# Correlations are a continuum if clear groups hold less than this share of the nodes, although
# the typical other node has a partner at this r.
_FEW_IN_GROUPS, _CLOSE = 0.25, 0.75
_LARGEST_DOUBTFUL = 150
_NEIGHBOURS = 10


def thinning_of(network: Sparse, noise: Noise, groups: list[Array]) -> Thinning:
    membership = incidence(groups, noise.pool)
    is_clear = evidence_of(noise, membership) > 0
    in_groups = membership.T @ is_clear > 0
    noise = recentred(noise, ~in_groups)
    if not _is_continuum(noise, in_groups):
        # Methods and pages need an edge.
        tied = groups or [np.array(np.unravel_index(network.argmax(), network.shape))]
        return Thinning(noise, _ties(network, noise, tied), len(groups))
    # A large group that could be chance is only a stretch of the continuum.
    pairs = zip(groups, is_clear, strict=True)
    groups = [members for members, clear in pairs if clear or len(members) <= _LARGEST_DOUBTFUL]
    ties = _closest_partners(network, incidence(groups, noise.pool).sum(axis=0) == 0)
    if groups:
        ties = canonical(ties + _ties(network, noise, groups))
    return Thinning(noise, ties, len(groups), _NEIGHBOURS)


def _is_continuum(noise: Noise, in_groups: Array) -> bool:
    if not noise.is_correlated or in_groups.mean() >= _FEW_IN_GROUPS:
        return False
    closest = np.maximum(*(noise.scores.max(axis=axis).toarray() for axis in (0, 1)))
    return bool(np.median(closest[~in_groups]) >= _CLOSE)


def _closest_partners(network: Sparse, among: Array) -> Sparse:
    """The edges that both ends count among their strongest, with weights of at most 1."""
    bars = np.full(len(among), np.inf)
    for node in np.flatnonzero(among).tolist():
        weights = network.data[entries_of_row(network, node)]
        bars[node] = np.sort(weights)[-_NEIGHBOURS:].min(initial=np.inf)
    sources, targets, weights = edges_of(network)
    kept = weights >= np.maximum(bars[sources], bars[targets])
    ends = sources[kept], targets[kept]
    return symmetric_adjacency(len(among), *ends, weights[kept] / weights.max())


def _ties(network: Sparse, noise: Noise, groups: list[Array], depth: int = _DEEPEST) -> Sparse:
    """1 inside each group or, if parts stand out from it, inside those and less between them."""
    usual, blocks = np.median(sample_of(network)), []
    for members in groups:
        inner = canonical(network[members][:, members])
        ties, parts = np.ones(inner.shape), parts_of(inner, noise) if depth else []
        if parts:
            ties = _ties(inner, noise, parts, depth - 1).toarray()
            sources, targets, weights = edges_of(inner)
            is_in_part, excess = ties[sources, targets] > 0, weights - usual
            within = excess[is_in_part].sum() / max(is_in_part.sum(), 1)
            between = excess[~is_in_part].sum() / max((~is_in_part).sum(), 1)
            ties = np.maximum(ties, np.clip(between / max(within, 1e-9), _WEAKEST_TIE, 1) ** 2)
        first, second = np.triu_indices(len(members), 1)
        blocks.append((members[first], members[second], ties[first, second]))
    return symmetric_adjacency(network.shape[0], *map(np.concatenate, zip(*blocks, strict=True)))
