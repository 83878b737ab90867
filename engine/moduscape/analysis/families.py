"""Nested clusters as the rows of a tree. `parents` has each one's parent, or -1."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array


class Row(NamedTuple):
    """inside: how many clusters lie under it, at any depth."""

    cluster: int
    depth: int
    inside: int


def ancestors(parents: Array, cluster: int) -> Iterator[int]:
    """The nearest first."""
    while (cluster := int(parents[cluster])) >= 0:
        yield cluster


def tree_rows(parents: Array, ranking: Array, opened: Collection[int]) -> list[Row]:
    """Each opened cluster is followed by its children. A branch ranks as its best cluster does."""
    children: dict[int, dict[int, None]] = defaultdict(dict)
    inside, above = np.zeros(len(parents), int), parents.tolist()
    for cluster in ranking.tolist():
        lineage = [cluster, *ancestors(parents, cluster)]
        for member in lineage:
            children[above[member]][member] = None
        for ancestor in lineage[1:]:
            inside[ancestor] += 1
    rows, waiting = [], [(cluster, 0) for cluster in reversed(children[-1])]
    while waiting:
        cluster, depth = waiting.pop()
        rows.append(Row(cluster, depth, int(inside[cluster])))
        if cluster in opened:
            waiting += [(child, depth + 1) for child in reversed(children[cluster])]
    return rows
