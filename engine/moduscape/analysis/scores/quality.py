"""Scores of a clustering that need no labels. A node in several clusters counts in its largest."""

import numpy as np

from moduscape.core.arrays import Array, Matrix, Sparse, binary, edges_of, incidence, row_sizes

_SILHOUETTE_NODES = 1000


def modularity(adjacency: Sparse, labels: Array) -> float:
    """Newman's, with weights. An unclustered node is a cluster of its own."""
    labels = _alone_if_unclustered(labels)
    first, second, weights = edges_of(adjacency)
    if not len(weights):
        return np.nan
    shares = np.bincount(labels, adjacency.sum(axis=1)) / (2 * weights.sum())
    return float(weights[labels[first] == labels[second]].sum() / weights.sum() - shares @ shares)


def set_modularity(sets: Sparse, labels: Array) -> float:
    """`modularity` where a set of k links each pair of its members by 1 / (k − 1)."""
    sets = binary(sets[row_sizes(sets) > 1])
    if not sets.nnz:
        return np.nan
    labels = _alone_if_unclustered(labels)
    counts = (sets @ incidence(labels[:, None].tolist(), labels.max() + 1)).tocoo()
    inside = np.sum(counts.data * (counts.data - 1.0) / (row_sizes(sets)[counts.row] - 1))
    shares = np.bincount(counts.col, counts.data) / sets.nnz
    return float(inside / sets.nnz - shares @ shares)


def _alone_if_unclustered(labels: Array) -> Array:
    return np.where(labels < 0, labels.max() + 1 + np.arange(len(labels)), labels)


def sampled_distances(vectors: Matrix, random: np.random.Generator) -> tuple[Array, Array]:
    """Some nodes and the distances between them, which serve every clustering of these vectors."""
    nodes = np.sort(random.permutation(vectors.shape[0])[:_SILHOUETTE_NODES])
    rows = vectors[nodes].astype(np.float64)
    products = rows @ rows.T
    products = products if isinstance(products, np.ndarray) else products.toarray()
    lengths = products.diagonal()
    return nodes, np.sqrt(np.maximum(lengths[:, None] + lengths - 2 * products, 0))


def silhouette(distances: Array, labels: Array) -> float:
    """From -1 to 1. A node that is unclustered or alone counts 0; under two clusters give NaN."""
    [nodes] = np.nonzero(labels >= 0)
    _, cluster, sizes = np.unique(labels[nodes], return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return np.nan
    members = np.zeros((len(labels), len(sizes)))
    members[nodes, cluster] = 1
    totals, own = (distances @ members)[nodes], (np.arange(len(nodes)), cluster)
    within = totals[own] / np.maximum(sizes[cluster] - 1, 1)
    totals[own] = np.inf
    nearest = (totals / sizes).min(axis=1)
    widths = (nearest - within) / np.maximum(np.maximum(nearest, within), 1e-300)
    return float(widths[sizes[cluster] > 1].sum() / len(labels))
