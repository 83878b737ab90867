"""A dataset as the encoder sees it: scaled features, edges to rebuild, and neighbourhoods."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Matrix, Sparse, canonical, row_sizes
from moduscape.core.codec import storable
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset

# The walks followed in one step of M grow with the edges, between these bounds.
WALKS_PER_EDGE = 25
MIN_WALKS = 3_000_000
MAX_WALKS = 15_000_000
_SPARSE_BELOW = 0.2


@storable
@dataclass(frozen=True, eq=False)
class Graph:
    """The nodes with an edge or a feature; `nodes` holds their positions in the dataset.

    links: A + I, with weights whose mean over the edges is 1.
    proximity: the paper's M. hubs: how many nodes its walks do not pass through.
    target: unit rows that a feature decoder is to rebuild.
    """

    nodes: Array
    features: Matrix
    links: Sparse
    proximity: Sparse
    hubs: int
    has_own_features: bool
    target: Array | None = None


def informative_nodes(dataset: Dataset) -> Array:
    informative = row_sizes(dataset.network) > 0
    if dataset.features is not None:
        informative |= (dataset.features != 0).sum(axis=1) > 0
    return np.flatnonzero(informative)


def prepare(context: Context, dataset: Dataset, order: int) -> Graph:
    context.progress("Finding each node's neighbourhood")
    nodes = informative_nodes(dataset)
    adjacency = dataset.network[nodes][:, nodes]
    if adjacency.nnz:
        adjacency = adjacency / adjacency.data.mean()
    links = canonical(adjacency + sparse.eye_array(len(nodes)))
    features = _scaled(links if dataset.features is None else dataset.features[nodes])
    return Graph(nodes, features, links, *proximity(links, order), dataset.has_own_features)


def proximity(links: Sparse, order: int) -> tuple[Sparse, int]:
    """M = (B + B² + ... + Bᵗ) / t, and the number of hubs at which walks had to stop."""
    size = links.shape[0]
    budget = min(max(WALKS_PER_EDGE * (links.nnz - size) // 2, MIN_WALKS), MAX_WALKS)
    transition = canonical(links / links.sum(axis=1)[:, None])
    total = walks = transition
    hubs = np.zeros(size, bool)
    for _ in range(order - 1):
        if size**2 > budget:
            through = np.bincount(walks.indices, minlength=size) * row_sizes(transition)
            hubs |= through >= _first_past(through, budget)
        walks = walks[:, ~hubs] @ transition[~hubs]
        total = total + walks
    return canonical(total / order), int(hubs.sum())


def _first_past(costs: Array, budget: int) -> float:
    """The smallest cost that does not fit, when the cheapest are paid first."""
    ascending = np.sort(costs)
    return float(np.append(ascending, np.inf)[np.sum(ascending.cumsum() <= budget)])


def _scaled(features: Matrix) -> Matrix:
    """Rows of length 1 on average, whatever the unit; sparse where that is quicker."""
    largest = float(abs(features).max()) or 1.0
    features = features / largest
    features = features / (float(np.sqrt((features**2).sum(axis=1)).mean()) or 1.0)
    if (features != 0).sum() < _SPARSE_BELOW * features.shape[0] * features.shape[1]:
        return canonical(features).astype(np.float32)
    dense = features if isinstance(features, np.ndarray) else features.toarray()
    return dense.astype(np.float32)
