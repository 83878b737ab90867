"""What a dataset remembers of a network that had a weight for a large share of all pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, canonical
from moduscape.core.codec import storable


@storable
@dataclass(frozen=True, eq=False)
class Noise:
    """All the weights, and what chance looks like among them.

    weights: one for each pair that had one, above the diagonal.
    scores: the same as normal scores or, if they behave like correlations, on the scale of r.
    degrees: each node's number of such pairs.
    ladder: for correlations, each node's score at ranks that grow by a fixed factor. Otherwise it
        has no column.
    pool, pairs: the numbers of nodes and of such pairs in the whole network.
    cut_off: the pairs without a weight are the weakest, not a random part.
    """

    weights: Sparse
    scores: Sparse
    degrees: Array
    ladder: Array
    pool: int
    pairs: int
    cut_off: bool

    @property
    def presence(self) -> float:
        return self.pairs / (self.pool * (self.pool - 1) / 2)

    @property
    def is_correlated(self) -> bool:
        return bool(self.ladder.shape[1])


@storable
@dataclass(frozen=True, eq=False)
class Thinning:
    """Its dataset's edges are those inside groups whose weights stand out from the noise.

    ties: what methods cluster. Every pair inside such a group is tied, measured or not, and by
        the group's strength, since the differences among its weights are noise.
    groups: how many there were. Without any, the heaviest edge stays.
    neighbours: unless 0, other nodes are linked if each is among this many closest to the other.
    """

    noise: Noise
    ties: Sparse
    groups: int
    neighbours: int = 0

    def moved(self, old: Sequence[str], new: Sequence[str]) -> Thinning:
        """For the same network among other nodes, fewer or more."""
        _, before, after = np.intersect1d(old, new, return_indices=True)
        ones = np.ones(len(before), np.float32)
        move, noise = sparse.csr_array((ones, (after, before)), (len(new), len(old))), self.noise
        weights, scores, ties = (
            canonical(move @ pairs @ move.T) for pairs in (noise.weights, noise.scores, self.ties)
        )
        by_node = {"degrees": move @ noise.degrees, "ladder": move @ noise.ladder}
        noise = replace(noise, weights=weights, scores=scores, **by_node)
        return replace(self, noise=noise, ties=ties)
