"""The hits and the modules that they point to, as a network for Cytoscape."""

import numpy as np
from scipy import sparse

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.core.arrays import Array, by_row, canonical
from moduscape.core.dataset import Dataset
from moduscape.export.cx2_style import GREY
from moduscape.export.graphs import Attribute, Attributes, cluster_attributes, graph_bytes
from moduscape.export.scenery import scenery_of
from moduscape.plots.drawing.parts import Layout


def network_bytes(result: ExperimentFindings, layout: Layout, extension: str) -> bytes:
    """After the network's own nodes come the figure's hits that it lacks, and then its baits."""
    whole, membership = result.modules.dataset, result.modules.clustering.membership
    found = np.array(
        [*dict.fromkeys([*(s.module.cluster for s in layout.shapes), *result.found])], int
    )
    nodes = np.union1d(
        membership[found].indices, np.flatnonzero(result.readings.is_hit.any(axis=0))
    )
    names = [whole.nodes[node] for node in nodes]
    drawn = (seat.protein.name for seat in layout.seats if seat.protein.node < 0)
    strangers = sorted(set(drawn).difference(names))
    positions = {name: node for node, name in enumerate([*names, *strangers])}
    baits = {bait.id: node for node, bait in enumerate(layout.diamonds, len(positions))}

    size = len(positions) + len(baits)
    network = whole.network[nodes][:, nodes]
    network.resize((size, size))
    spokes = sparse.lil_array((size, size))
    for bait in layout.diamonds:
        preys = _hits_of(result, bait.name) & positions.keys()
        spokes[baits[bait.id], [positions[prey] for prey in preys]] = 1
    added = {
        "name": [*strangers, *baits],
        "symbol": [*strangers, *(bait.label for bait in layout.diamonds)],
        "state": ["hit"] * len(strangers) + ["bait"] * len(baits),
        "colour": [GREY] * (size - len(names)),
    }
    attributes = {
        title: Attribute(kind, values + added.get(title, [None] * (size - len(names))))
        for title, (kind, values) in _attributes(result, nodes, found).items()
    }
    title = f"Findings of {result.experiment.origin.source or 'an experiment'}"
    part = Dataset(title, "network", (*positions, *baits), canonical(network + spokes + spokes.T))
    scenery = scenery_of(layout, positions, baits, attributes["colour"].values)
    return graph_bytes(part, attributes, extension, scenery)


def _hits_of(result: ExperimentFindings, comparison: str) -> set[str]:
    experiment = result.experiment
    rows = np.flatnonzero(experiment.is_hit[experiment.comparisons.index(comparison)])
    return {experiment.proteins.nodes[row] or experiment.proteins.names[row] for row in rows}


def _attributes(result: ExperimentFindings, nodes: Array, found: Array) -> Attributes:
    modules, readings, comparisons = result.modules, result.readings, result.experiment.comparisons
    membership = modules.clustering.membership[found][:, nodes]
    is_hit = canonical(readings.is_hit[:, nodes].T)
    hit_in = by_row(is_hit, [comparisons[each] for each in is_hit.indices.tolist()])
    descriptions = [modules.knowledge.descriptions[node] for node in nodes]
    attributes = {
        "name": Attribute("string", [modules.dataset.nodes[node] for node in nodes]),
        "symbol": Attribute("string", [each.symbol for each in descriptions]),
        "description": Attribute("string", [each.description for each in descriptions]),
        **cluster_attributes(membership, found, result.names, own_colours=modules.edits.colours),
        "state": Attribute("string", result.states(nodes).tolist()),
        "hit_in": Attribute("list_of_string", list(hit_in)),
    }
    for title, numbers in readings.numbers.items():
        for comparison, row in zip(comparisons, numbers[:, nodes], strict=True):
            attributes[f"{title}: {comparison}"] = Attribute("double", row.tolist())
    return attributes
