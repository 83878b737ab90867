"""What became of every hit of every comparison."""

from typing import TYPE_CHECKING

import numpy as np

from moduscape.analysis.experiment.readings import Readings, numbers_of
from moduscape.core.arrays import Array, Sparse, by_row, row_of_entries, row_sizes
from moduscape.core.clustering import Clustering
from moduscape.data.edge_sources import LINKED_BY_ORTHOLOGY, linked_by_orthology_alone

if TYPE_CHECKING:
    import pandas as pd

MOST_PARTNERS = 10
FATES = {
    "in finding": "It is in the module of a finding, and goes its way.",
    "in folded module": "It is in a significant module that was folded under a finding.",
    "against its module": "Its module is significant, but in the other direction.",
    "module not significant": "It is in a module, but in none that this comparison points to.",
    "in no module": "It is in the network, but in no module.",
    "bait": "It is the bait itself, which is not counted.",
    "outside background": "The background does not have it.",
    "not in network": "The protein is known, but the network does not have it.",
    "ambiguous": "The name stands for several genes.",
    "unknown": "The name was not recognised.",
}
_SIGNS = {"": 0, "up": 1, "down": -1}


def hit_fates(
    readings: Readings, clustering: Clustering, significant: pd.DataFrame, symbols: Array
) -> pd.DataFrame:
    """`comparison`, `protein` as the table has it, `symbol`, `fate`, `cluster`, `name`, and so on.

    `partners` counts its partners among the comparison's hits; `best_partners` names the strongest.
    """
    import pandas as pd

    experiment, proteins = readings.experiment, readings.experiment.proteins
    comparisons, names = np.nonzero(experiment.is_hit)
    nodes = readings.node_of_name[names]
    signs = np.zeros(len(names), int)
    if readings.is_directed and experiment.ratios is not None:
        signs = np.sign(np.nan_to_num(experiment.ratios[comparisons, names])).astype(int)
    holders = _holders(readings, clustering, significant)
    rows, opposite = (holders[side * signs, comparisons, nodes] for side in (1, -1))
    statuses = np.array(proteins.statuses, object)[names]
    is_folded = np.append(significant["folded_under"] > 0, False)[rows]
    reasons = {
        "unknown": statuses == "unknown",
        "ambiguous": statuses == "ambiguous",
        "not in network": nodes < 0,
        "bait": readings.is_bait[comparisons, nodes],
        "outside background": ~readings.measured[comparisons, nodes],
        "in folded module": is_folded,
        "in finding": rows >= 0,
        "against its module": opposite >= 0,
        "module not significant": clustering.labels[nodes] >= 0,
    }
    fates = np.select(list(reasons.values()), list(reasons), "in no module")
    rows = np.where(rows < 0, opposite, rows)
    rows[(nodes < 0) | ~readings.measured[comparisons, nodes]] = -1
    held = significant.reindex(rows)
    counts, partners = _partners(readings, comparisons, nodes, symbols)
    table = pd.DataFrame(
        {
            "comparison": np.array(experiment.comparisons, object)[comparisons],
            "protein": np.array(proteins.names, object)[names],
            "symbol": np.where(nodes >= 0, symbols[nodes], np.array(proteins.nodes, object)[names]),
            "fate": fates,
            "cluster": held["cluster"].astype("Int64").array,
            "name": held["name"].fillna("").array,
            "partners": counts,
            "best_partners": partners,
            "remark": _remarks(readings, names),
        }
    )
    numbers = numbers_of(experiment)
    return table.assign(**{title: each[comparisons, names] for title, each in numbers.items()})


def _remarks(readings: Readings, names: Array) -> Array:
    remarks: Array = np.array(readings.experiment.proteins.remarks, object)[names]
    is_carried = np.append(linked_by_orthology_alone(readings.dataset), False)
    for row in np.flatnonzero(is_carried[readings.node_of_name[names]]):
        remarks[row] = "; ".join(filter(None, (remarks[row], LINKED_BY_ORTHOLOGY)))
    return remarks


def _holders(readings: Readings, clustering: Clustering, significant: pd.DataFrame) -> Array:
    """By sign, comparison and node: the best significant row that holds it, or -1."""
    holders = np.full((3, *readings.measured.shape), -1, np.int32)
    position = {name: number for number, name in enumerate(readings.experiment.comparisons)}
    ordered = significant.iloc[np.argsort(significant["folded_under"] > 0, kind="stable")[::-1]]
    columns = (ordered[title].tolist() for title in ("direction", "comparison", "cluster"))
    for row, direction, comparison, number in zip(ordered.index, *columns, strict=True):
        holders[_SIGNS[direction], position[comparison], clustering.members(number - 1)] = row
    return holders


def _partners(
    readings: Readings, comparisons: Array, nodes: Array, symbols: Array
) -> tuple[Array, Array]:
    counts, texts = np.zeros(len(nodes), int), np.full(len(nodes), "", object)
    for comparison, is_hit in enumerate(readings.is_hit):
        [rows] = np.nonzero((comparisons == comparison) & (nodes >= 0))
        [hits] = np.nonzero(is_hit)
        edges = readings.dataset.network[nodes[rows]][:, hits]
        counts[rows], texts[rows] = row_sizes(edges), _strongest(edges, symbols[hits])
    return counts, texts


def _strongest(edges: Sparse, symbols: Array) -> list[str]:
    order = np.lexsort((-edges.data, row_of_entries(edges)))
    partners = by_row(edges, symbols[edges.indices[order]].tolist())
    return [", ".join(row[:MOST_PARTNERS]) for row in partners]
