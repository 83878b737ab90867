"""ClusterONE: overlapping groups with much weight inside and little across their boundary."""

from typing import Any

import numpy as np

from moduscape.core.arrays import Sparse, row_sizes
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.method import Method
from moduscape.core.settings import Settings, setting, steps

_FEW_TRIANGLES = 0.1
_SAMPLED_PATHS = 10_000
_SAMPLING_ERROR = 0.015  # Five standard errors.


class ClusterOneSettings(Settings):
    density: float = setting(
        0.3,
        "Minimum density",
        "The mean weight over all pairs of members; if any weight is above 1, the heaviest edge "
        "counts as 1. Higher values give smaller, tighter clusters.",
        low=0,
        high=1,
        slider=steps(0.05, 1, 0.05),
    )
    penalty: float = setting(
        2.0,
        "Unseen partners (p)",
        "How many undiscovered partners each protein is assumed to have. Higher values keep "
        "small groups from looking complete, so they grow further.",
        low=0,
        high=100,
        slider=steps(0, 10, 0.5),
        advanced=True,
    )
    needs_cycle: bool = setting(
        False,
        "Leave out stars and chains",
        "Keeps only clusters with at least as many edges as members, since most others are chance "
        "in a network with few triangles. The authors' program has no such step.",
        advanced=True,
    )

    @classmethod
    def defaults_for(cls, dataset: Dataset) -> dict[str, Any]:
        network = dataset.network
        if np.any(network.data != network.data[:1]):
            return {}
        return {"density": 0.6 if _transitivity(network) < _FEW_TRIANGLES else 0.5}


def _transitivity(network: Sparse) -> float:
    """The share of two-edge paths that close a triangle.

    It is taken from a fixed sample of them, unless that leaves the side of _FEW_TRIANGLES in doubt.
    """
    degrees = row_sizes(network)
    paths = degrees * (degrees - 1.0)
    if not paths.any():
        return 0.0
    random = np.random.default_rng(0)
    middles = random.choice(len(paths), _SAMPLED_PATHS, p=paths / paths.sum())
    first = random.integers(degrees[middles])
    second = (first + random.integers(1, degrees[middles])) % degrees[middles]
    ends = (network.indices[network.indptr[middles] + place] for place in (first, second))
    sampled = float(np.mean(network[tuple(ends)] > 0))
    if abs(sampled - _FEW_TRIANGLES) > _SAMPLING_ERROR:
        return sampled
    from moduscape.core.compiled.partners import shared_partners

    return float(shared_partners(network.sign()).sum() / paths.sum())


def run(dataset: Dataset, settings: ClusterOneSettings, context: Context) -> Clustering:
    from moduscape.methods.clusterone.growth import cohesive_clusters

    return context.stage(cohesive_clusters, dataset, **settings.model_dump()).value


METHOD = Method(
    name="clusterone",
    title="ClusterONE",
    summary="Grows overlapping clusters from seeds, for much weight inside and little outside.",
    citation="Nepusz, Yu and Paccanaro (2012), Nature Methods 9:471",
    family="Peers",
    kinds=("network",),
    settings=ClusterOneSettings,
    run=run,
    caveats=(
        "This is Moduscape's own implementation, and its clusters can differ from those of the "
        "authors' program.",
    ),
)
