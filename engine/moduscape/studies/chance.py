"""Is each cluster denser than chance? A plain p-value cannot say, as the method chose it."""

import math

import numpy as np

from moduscape.analysis.grouping.groups import inner_edge_counts
from moduscape.core.arrays import Array, Sparse, row_sizes
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.evidence import Significance
from moduscape.core.method import Method
from moduscape.core.settings import Settings
from moduscape.studies.list_chance import against_random_lists
from moduscape.studies.reruns import require_network, rerun
from moduscape.studies.weight_chance import against_noise

_LARGE_NETWORK_EDGES = 20_000
_RERUNS_IF_LARGE = 3
_RERUNS_IF_SMALL = 20
# A clear win over chance's best cluster has ten times its likelihood ratio and, as high scores
# vary more, a quarter more than its score.
_CLEAR_MARGIN = math.log(10)
_CLEAR_FACTOR = 1.25


def significance(
    dataset: Dataset,
    method: Method,
    settings: Settings,
    clustering: Clustering,
    context: Context,
    *,
    reruns: bool,
) -> Significance:
    """Each cluster's q: by random lists or all the weights if it can be, else reruns or a bound."""
    require_network(dataset, "Comparing clusters with chance")
    context.progress("Comparing the clusters with chance")
    if dataset.circles:
        return against_random_lists(dataset.circles, dataset.nodes, clustering.membership)
    if dataset.thinning:
        # Its edges were chosen for lying in groups, so every cluster would beat a rewiring.
        return against_noise(dataset.thinning.noise, clustering.membership)
    scores = density_scores(dataset.network, clustering.membership)
    bound = chance_bound(dataset.network, clustering.membership, scores)
    if not reruns or not clustering.count:
        return Significance(bound, "bound", 0)

    count = _RERUNS_IF_LARGE if dataset.edge_count >= _LARGE_NETWORK_EDGES else _RERUNS_IF_SMALL
    by_copy = rerun(
        dataset,
        method,
        settings,
        context,
        alter=_rewired_copy,
        judge=lambda network, found: (density_scores(network, found), row_sizes(found)),
        count=count,
        text="Clustering rewired networks, to compare with chance",
    )
    null_scores, null_sizes = map(np.concatenate, zip(*by_copy, strict=True))

    bands, null_bands = size_bands(clustering.sizes), size_bands(null_sizes)
    q = np.ones(clustering.count)
    tested = np.unique(bands)
    for band in tested:
        inside = (bands == band) & (scores > 0)
        rivals = null_scores[null_bands == band]
        q[inside] = band_q(scores[inside], bound[inside], rivals, count, len(tested))
    return Significance(q, "reruns", count)


def density_scores(adjacency: Sparse, membership: Sparse) -> Array:
    """The Poisson log-likelihood ratio of each cluster's inner edges; 0 without an excess.

    The edges are shared out among all pairs of nodes in proportion to the product of their
    degrees. Weights play no part.
    """
    degrees = row_sizes(adjacency).astype(float)
    inner = inner_edge_counts(adjacency, membership)
    products = (membership @ degrees) ** 2 - membership @ degrees**2
    all_products = max(degrees.sum() ** 2 - np.sum(degrees**2), 1)
    expected = degrees.sum() / 2 * products / all_products
    scores, excess = np.zeros(len(inner)), inner > expected
    inner, expected = inner[excess], expected[excess]
    scores[excess] = inner * np.log(inner / expected) - (inner - expected)
    return scores


def chance_bound(adjacency: Sparse, membership: Sparse, scores: Array) -> Array:
    """C(n, k) · exp(−score): at most this likely is such a score for any k of the n nodes.

    Nodes without an edge change no score, so they count in neither n nor k.
    """
    linked = (row_sizes(adjacency) > 0).astype(int)
    n = int(linked.sum())
    sizes, size_of = np.unique(membership @ linked, return_inverse=True)
    log_choices = np.array(
        [math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in sizes.tolist()]
    )[size_of]
    # The floor keeps q from rounding to 0.
    bound: Array = np.maximum(np.exp(np.minimum(log_choices - scores, 0)), 1e-300)
    return bound


def size_bands(sizes: Array) -> Array:
    """Numbers the bands of sizes up to 2, 3, 4-5, 6-9, 10-17 and so on."""
    bands: Array = np.ceil(np.log2(np.maximum(sizes - 1, 1))).astype(int)
    return bands


def band_q(scores: Array, bound: Array, null_scores: Array, reruns: int, bands: int) -> Array:
    """The least false discovery rate at which each score is reported, among one band's clusters."""
    levels, level_of = np.unique(scores, return_inverse=True)
    real = len(scores) - np.searchsorted(np.sort(scores), levels)
    null = len(null_scores) - np.searchsorted(np.sort(null_scores), levels)
    # A few reruns cannot show that chance never gets this far, so count at least one cluster
    # more than was seen. Each band is another try at a narrow win, so that counts one per band.
    best = null_scores.max(initial=0)
    narrow = levels < max(best + _CLEAR_MARGIN, best * _CLEAR_FACTOR)
    rate = np.minimum.accumulate((null + np.where(narrow, bands, 1)) / (reruns * real))
    # That floor would fail a band of a few overwhelming clusters, which the bound vouches for.
    # A score takes the weakest bound at or above it, so that q never rises with the score.
    weakest = np.zeros(len(levels))
    np.maximum.at(weakest, level_of, bound)
    q: Array = np.minimum(rate, np.maximum.accumulate(weakest[::-1])[::-1])[level_of]
    return q


def _rewired_copy(context: Context, dataset: Dataset, number: int) -> Sparse:
    from moduscape.studies.rewiring import rewired

    random = context.random().spawn(number + 1)[number]
    return rewired(dataset.network, random, lambda: context.progress("Rewiring"))
