"""Leiden's loop: move nodes, refine the groups into parts, and go on with the parts as nodes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from moduscape.core.arrays import Array, Sparse
from moduscape.core.compiled.rows import Rows, rows_of
from moduscape.core.context import Context
from moduscape.methods.leiden import moves

_ITERATIONS = 2
# A level that joins no more than this share of its nodes is the last.
_SETTLED = 0.001
_SHUFFLED_RUNS = 1024


def leiden_labels(context: Context, network: Sparse, potts: bool, resolution: float) -> Array:
    """By constant Potts or modularity, with the weights scaled to a mean of 1.

    The two differ in a node's mass: 1, or its weight.
    """
    labels, random = np.arange(network.shape[0], dtype=np.int32), context.random()
    if not network.nnz:
        return labels
    # Single precision rounds away what is left of the weights' scale, which would break ties.
    network = (network / network.data.mean()).astype(np.float32).astype(np.float64)
    network.eliminate_zeros()
    masses = np.ones(len(labels)) if potts else network.sum(axis=1)
    resolution /= 1 if potts else masses.sum()
    for done in range(_ITERATIONS):
        report = partial(context.progress, "Moving nodes between clusters", done / _ITERATIONS)
        labels = _improved(rows_of(network), masses, resolution, labels, random, report)
    return labels


def _improved(
    links: Rows,
    masses: Array,
    resolution: float,
    labels: Array,
    random: np.random.Generator,
    report: Callable[[], None],
) -> Array:
    node_of = np.arange(len(labels))
    while True:
        report()
        size = len(labels)
        queue = _shuffled(size, random)
        moves.move_nodes(links, masses, resolution, _grouping(labels, masses), queue)
        labels = _renumbered(labels)
        if size - (labels.max() + 1) <= _SETTLED * size:
            return np.asarray(labels[node_of])
        report()
        parts = _refined(links, masses, resolution, labels, _shuffled(size, random))
        count = parts.max() + 1
        merged, coarse_labels = _room_for(links, count), np.empty(count, np.int32)
        by_part = np.argsort(parts, kind="stable").astype(np.int32)
        moves.aggregate(links, _grouping(parts, masses), by_part, merged)
        coarse_labels[parts] = labels
        links, masses = merged, np.bincount(parts, masses)
        labels, node_of = coarse_labels, parts[node_of]


def _refined(links: Rows, masses: Array, resolution: float, labels: Array, order: Array) -> Array:
    """The groups' well-connected parts; the groups themselves if no two nodes would join."""
    size = len(labels)
    parts, inner = np.arange(size, dtype=np.int32), _room_for(links, size)
    moves.keep_inner(links, labels, inner)
    whole = np.bincount(labels, masses)[labels]
    moves.refine(inner, masses, resolution, _grouping(parts, masses), whole, order)
    parts = _renumbered(parts)
    return parts if parts.max() + 1 < size else labels


def _grouping(labels: Array, masses: Array) -> moves.Grouping:
    groups = np.zeros(len(labels), moves.GROUP)
    groups["mass"] = np.bincount(labels, masses, len(labels))
    return moves.Grouping(labels, groups, np.empty(len(labels) + 1, np.int32))


def _room_for(links: Rows, size: int) -> Rows:
    most = links.starts[-1] + 1
    return Rows(np.zeros(size + 1, np.int32), np.empty(most, np.int32), np.empty(most))


def _shuffled(size: int, random: np.random.Generator) -> Array:
    """In a large network, short runs of nodes stay together, as their edges do in memory."""
    length = max(size // _SHUFFLED_RUNS, 1)
    order = (length * random.permutation(size // length + 1)[:, None] + np.arange(length)).ravel()
    return np.asarray(order[order < size], np.int32)


def _renumbered(labels: Array) -> Array:
    return np.asarray(np.cumsum(np.bincount(labels) > 0, dtype=np.int32)[labels] - 1)
