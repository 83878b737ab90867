"""Scores of clusters, which may overlap, against known complexes.

The measures are those of Nepusz, Yu and Paccanaro (2012). The overlap of two sets is
|A ∩ B|² / (|A| |B|). On both sides, sets of fewer than three are left out and identical sets
count once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, binary, columns_in_row, incidence, row_sizes
from moduscape.core.codec import storable
from moduscape.core.errors import InputError

SMALLEST_COMPLEX = 3
MATCH_OVERLAP = 0.25
_MATCHING_RATIO_OVERLAP = 0.2
_SHUFFLES = 5


@storable
@dataclass(frozen=True, eq=False)
class Reference:
    """Known complexes × nodes, with a name for each row. Build it with `reference_for`.

    at_all_levels: where these are only the most specific complexes, those that contain them too.
        Scores leave them out, since they would count a complex once for each level.
    """

    title: str
    names: tuple[str, ...]
    membership: Sparse
    at_all_levels: Reference | None = None


def reference_for(
    nodes: Sequence[str], named_sets: Mapping[str, Sequence[str]], title: str
) -> Reference:
    """The sets, cut down to the nodes. Of those that become identical, the first keeps its name."""
    position = {node: number for number, node in enumerate(nodes)}
    groups = [
        [position[node] for node in members if node in position] for members in named_sets.values()
    ]
    membership = incidence(groups, len(nodes))
    kept = _scored_rows(membership)
    if not len(kept):
        raise InputError(
            f"No complex in {title} has three or more of these proteins; "
            "check that both are of one organism and use the same kind of name."
        )
    names = list(named_sets)
    return Reference(title, tuple(names[row] for row in kept), membership[kept])


def complex_scores(membership: Sparse, reference: Reference) -> dict[str, float]:
    """`composite` runs from 0 to 3, and the other scores from 0 to 1."""
    return _scores(membership[_scored_rows(membership)], reference.membership)


def chance_scores(membership: Sparse, reference: Reference, seed: int = 0) -> dict[str, float]:
    """The mean scores once the nodes are shuffled, which keeps the clusters' sizes and nesting."""
    found = membership[_scored_rows(membership)]
    random = np.random.default_rng(seed)
    shuffles = [
        _scores(found[:, random.permutation(found.shape[1])], reference.membership)
        for _ in range(_SHUFFLES)
    ]
    return {name: float(np.mean([scores[name] for scores in shuffles])) for name in shuffles[0]}


def closest_complexes(membership: Sparse, reference: Reference) -> tuple[Array, Array]:
    """Each cluster's best row of the reference (-1 if none shares a node), and their overlap.

    They are said to match from MATCH_OVERLAP upwards.
    """
    return closest_sets(membership, reference.membership)


def new_members(members: Array, reference: Reference) -> Array:
    """Which of a cluster's members share no known complex with any other."""
    held = reference.membership[:, members]
    is_new: Array = held[row_sizes(held) > 1].sum(axis=0) == 0
    return is_new


def closest_sets(sets: Sparse, others: Sparse) -> tuple[Array, Array]:
    """For each row of `sets`, the first row of `others` with the greatest overlap, and that."""
    rows, columns, _, overlap = overlapping_pairs(sets, others)
    order = np.lexsort((columns, -overlap, rows))
    best = order[np.diff(rows[order], prepend=-1) > 0]
    closest, greatest = np.full(sets.shape[0], -1), np.zeros(sets.shape[0])
    closest[rows[best]], greatest[rows[best]] = columns[best], overlap[best]
    return closest, greatest


def overlapping_pairs(sets: Sparse, others: Sparse) -> tuple[Array, Array, Array, Array]:
    """For each pair that shares a node: its row in each matrix, the nodes shared, the overlap."""
    pairs = (sets @ others.T).tocoo()
    shared = pairs.data.astype(float)
    size_products = row_sizes(sets)[pairs.row].astype(float) * row_sizes(others)[pairs.col]
    return pairs.row, pairs.col, shared, shared**2 / size_products


def _scored_rows(membership: Sparse) -> Array:
    membership = binary(membership)
    first_rows: dict[bytes, int] = {}
    for row in np.flatnonzero(row_sizes(membership) >= SMALLEST_COMPLEX).tolist():
        first_rows.setdefault(columns_in_row(membership, row).tobytes(), row)
    return np.fromiter(first_rows.values(), int)


def _scores(found: Sparse, known: Sparse) -> dict[str, float]:
    cluster_count, complex_count = found.shape[0], known.shape[0]
    clusters, complexes, shared, overlap = overlapping_pairs(found, known)
    match, close = overlap >= MATCH_OVERLAP, overlap > _MATCHING_RATIO_OVERLAP

    recall = len(np.unique(complexes[match])) / complex_count
    precision = _ratio(len(np.unique(clusters[match])), cluster_count)
    sensitivity = _sum_of_largest(complexes, shared) / known.nnz
    predictive_value = _ratio(_sum_of_largest(clusters, shared), shared.sum())
    accuracy = float(np.sqrt(sensitivity * predictive_value))
    matching = _heaviest_matching(complexes[close], clusters[close], overlap[close])
    paired = _heaviest_matching(complexes[match], clusters[match], np.ones(match.sum()))
    return {
        "clusters": cluster_count,
        "matched_fraction": recall,
        "accuracy": accuracy,
        "matching_ratio": matching / complex_count,
        "composite": recall + accuracy + matching / complex_count,
        "f1": _ratio(2 * precision * recall, precision + recall),
        "f1_one_to_one": 2 * paired / (cluster_count + complex_count),
        "coverage": len(np.unique(found.indices)) / found.shape[1],
    }


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def _sum_of_largest(groups: Array, values: Array) -> float:
    largest = np.zeros(groups.max(initial=-1) + 1)
    np.maximum.at(largest, groups, values)
    return float(largest.sum())


def _heaviest_matching(left: Array, right: Array, weights: Array) -> float:
    """The greatest total weight of pairs in which nothing on either side appears twice."""
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    if not len(weights):
        return 0.0
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in (left, right))
    count = rows.max() + 1
    # The solver pairs every row and takes no zeros, so each row also has a stand-in partner,
    # and every weight is raised by the stand-in's 1.
    choices = sparse.hstack(
        [sparse.csr_array((weights + 1, (rows, columns))), sparse.eye_array(count)], format="csr"
    )
    return float(choices[min_weight_full_bipartite_matching(choices, maximize=True)].sum() - count)
