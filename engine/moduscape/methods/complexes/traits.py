"""The numbers by which a group is judged. None depends on the weights' scale or on a name."""

from typing import NamedTuple

import numpy as np

from moduscape.core.arrays import Array, Sparse, row_sizes
from moduscape.methods.complexes.measures import Measures


class Traits[T](NamedTuple):
    """A value or a coefficient for each trait. The first three are plain, the rest logarithms."""

    smallness: T  # 1 / size.
    triple: T  # 1 for three proteins, which are easily dense by chance.
    tree: T  # 1 if no edges close a cycle, so that each tie rests on a single edge.
    size: T
    density: T  # The share of its pairs that are edges.
    confidence: T  # The mean over its edges, against the network's.
    contrast: T  # The same, against the mean over the edges that leave it.
    likeness: T  # The mean cosine on its edges.
    pull: T  # The mean affinity of the edges that leave it, against the network's.
    cohesion: T  # The share of its members' affinity that stays inside.
    standout: T  # a / (a + b), for the mean affinity a among members and b to the rival.
    gap: T  # a / (a + b), for the ties a of its loosest member and b of the rival.
    degree: T  # Its members' geometric mean degree, against the network's.


class Surroundings:
    """What every group of one network is compared with."""

    def __init__(self, confidence: Sparse, affinity: Sparse) -> None:
        degrees = row_sizes(affinity)
        log_degrees = np.log(degrees.clip(1))
        relative_degrees = log_degrees - log_degrees[degrees > 0].mean()
        self._by_protein = np.column_stack(
            [degrees, relative_degrees, confidence.sum(axis=1), affinity.sum(axis=1)]
        )
        self._least_confidence = confidence.data.min()
        self._mean_confidence = confidence.data.mean()
        self._mean_affinity = affinity.data.mean()

    def traits(self, groups: Sparse, inner: Measures) -> Traits[Array]:
        sizes = row_sizes(groups).astype(float)
        pairs = sizes * (sizes - 1)
        edges, degree, confidence, affinity = (groups @ self._by_protein).T
        inner_confidence, inside = inner.confidence / inner.edges, inner.affinity / pairs
        # One more edge is imagined to leave, since there may be none.
        leaving = edges - inner.edges + 1
        outer_confidence = (confidence - inner.confidence + self._least_confidence) / leaving
        outer_affinity = (affinity - inner.affinity + self._mean_affinity) / leaving
        return Traits(
            smallness=1 / sizes,
            triple=sizes == 3,
            tree=inner.edges / 2 < sizes,
            size=np.log(sizes),
            density=np.log(inner.edges / pairs),
            confidence=np.log(inner_confidence / self._mean_confidence),
            contrast=np.log(inner_confidence / outer_confidence),
            likeness=np.log(inner.affinity / inner.edges / inner_confidence**2),
            pull=np.log(outer_affinity / self._mean_affinity),
            cohesion=np.log(inner.affinity / affinity),
            standout=-np.log1p(inner.rival_tie / sizes / inside),
            gap=-np.log1p(inner.rival_tie / inner.weakest_tie),
            degree=degree / sizes,
        )
