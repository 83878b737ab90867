"""How a CX2 file asks to be drawn."""

from typing import TYPE_CHECKING, Any

import numpy as np

from moduscape.core.arrays import edges_of
from moduscape.core.dataset import Dataset

if TYPE_CHECKING:
    from moduscape.export.scenery import Scenery

GREY = "#C3C7CD"
# A later attribute goes before an earlier one.
_PASSED = (
    ("NODE_LABEL", "name"),
    ("NODE_LABEL", "symbol"),
    ("NODE_BACKGROUND_COLOR", "fill"),
    ("NODE_WIDTH", "diameter"),
    ("NODE_HEIGHT", "diameter"),
    ("NODE_LABEL_FONT_SIZE", "label_size"),
)
# An anchor is a side of the node, and an alignment the side of the label that touches it.
_BELOW = {
    "HORIZONTAL_ANCHOR": "center", "HORIZONTAL_ALIGN": "center", "JUSTIFICATION": "center",
    "VERTICAL_ANCHOR": "bottom", "VERTICAL_ALIGN": "top", "MARGIN_X": 0.0, "MARGIN_Y": 0.0,
}  # fmt: skip
_BESIDE = {
    "HORIZONTAL_ANCHOR": "right", "HORIZONTAL_ALIGN": "left", "JUSTIFICATION": "left",
    "VERTICAL_ANCHOR": "center", "VERTICAL_ALIGN": "center", "MARGIN_X": 5.0, "MARGIN_Y": 0.0,
}  # fmt: skip
_OF_KIND = {"bait": {"NODE_SHAPE": "diamond"}, "listed": {"NODE_LABEL_POSITION": _BESIDE}}


def style(types: dict[str, str]) -> dict[str, Any]:
    """types: of the nodes' attributes. Beside a figure's own edges, the rest are faint."""
    node = {"NODE_SHAPE": "ellipse", "NODE_WIDTH": 40.0, "NODE_HEIGHT": 40.0}
    edge = {"EDGE_LINE_COLOR": GREY, "EDGE_WIDTH": 1.0}
    if "fill" in types:
        node |= {"NODE_LABEL_POSITION": _BELOW, "NODE_BORDER_WIDTH": 0.5}
        edge |= {"EDGE_OPACITY": 0.15}
    return {
        "default": {
            "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
            "node": {**node, "NODE_BACKGROUND_COLOR": GREY},
            "edge": edge,
        },
        "nodeMapping": {
            look: {"type": "PASSTHROUGH", "definition": {"attribute": title, "type": types[title]}}
            for look, title in _PASSED
            if title in types
        },
        "edgeMapping": {},
    }


def bypasses(dataset: Dataset, scenery: Scenery) -> dict[str, list[Any]]:
    """The aspects that set single nodes and edges apart."""
    nodes = [
        {"id": node, "v": _OF_KIND[spot.kind]}
        for node, spot in enumerate(scenery.spots)
        if spot.kind
    ]
    edges = []
    if scenery.lines and dataset.adjacency is not None:
        sources, targets, _ = edges_of(dataset.network)
        # Edges are numbered in the order of their ends.
        keys = sources.astype(np.int64) * dataset.size + targets
        for (source, target), (width, colour) in scenery.lines.items():
            look = {"EDGE_WIDTH": round(width, 2), "EDGE_LINE_COLOR": colour, "EDGE_OPACITY": 0.6}
            number = int(keys.searchsorted(key := source * dataset.size + target))
            if key in keys[number : number + 1]:
                edges.append({"id": number, "v": look})
    return {"nodeBypasses": nodes, "edgeBypasses": edges}
