"""A network with its nodes' attributes, as GraphML and as CX2."""

import itertools
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.sax.saxutils import escape

import numpy as np

from moduscape.analysis.findings import Findings, value_column
from moduscape.core.arrays import Array, Sparse, by_row, edges_of
from moduscape.core.dataset import Dataset
from moduscape.data.edge_sources import sources_by_edge
from moduscape.export.cx2_style import GREY, bypasses, style
from moduscape.plots.drawing.markup import NOT_XML

if TYPE_CHECKING:
    from moduscape.export.scenery import Scenery
    from moduscape.plots.drawing.parts import Layout

# A parser would turn these into spaces inside an attribute.
_ENTITIES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_MARKUP = re.compile('[&<>"]')
_GRAPHML_TYPES = {"integer": "int", "double": "double"}
_EDGES_AT_ONCE = 20_000


class Attribute(NamedTuple):
    """`type` is as CX2 names it. There is a value for each node."""

    type: str
    values: list[Any]


Attributes = dict[str, Attribute]


def dataset_attributes(dataset: Dataset) -> Attributes:
    attributes = {"name": Attribute("string", list(dataset.nodes))}
    if dataset.labels:
        attributes["class"] = Attribute("string", list(dataset.labels))
    for name, values in dataset.values.items():
        attributes[value_column(name)] = Attribute("double", values.tolist())
    return attributes


def run_attributes(findings: Findings) -> Attributes:
    """`cluster` is a node's largest cluster, significant if it has one; `clusters` lists all."""
    order = np.argsort(~findings.significant, kind="stable")
    nodes, table = findings.node_table, findings.cluster_table
    numbers = {title: table[title].tolist() for title in ("q", "stability") if title in table}
    membership = findings.clustering.membership[order]
    return (
        dataset_attributes(findings.dataset)
        | {title: Attribute("string", nodes[title].tolist()) for title in ("symbol", "description")}
        | cluster_attributes(
            membership,
            order,
            findings.names,
            numbers,
            ~findings.significant,
            findings.edits.colours,
        )
    )


def cluster_attributes(
    membership: Sparse,
    clusters: Array,
    names: Sequence[str],
    numbers: dict[str, list[float]] | None = None,
    is_grey: Array | None = None,
    own_colours: dict[int, str] | None = None,
) -> Attributes:
    """`membership` has a row for each of `clusters`, of which a node takes after its first."""
    from moduscape.plots.style import cluster_colour

    by_node = membership.T.tocsr()
    held = list(by_row(by_node, clusters[by_node.indices].tolist()))

    def of_first(by_cluster: Any, otherwise: Any = None) -> list[Any]:
        return [by_cluster[each[0]] if each else otherwise for each in held]

    colours = np.array([cluster_colour(cluster) for cluster in range(len(names))], object)
    if is_grey is not None:
        colours[is_grey] = GREY
    for cluster, colour in (own_colours or {}).items():
        colours[cluster] = colour
    return {
        "cluster": Attribute("integer", of_first(range(1, len(names) + 1))),
        "cluster_name": Attribute("string", of_first(names)),
        **{title: Attribute("double", of_first(each)) for title, each in (numbers or {}).items()},
        "clusters": Attribute("list_of_integer", [[c + 1 for c in each] for each in held]),
        "cluster_names": Attribute("list_of_string", [[names[c] for c in each] for each in held]),
        "colour": Attribute("string", of_first(colours, GREY)),
    }


def run_graph_bytes(findings: Findings, layout: Layout, extension: str) -> bytes:
    """Every node and edge, arranged as in the figure."""
    from moduscape.export.scenery import scenery_of

    dataset, attributes = findings.dataset, run_attributes(findings)
    centres = {diamond.id: diamond.node for diamond in layout.diamonds}
    scenery = scenery_of(layout, dataset.positions, centres, attributes["colour"].values)
    return graph_bytes(dataset, attributes, extension, scenery)


def graph_bytes(
    dataset: Dataset, attributes: Attributes, extension: str, scenery: Scenery | None = None
) -> bytes:
    if scenery:
        attributes = attributes | _looks(scenery)
    if extension == ".graphml":
        return _graphml(dataset, attributes)
    return _cx2(dataset, attributes, scenery)


def _looks(scenery: Scenery) -> Attributes:
    spots = scenery.spots
    return {
        "x": Attribute("double", [round(float(each.place.real), 1) for each in spots]),
        "y": Attribute("double", [round(float(each.place.imag), 1) for each in spots]),
        "fill": Attribute("string", [each.fill for each in spots]),
        "diameter": Attribute("double", [round(2.0 * each.radius, 1) for each in spots]),
        "label_size": Attribute("integer", [math.ceil(each.label_size) for each in spots]),
    }


def _graphml(dataset: Dataset, attributes: Attributes) -> bytes:
    """GraphML has no lists, so their items are joined by bars."""
    keys = {title: f"d{number}" for number, title in enumerate(attributes)}
    ids = [to_xml(name) for name in dataset.nodes]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<key id="title" for="graph" attr.name="name" attr.type="string"/>',
        '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>',
    ]
    if dataset.edge_sources:
        lines.append('<key id="sources" for="edge" attr.name="sources" attr.type="string"/>')
    for title, key in keys.items():
        kind = _GRAPHML_TYPES.get(attributes[title].type, "string")
        lines.append(f'<key id="{key}" for="node" attr.name="{to_xml(title)}" attr.type="{kind}"/>')
    lines.append(f'<graph edgedefault="undirected"><data key="title">{to_xml(dataset.name)}</data>')
    for node, values in zip(ids, _by_node(attributes), strict=True):
        data = "".join(
            f'<data key="{keys[t]}">{to_xml(value)}</data>' for t, value in values.items()
        )
        lines.append(f'<node id="{node}">{data}</node>')
    edge = '<edge source="{1}" target="{2}"><data key="weight">{3}</data>{4}</edge>'
    edges = _edges(dataset, np.array(ids, object), edge, "\n", _graphml_sources)
    return b"\n".join([*map(str.encode, lines), *edges, b"</graph>", b"</graphml>", b""])


def _cx2(dataset: Dataset, attributes: Attributes, scenery: Scenery | None) -> bytes:
    declarations = {
        "networkAttributes": {"name": {"d": "string"}},
        "nodes": {title: {"d": attribute.type} for title, attribute in attributes.items()},
        "edges": {"weight": {"d": "double"}}
        | ({"sources": {"d": "string"}} if dataset.edge_sources else {}),
    }
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [declarations],
        "networkAttributes": [{"name": dataset.name}],
        "nodes": [{"id": node, "v": values} for node, values in enumerate(_by_node(attributes))],
        "edges": [],
        "visualProperties": [style({title: each.type for title, each in attributes.items()})],
    }
    if scenery:
        declarations["networkAttributes"]["__Annotations"] = {"d": "list_of_string"}
        aspects["networkAttributes"][0]["__Annotations"] = scenery.annotations
        for node in aspects["nodes"]:
            node.update(x=node["v"].pop("x"), y=node["v"].pop("y"))
        del declarations["nodes"]["x"], declarations["nodes"]["y"]
        aspects |= bypasses(dataset, scenery)
    counts = {name: len(a) for name, a in aspects.items()} | {"edges": dataset.edge_count}
    document = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": count} for name, count in counts.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"success": True}]},
    ]
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    # Edges are most of the file and hold only numbers, so they skip the slower JSON encoder.
    before, _, after = text.rpartition(b'{"edges":[]}')
    edge = '{{"id":{0},"s":{1},"t":{2},"v":{{"weight":{3}{4}}}}}'
    edges = b",".join(_edges(dataset, np.arange(dataset.size), edge, ",", _cx2_sources))
    return b"".join([before, b'{"edges":[', edges, b"]}", after])


def _by_node(attributes: Attributes) -> Iterator[dict[str, Any]]:
    """Both formats say that a value is missing by leaving it out."""
    for row in zip(*(attribute.values for attribute in attributes.values()), strict=True):
        yield {
            title: value
            for title, value in zip(attributes, row, strict=True)
            if (math.isfinite(value) if isinstance(value, float) else value)
        }


def _graphml_sources(titles: str) -> str:
    return f'<data key="sources">{to_xml(titles)}</data>'


def _cx2_sources(titles: str) -> str:
    return f',"sources":{json.dumps(titles)}'


def _edges(
    dataset: Dataset, ids: Array, template: str, separator: str, mention: Callable[[str], str]
) -> Iterator[bytes]:
    """In blocks. The template takes an edge's number, its ends' ids, weight and sources."""
    if dataset.adjacency is None:
        return
    sources, targets, weights = edges_of(dataset.network)
    distinct, which = np.unique(weights, return_inverse=True)
    written = np.array([*map(repr, distinct.tolist())], object)
    held = sources_by_edge(dataset)
    for titles in set(held) - {""}:
        held[held == titles] = mention(titles)
    for start in range(0, len(weights), _EDGES_AT_ONCE):
        part = slice(start, start + _EDGES_AT_ONCE)
        columns = (ids[sources[part]], ids[targets[part]], written[which[part]], held[part])
        lines = map(template.format, itertools.count(start), *(c.tolist() for c in columns))
        yield separator.join(lines).encode()


def to_xml(value: Any) -> str:
    """Characters that XML forbids are spelt out, so that names which differ by them stay apart."""
    text = "|".join(map(str, value)) if isinstance(value, list) else str(value)
    if text.isprintable() and not _MARKUP.search(text):
        return text
    return escape(NOT_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text), _ENTITIES)
