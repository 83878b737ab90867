"""What two edges that meet say about the third side of their triangle."""

from dataclasses import dataclass

import numpy as np

from moduscape.core.arrays import Array, Sparse, row_sizes
from moduscape.core.compiled.rows import Rows, rows_of
from moduscape.core.kernels import kernel

# A stretch of a node's edges, from 0 (its strongest) to 1.
type Band = tuple[float, float]

ALL: Band = (0, 1)
STRONG: Band = (0, 0.2)
_TWINS, _TWINS_A_NODE, _DEGREE_A_TWIN = 1000, 4, 20
_SAMPLES = 100_000
_CLEAR_ERRORS = 3.5
_CLEAR_LIFT = 0.05


@dataclass(frozen=True, eq=False)
class Wedges:
    """`places` and `ordered` are those of `ranks.ranked`."""

    places: Sparse
    ordered: Array

    def lift(self, band: Band) -> float:
        """How many times as often such partners of a node are linked as by chance; 1 if unclear."""
        one, other = self._ends(band, band)
        shuffled = np.random.default_rng(0).permutation(other)
        seen, by_chance = (np.mean(self._third_sides(one, each) > 0) for each in (other, shuffled))
        degrees = row_sizes(self.places) * (band[1] - band[0])
        triangles = max(by_chance * min(np.sum(degrees**2) / 6, _SAMPLES / 2), 1)
        clear = max(_CLEAR_LIFT, _CLEAR_ERRORS / triangles**0.5)
        lift = float(seen / by_chance) if by_chance else 1
        return 1 if 1 / (1 + 3 * clear) < lift < 1 + clear else lift

    def agreement(self, cut_off: bool, groups: Sparse | None = None) -> float:
        """How much close partners agree about nodes that are close to neither; 0 if unclear.

        Correlations do, and independent weights do not. Modules pass for some of it, unless they
        are among `groups`.
        """
        degrees = row_sizes(self.places)
        # Each node with its closest partner and, in a small network, with the next ones.
        ranks, nodes = np.nonzero(degrees > _DEGREE_A_TWIN * np.arange(_TWINS_A_NODE)[:, None])
        ranks, nodes = ranks[:_TWINS], nodes[:_TWINS]
        twins = self.ordered[self.places.indptr[nodes] + ranks]
        own, theirs = self.places[nodes].toarray(), self.places[twins].toarray()
        if cut_off:
            counts, closeness = np.ones(own.shape, bool), (theirs > 0).astype(np.float32)
            bands = own > 0.4, own == 0
        else:
            counts, closeness = theirs > 0, -theirs
            bands = (own > 0.15) & (own < 0.5), own > 0.6
        if groups is not None:
            counts &= (groups[:, twins].T @ groups).toarray() == 0
        # What all rows make of a node is no agreement.
        closeness -= (closeness * counts).sum(axis=0) / np.maximum(counts.sum(axis=0), 1)
        nearer, further = (closeness[band & counts] for band in bands)
        if min(len(nearer), len(further)) < 2:
            return 0.0
        found = float(nearer.mean() - further.mean())
        error = np.sqrt(nearer.var() / len(nearer) + further.var() / len(further))
        return found if found > _CLEAR_ERRORS * error else 0.0

    def _ends(self, *bands: Band) -> list[Array]:
        random, degrees = np.random.default_rng(0), row_sizes(self.places)
        drawn = random.multinomial(_SAMPLES, degrees / degrees.sum())
        starts, sizes = self.places.indptr[:-1].repeat(drawn), degrees.repeat(drawn)
        return [
            self.ordered[starts + (random.uniform(*band, _SAMPLES) * sizes).astype(int)]
            for band in bands
        ]

    def _third_sides(self, one: Array, other: Array) -> Array:
        return _values_at(rows_of(self.places), one[one != other], other[one != other])


@kernel
def _values_at(matrix: Rows, rows: Array, columns: Array) -> Array:
    """0 where nothing is stored. SciPy would read through a whole row for each."""
    found = np.zeros(len(rows))
    for place in range(len(rows)):
        entry, end = matrix.starts[rows[place]], matrix.starts[rows[place] + 1]
        while end - entry > 1:
            middle = (entry + end) // 2
            if matrix.columns[middle] > columns[place]:
                end = middle
            else:
                entry = middle
        if matrix.columns[entry] == columns[place]:
            found[place] = matrix.values[entry]
    return found
