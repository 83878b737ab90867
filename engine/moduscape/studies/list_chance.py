"""Would a random list have given this cluster? No method is run again to say so.

A cluster is scored by its best circle, counting only its own hits. It can therefore never beat its
list's best circle, and the random lists' best circles are a fair bar for every method.
"""

from collections.abc import Sequence

import numpy as np

from moduscape.core.arrays import Array, Sparse, by_row, columns_in_row, incidence
from moduscape.core.circles import Circles, tail
from moduscape.core.evidence import Significance

_SMALLEST_Q = 1e-300


def against_random_lists(
    circles: Circles, nodes: Sequence[str], membership: Sparse
) -> Significance:
    p, best = _best_circles(circles, nodes, membership)
    lists = len(circles.random_best)
    reached = np.searchsorted(circles.random_best, p, "right")
    share = (reached + 1) / (lists + 2)
    # Beyond all the random lists, Bonferroni's bound takes over.
    share = np.where(reached, share, np.minimum(share, circles.tested * p))
    # If rare findings come independently, this many to a list leave that share with one or more.
    expected = -np.log1p(-share)

    order = np.argsort(p, kind="stable")[: np.count_nonzero(p < 1)]
    rates = expected[order] / _separate_findings(circles, best[order])
    q = np.ones(len(p))
    q[order] = np.minimum.accumulate(rates[::-1])[::-1].clip(_SMALLEST_Q, 1)
    return Significance(q, "measured lists" if circles.measured else "lists", lists, circles.pool)


def _best_circles(
    circles: Circles, nodes: Sequence[str], membership: Sparse
) -> tuple[Array, Array]:
    """Each cluster's least tail probability, and the circle that gives it."""
    # Linkers are no hits, and a filter may have removed a hit since.
    column = {name: number for number, name in enumerate(circles.names)}
    as_hit = incidence([[column[node]] if node in column else [] for node in nodes], len(column))
    shared = (membership @ as_hit @ circles.hits.T).tocsr()
    tails = tail(shared.data, circles.sizes[shared.indices], circles.rates[shared.indices])
    p, best = np.ones(membership.shape[0]), np.zeros(membership.shape[0], int)
    for cluster, row in enumerate(by_row(shared, tails)):
        if len(row):
            p[cluster] = row.min()
            best[cluster] = columns_in_row(shared, cluster)[row == row.min()].min()
    return p, best


def _separate_findings(circles: Circles, ordered: Array) -> Array:
    """How many so far share no hit with an earlier one, since nested clusters repeat a finding."""
    seen, is_new = np.zeros(len(circles.names), bool), []
    for circle in ordered:
        hits = columns_in_row(circles.hits, circle)
        is_new.append(not seen[hits].any())
        seen[hits] = True
    return np.cumsum(is_new)
