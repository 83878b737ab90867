"""How a list of hits compares with random lists, in a form that any clustering can be held against.

A circle is a protein with its closest partners in the whole network. Circles are drawn with no look
at the list, so how many hits one holds has a known distribution, whatever method runs later.
"""

from dataclasses import dataclass

import numpy as np

from moduscape.core.arrays import Array, Sparse
from moduscape.core.codec import storable


@storable
@dataclass(frozen=True, eq=False)
class Circles:
    """The circles that hold unusually many of a list's hits.

    hits: for each circle, its hits, as columns that follow `names`.
    sizes, rates: each circle's number of proteins, and how likely a random list is to hold each.
    tested: how many circles there were in all.
    random_best: for each random list, the least tail probability of any circle; ascending.
    pool: how many proteins those lists were drawn from; if `measured`, only measured ones.
    """

    names: tuple[str, ...]
    hits: Sparse
    sizes: Array
    rates: Array
    tested: int
    random_best: Array
    pool: int
    measured: bool


def tail(counts: Array, sizes: Array, rates: Array) -> Array:
    """The binomial chance of at least that many hits. One hit alone is no group."""
    from scipy.special import bdtrc

    chance: Array = np.where(counts > 1, bdtrc(np.maximum(counts, 1) - 1.0, sizes, rates), 1)
    return chance
