"""From groups of the nodes that took part to a clustering of the dataset, with its notes."""

from collections.abc import Iterator

import numpy as np

from moduscape.analysis.grouping.partitions import MOST_CLUSTERS_TRIED
from moduscape.analysis.maps.trajectory import ending_in
from moduscape.core.arrays import Array
from moduscape.core.clustering import Clustering, membership_of_labels
from moduscape.core.details import Curves, Embedding, Trajectory
from moduscape.core.errors import InputError, SettingsError

_COLLAPSED_SHARE = 0.9


def check_size(size: int, clusters: int | None) -> None:
    if size == 0:
        raise InputError("There is nothing to learn from: no node has an edge or a usable feature.")
    if clusters is not None and clusters > size:
        raise SettingsError(f"clusters cannot be {clusters}: only {size} nodes can be clustered.")


def clustering_of(
    vectors: Array,
    groups: Array,
    nodes: Array,
    size: int,
    history: tuple[Curves, Trajectory] | None = None,
) -> Clustering:
    """`nodes` holds the dataset's position for each vector and group."""
    membership = membership_of_labels(by_dataset_node(groups, nodes, size, -1))
    embedding = Embedding(by_dataset_node(vectors, nodes, size, 0))
    if history is None:
        return Clustering(membership, (embedding,))
    curves, trajectory = history
    labels = Clustering(membership).labels
    return Clustering(membership, (curves, ending_in(trajectory, labels), embedding))


def on_left_out(clustering: Clustering, nodes: Array) -> Iterator[str]:
    if left_out := len(clustering.labels) - len(nodes):
        yield f"Nodes with no edge and no usable feature stay unclustered: {left_out:,}."


def on_count(clustering: Clustering, given: int | None, sought: int, advice: str) -> Iterator[str]:
    """How the number of clusters was chosen, and whether they collapsed."""
    if given is None:
        yield (
            f"No number of clusters was given; {sought} had the best silhouette score of "
            f"those up to {MOST_CLUSTERS_TRIED}."
        )
    wanted = given or sought
    largest = clustering.sizes[0] / clustering.sizes.sum()
    if clustering.count < wanted:
        yield f"The clusters collapsed: only {clustering.count} of {wanted} have members. {advice}"
    elif wanted > 1 and largest > _COLLAPSED_SHARE:
        yield f"The clusters may have collapsed: one holds {largest:.0%} of the nodes. {advice}"


def by_dataset_node(rows: Array, nodes: Array, size: int, missing: int) -> Array:
    result = np.full((size, *rows.shape[1:]), missing, rows.dtype)
    result[nodes] = rows
    return result
