"""The hits and the modules that they point to, as a network for Cytoscape."""

import numpy as np

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.core.arrays import Array, by_row, canonical
from moduscape.core.dataset import Dataset
from moduscape.export.graphs import Attribute, cluster_attributes, dataset_attributes, graph_bytes


def network_bytes(result: ExperimentFindings, extension: str) -> bytes:
    modules, readings, comparisons = result.modules, result.readings, result.experiment.comparisons
    whole, found = modules.dataset, np.array(result.found, int)
    membership = modules.clustering.membership[found]
    nodes = np.union1d(membership.indices, np.flatnonzero(readings.is_hit.any(axis=0)))
    names = tuple(whole.nodes[node] for node in nodes)
    title = f"Findings of {result.experiment.origin.source or 'an experiment'}"
    part = Dataset(title, "network", names, canonical(whole.network[nodes][:, nodes]))

    def comparisons_where(holds: Array) -> Attribute:
        by_node = canonical(holds[:, nodes].T)
        names = [comparisons[each] for each in by_node.indices.tolist()]
        return Attribute("list_of_string", list(by_row(by_node, names)))

    descriptions = [modules.knowledge.descriptions[node] for node in nodes]
    attributes = dataset_attributes(part) | {
        "symbol": Attribute("string", [each.symbol for each in descriptions]),
        "description": Attribute("string", [each.description for each in descriptions]),
        **cluster_attributes(membership[:, nodes], found, result.names),
        "state": Attribute("string", result.states(nodes).tolist()),
        "hit_in": comparisons_where(readings.is_hit),
    }
    for title, numbers in readings.numbers.items():
        for comparison, row in zip(comparisons, numbers[:, nodes], strict=True):
            attributes[f"{title}: {comparison}"] = Attribute("double", row.tolist())
    return graph_bytes(part, attributes, extension)
