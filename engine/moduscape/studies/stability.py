"""Does a cluster come back when some of the evidence is missing?"""

import math

import numpy as np

from moduscape.analysis.scores.agreement import SAME_CLUSTER_OVERLAP
from moduscape.analysis.scores.complex_scores import closest_sets
from moduscape.core.arrays import Sparse, edges_of, symmetric_adjacency
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.errors import SettingsError
from moduscape.core.evidence import Stability
from moduscape.core.method import Method
from moduscape.core.settings import Settings
from moduscape.studies.reruns import require_network, rerun


def stability(
    dataset: Dataset,
    method: Method,
    settings: Settings,
    clustering: Clustering,
    context: Context,
    repeats: int = 10,
) -> Stability:
    """How often each cluster is found again once a random tenth of the edges is removed."""
    require_network(dataset, "Stability")
    if repeats < 1:
        raise SettingsError(f"Stability needs at least one repeat, not {repeats}.")
    found_again = rerun(
        dataset,
        method,
        settings,
        context,
        alter=_thinned_copy,
        judge=lambda _, found: (
            closest_sets(clustering.membership, found)[1] >= SAME_CLUSTER_OVERLAP
        ),
        count=repeats,
        text="Clustering without a tenth of the edges",
    )
    return Stability(np.mean(found_again, axis=0), repeats)


def _thinned_copy(context: Context, dataset: Dataset, number: int) -> Sparse:
    random, thinning = context.random().spawn(number + 1)[number], dataset.thinning
    if thinning is None or thinning.noise.weights.nnz < thinning.noise.pairs:
        return _nine_tenths(dataset.for_methods.network, random)
    from moduscape.data.dense.thinning import ties_again

    # Ties would always come back, so the groups that they stand for must be found again.
    return ties_again(thinning.noise, _nine_tenths(thinning.noise.weights, random))


def _nine_tenths(network: Sparse, random: np.random.Generator) -> Sparse:
    sources, targets, weights = edges_of(network)
    order = random.permutation(len(weights))
    # Methods need an edge, so a network's only one stays.
    kept = order[: max(len(order) - math.ceil(len(order) / 10), 1)]
    return symmetric_adjacency(network.shape[0], sources[kept], targets[kept], weights[kept])
