"""What became of every name in a user's list."""

from typing import TYPE_CHECKING

import numpy as np

from moduscape.core.arrays import columns_in_row
from moduscape.core.clustering import Clustering
from moduscape.core.dataset import Dataset
from moduscape.data.edge_sources import LINKED_BY_ORTHOLOGY, linked_by_orthology_alone
from moduscape.data.proteins.coverage import connected_nodes, hits_of

if TYPE_CHECKING:
    import pandas as pd

FATES = ("in cluster", "connected", "unclustered", "unconnected", "ambiguous", "unknown")


def hit_fates(dataset: Dataset, clustering: Clustering | None = None) -> pd.DataFrame:
    """A row for each name as given: `name`, `node`, `fate`, `clusters`, `remark`, then the values.

    `clusters` is text such as "2, 7", counted from 1. A hit with an edge is "connected" until
    there is a clustering.
    """
    import pandas as pd

    hits, connected = hits_of(dataset), connected_nodes(dataset)
    clusters_by_node = _clusters_by_node(dataset, clustering) if clustering else {}
    carried_over = linked_by_orthology_alone(dataset)
    first_rows: dict[str, int] = {}
    rows = []
    for row, (name, node) in enumerate(zip(hits.names, hits.nodes, strict=True)):
        clusters, remarks = clusters_by_node.get(node, ""), [hits.remarks[row]]
        if not node:
            fate: str = hits.statuses[row]
        elif clusters:
            fate = "in cluster"
        elif node not in connected:
            fate = "unconnected"
        else:
            fate = "unclustered" if clustering else "connected"
        if node and node not in dataset.positions:
            remarks.append("removed by a filter")
        elif node and carried_over[dataset.positions[node]]:
            remarks.append(LINKED_BY_ORTHOLOGY)
        if (first := first_rows.setdefault(node or name, row)) != row:
            earlier = hits.names[first]
            remarks.append("listed again" if earlier == name else f"same protein as {earlier}")
        rows.append((name, node, fate, clusters, "; ".join(filter(None, remarks))))
    frame = pd.DataFrame(rows, columns=["name", "node", "fate", "clusters", "remark"])

    # Values attached after the list was read are known by node alone.
    positions = np.array([dataset.positions.get(node, -1) for node in hits.nodes], int)
    attached = {title: np.append(v, np.nan)[positions] for title, v in dataset.values.items()}
    for title, numbers in (attached | hits.values).items():
        frame[f"{title} (value)" if title in frame else title] = numbers
    return frame


def _clusters_by_node(dataset: Dataset, clustering: Clustering) -> dict[str, str]:
    by_node = clustering.membership.T.tocsr()
    return {
        name: ", ".join(map(str, columns_in_row(by_node, node) + 1))
        for node, name in enumerate(dataset.nodes)
    }
