"""Grows a group from one node, toward the most evidence that its weights are no noise."""

from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.compiled.rows import Rows
from moduscape.core.kernels import kernel
from moduscape.data.dense.evidence import Model, evidence

_ROUNDS = 3
_SMALLEST = 3
# A larger share of all nodes would be the background itself.
_LARGEST = 0.6
# Once a group is past chance, it stops after this many steps that add nothing.
_SHORT_PATIENCE = 4
# The evidence that a member of another group must add, to be shared.
_CLEAR_GAIN = 3


class Search(NamedTuple):
    """taken: nodes that no group grows into, although they may join at the end.

    cost: what a score must exceed to draw a node closer.
    patience: how many steps in a row may add nothing, before a group is past chance.
    """

    scores: Rows
    model: Model
    taken: Array
    cost: np.float32
    patience: int


class Group(NamedTuple):
    """For each node: whether it is a member, and the number and sum of its scores to members.

    sums: the group's size, inner pairs with a score and their total, then its members' terms.
    best: the members when the evidence was highest.
    """

    inside: Array
    counts: Array
    totals: Array
    sums: Array
    best: Array


def empty_group(model: Model) -> Group:
    size, width = model.terms.shape
    (inside, best), (counts, totals) = np.zeros((2, size), bool), np.zeros((2, size), np.float32)
    return Group(inside, counts, totals, np.zeros(3 + width), best)


@kernel
def grow(search: Search, group: Group, seed: int, least: float) -> tuple[Array, float]:
    """The best group met on the way to at least `least` members, as a mask, and its evidence."""
    inside, counts, totals, sums, best = group
    _clear(group)
    _toggle(search, group, seed)
    most = -np.inf
    for _ in range(_ROUNDS):
        before = most
        most = _walk(search, group, 1, least, most)
        # The first members were chosen on the least evidence, so some may have to go.
        most = _walk(search, group, -1, least, most)
        if most < 0:
            return best, most
        for node in range(len(inside)):
            if inside[node] != best[node]:
                _toggle(search, group, node)
        if most <= before + 1e-3:
            break
    terms = np.empty(len(sums) - 3)
    for node in range(len(inside)):
        if search.taken[node]:
            for term in range(len(terms)):
                terms[term] = sums[3 + term] + search.model.terms[node, term]
            joined = sums[0] + 1, sums[1] + counts[node], sums[2] + totals[node]
            best[node] = evidence(search.model, *joined, terms) > most + _CLEAR_GAIN
    return best, most


@kernel
def evidence_for(search: Search, group: Group, members: Array) -> float:
    _clear(group)
    for node in members:
        _toggle(search, group, node)
    return evidence(search.model, group.sums[0], group.sums[1], group.sums[2], group.sums[3:])


@kernel
def _clear(group: Group) -> None:
    for node in range(len(group.inside)):
        group.inside[node], group.best[node] = False, False
        group.counts[node], group.totals[node] = 0, 0
    group.sums.fill(0)


@kernel
def _walk(search: Search, group: Group, step: int, least: float, most: float) -> float:
    """Add the closest outsiders (step 1) or shed the loosest members (-1), while that may pay."""
    sums, idle, last = group.sums, 0, -np.inf
    while True:
        is_spent = idle >= (_SHORT_PATIENCE if most > 0 else search.patience)
        if step > 0 and ((is_spent and sums[0] >= least) or sums[0] > _LARGEST * len(group.inside)):
            return most
        if step < 0 and (is_spent or sums[0] <= _SMALLEST):
            return most
        node = _next(search, group, step)
        if node < 0:
            return most
        _toggle(search, group, node)
        now = evidence(search.model, sums[0], sums[1], sums[2], sums[3:])
        # Past chance, a rise after a dip would be the next module.
        idle, last = (0 if now > (most if most > 0 else last) else idle + 1), now
        if now > most and sums[0] >= _SMALLEST:
            most = now
            for node in range(len(group.inside)):
                group.best[node] = group.inside[node]


@kernel
def _next(search: Search, group: Group, step: int) -> int:
    inside, counts, totals, _, _ = group
    taken, cost, chosen, strongest = search.taken, search.cost, -1, np.float32(-np.inf)
    if step < 0:
        for node in range(len(inside)):
            if inside[node] and cost * counts[node] - totals[node] > strongest:
                chosen, strongest = node, cost * counts[node] - totals[node]
        return chosen
    for node in range(len(inside)):
        tie = totals[node] - cost * counts[node]
        if tie > strongest and counts[node] > 0 and not (taken[node] or inside[node]):
            chosen, strongest = node, tie
    return chosen


@kernel
def _toggle(search: Search, group: Group, node: int) -> None:
    (starts, partners, scores), (inside, counts, totals, sums, _) = search.scores, group
    sign = np.float32(-1 if inside[node] else 1)
    inside[node] = sign > 0
    sums[0] += sign
    sums[1] += sign * counts[node]
    sums[2] += sign * totals[node]
    for term in range(len(sums) - 3):
        sums[3 + term] += sign * search.model.terms[node, term]
    # Unsigned indices spare the loop a check for negative ones.
    for entry in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
        partner = np.uint32(partners[entry])
        counts[partner] += sign
        totals[partner] += sign * scores[entry]
