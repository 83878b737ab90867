"""What a method returns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, binary, columns_in_row, row_of_entries, row_sizes
from moduscape.core.codec import storable
from moduscape.core.details import Detail
from moduscape.core.words import counted


@storable
@dataclass(frozen=True, eq=False)
class Clustering:
    """Clusters × nodes. Clusters may overlap and nodes may have none; users count from 1.

    Build `membership` with `membership_of_labels` or `membership_of_groups`.
    """

    membership: Sparse
    details: tuple[Detail, ...] = ()
    notes: tuple[str, ...] = ()
    device: str = "cpu"

    @property
    def count(self) -> int:
        return int(self.membership.shape[0])

    @property
    def sizes(self) -> Array:
        return row_sizes(self.membership)

    @cached_property
    def labels(self) -> Array:
        """One cluster for each node, the first (largest) that holds it, or -1."""
        first = np.full(self.membership.shape[1], self.count)
        np.minimum.at(first, self.membership.indices, row_of_entries(self.membership))
        return np.where(first < self.count, first, -1)

    @cached_property
    def parents(self) -> Array:
        """For each cluster, the smallest larger one that holds all its members, or -1.

        Of two that are equally small, it is the first.
        """
        inner, outer = _containments(self.membership)
        order = np.lexsort((outer, self.sizes[outer], inner))
        best = order[np.diff(inner[order], prepend=-1) > 0]
        parents = np.full(self.count, -1)
        parents[inner[best]] = outer[best]
        return parents

    @property
    def in_words(self) -> str:
        """Such as "9 top-level clusters and 4 nested ones"."""
        nested = int(np.sum(self.parents >= 0))
        if not nested:
            return counted(self.count, "cluster")
        top_level = counted(self.count - nested, "top-level cluster")
        return f"{top_level} and {counted(nested, 'nested one')}"

    @property
    def coverage(self) -> float:
        return float(np.mean(self.labels >= 0))

    def members(self, cluster: int) -> Array:
        return columns_in_row(self.membership, cluster)

    def clusters_of(self, node: int) -> Array:
        entries = np.flatnonzero(self.membership.indices == node)
        return np.searchsorted(self.membership.indptr, entries, side="right") - 1

    def detail[D: Detail](self, kind: type[D]) -> D | None:
        return next((detail for detail in self.details if isinstance(detail, kind)), None)


def _containments(membership: Sparse) -> tuple[Array, Array]:
    """Each cluster, paired with every larger one that holds all its members.

    Only the clusters of its rarest member are tried, or one hub would make this quadratic.
    """
    sizes, width = row_sizes(membership), membership.shape[1]
    clusters, nodes = row_of_entries(membership).astype(np.int64), membership.indices
    by_node = membership.T.tocsr()
    rarest = nodes[np.lexsort((row_sizes(by_node)[nodes], clusters))[membership.indptr[:-1]]]
    inner, outer = by_node[rarest].nonzero()
    is_larger = sizes[outer] > sizes[inner]
    inner, outer = inner[is_larger], outer[is_larger].astype(np.int64)
    pairs, members = membership[inner].nonzero()
    is_held = np.isin(outer[pairs] * width + members, clusters * width + nodes)
    is_inside = np.bincount(pairs[~is_held], minlength=len(inner)) == 0
    return inner[is_inside], outer[is_inside]


def membership_of_labels(labels: Array) -> Sparse:
    """From a label for each node; a negative one means no cluster."""
    [nodes] = np.nonzero(labels >= 0)
    shape = (labels.max(initial=-1) + 1, len(labels))
    return membership_of_groups(
        sparse.csr_array((np.ones(len(nodes)), (labels[nodes], nodes)), shape)
    )


def membership_of_groups(groups: Sparse) -> Sparse:
    """From a row for each group: largest first, ties by first member, empty ones left out."""
    groups = binary(groups)
    sizes = row_sizes(groups)
    [filled] = np.nonzero(sizes)
    first_members = groups.indices[groups.indptr[filled]]
    return binary(groups[filled[np.lexsort((first_members, -sizes[filled]))]])
