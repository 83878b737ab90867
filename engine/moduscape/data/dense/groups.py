"""The groups of nodes whose weights stand out from a dense network's noise."""

import numpy as np

from moduscape.core.arrays import Array, Sparse, entries_of_row, incidence
from moduscape.core.compiled.rows import rows_of
from moduscape.core.thinning import Noise
from moduscape.data.dense.evidence import Model, evidence_of, lenient, model_of
from moduscape.data.dense.fitting import fit_noise
from moduscape.data.dense.growth import Group, Search, empty_group, evidence_for, grow
from moduscape.data.progress import report

# Three or four nodes fall short of an evidence of 0 even when nothing could be clearer. Groups
# are kept down to the first of these, and to the second if a gap sets them apart.
_LIKELY, _POSSIBLE = -1.5, -11
# How many members in a row may add nothing, if all pairs are measured.
_PATIENCE = 20
# Every group is searched for parts, so each part has to be clearer.
_CLEAR = 5
_FEWEST_TO_DIVIDE = 12
_TRIES = 5


def standing_out(network: Sparse, noise: Noise, *, by_gaps: bool = True) -> list[Array]:
    """Each group's members. Groups may overlap."""
    model = lenient(model_of(noise))
    if noise.is_correlated:
        cost = 0 if noise.cut_off else noise.scores.data.mean()
    else:
        # Where the weak pairs are missing, to have a weight at all counts for something.
        cost = np.log(noise.presence) / 2 if noise.cut_off else 0
    patience = int(_PATIENCE / (1 if noise.cut_off else noise.presence**0.5))
    scores, taken = noise.scores + noise.scores.T, np.zeros(noise.pool, bool)
    search = Search(rows_of(scores), model, taken, np.float32(cost), patience)
    group, cliffs, found = empty_group(model), _cliffs(model), {}
    for done, seed in enumerate(np.argsort(-scores.max(axis=1).toarray(), kind="stable")):
        if done % 200 == 199:
            report("Looking for weights that stand out", done / noise.pool)
        if taken[seed]:
            continue
        inside, evidence = grow(search, group, seed, cliffs[seed])
        members = np.flatnonzero(inside)
        if evidence > 0:
            members = _one_module(search, group, members, evidence)
        is_possible = by_gaps and evidence > _POSSIBLE
        if evidence > _LIKELY or (is_possible and _is_set_apart(network, members)):
            found[members.tobytes()] = members
        if evidence > 0:
            taken[members] = True
    return list(found.values())


def parts_of(network: Sparse, noise: Noise) -> list[Array]:
    """Within one group's network, those that stand out from the group's own weights."""
    if network.shape[0] < _FEWEST_TO_DIVIDE:
        return []
    inner = fit_noise(network, noise.is_correlated, cut_off=False)
    parts = standing_out(network, inner, by_gaps=False)
    evidence = evidence_of(inner, incidence(parts, inner.pool))
    return [part for part, each in zip(parts, evidence, strict=True) if each > _CLEAR]


def _one_module(search: Search, group: Group, members: Array, evidence: float) -> Array:
    """A start along a chance edge can gather two. Then a part and the rest are better apart."""
    within = search._replace(taken=np.ones(len(search.taken), bool))
    within.taken[members] = False
    for seed in members[:: len(members) // _TRIES + 1]:
        inside, of_part = grow(within, group, seed, 0.0)
        part, rest = members[inside[members]], members[~inside[members]]
        if of_part > 0 and len(rest) > 2 and of_part + evidence_for(search, group, rest) > evidence:
            return _one_module(search, group, part, of_part)
    return members


def _cliffs(model: Model) -> Array:
    """For each node, the rank by which its correlations have dropped sharply, or 0.

    A part of a large module is no better than its surroundings, so growth has to go that far.
    """
    if not model.is_correlated:
        return np.zeros(model.pool)
    distances = np.log(np.maximum(1 - model.terms, 1e-6))
    drops = distances[:, 2:] - distances[:, :-2]
    is_sharp = drops.max(axis=1) > 3 * np.median(drops, axis=1)
    return np.where(is_sharp, model.rungs[drops.argmax(axis=1) + 2], 0)


def _is_set_apart(network: Sparse, members: Array) -> bool:
    """Whether its weights lie further above the best outsiders' than those above the next."""
    inner: list[float] = []
    outer, is_member = [], np.zeros(network.shape[0], bool)
    is_member[members] = True
    for node in members:
        entries = entries_of_row(network, node)
        weights, is_inner = network.data[entries], is_member[network.indices[entries]]
        inner.extend(weights[is_inner])
        others = np.append(np.sort(weights[~is_inner])[::-1], 0)
        outer.append(others[np.minimum([1, 19], len(others) - 1)])
    closest, next_closest = np.mean(outer, axis=0)
    return bool(inner and np.mean(inner) - closest > 1.5 * (closest - next_closest))
