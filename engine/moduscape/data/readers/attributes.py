"""Tables about nodes: their features and their true classes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, canonical
from moduscape.core.dataset import Dataset, sort_names
from moduscape.core.errors import InputError
from moduscape.data.columns.contents import text_columns
from moduscape.data.columns.names import flagged_rows, names_in, spare_column
from moduscape.data.datasets import with_origin
from moduscape.data.files import Upload
from moduscape.data.messages import listed
from moduscape.data.options import ReadOptions
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import Idea
from moduscape.data.proteins.matching import NodeFinder, genes_of, is_as_written
from moduscape.data.readers.formats import table_of_proteins
from moduscape.data.readers.kinds import is_hit_table
from moduscape.data.readers.layout import Layout
from moduscape.data.readers.objects import frame_table, is_frame
from moduscape.data.readers.points import class_column, is_titled_as_names, read_points


def with_features(network: Dataset, source: Any) -> Dataset:
    """A node that only the table has is kept, with no edges; one that it lacks gets zeros."""
    if network.kind != "network":
        raise InputError(f"Features go with a network, and {network.name} holds {network.kind}.")
    table = _table_by_name(source, "features")
    if table.heading is None and table.texts(0)[0] not in network.positions:
        table = _table_by_name(source, "features", heading=True)
    name = _name_column(table)
    names, excluded = _in_nodes_names(network, table, name)
    layout = Layout(table, "features", "points", name, label=class_column(table), excluded=excluded)
    points = read_points(layout, names, fill_gaps=True)
    lacking = _unmatched(network, points.positions, table)
    nodes = tuple(sort_names({*network.nodes, *points.nodes}))
    places = {name: place for place, name in enumerate(nodes)}

    assert points.features is not None
    features = np.zeros((len(nodes), points.features.shape[1]), np.float32)
    features[[places[name] for name in points.nodes]] = points.features
    notes = [*_translated(table, name, names), *points.origin.notes]
    if lacking:
        notes.append(f"Nodes without features get zeros ({len(lacking):,}): {listed(lacking)}.")
    if added := [name for name in points.nodes if name not in network.positions]:
        notes.append(f"Nodes with features but no edges ({len(added):,}): {listed(added)}.")
        network = _widened(network, nodes, np.array([places[name] for name in network.nodes]))
    if points.labels:
        network = _labelled(network, dict(zip(points.nodes, points.labels, strict=True)))
    dropped = [
        replace(rows, reason=f"{rows.reason}, in {table.source}")
        for rows in table.skipped + points.origin.dropped
    ]
    origin = replace(network.origin, go_features=False)
    return with_origin(replace(network, features=features, origin=origin), dropped, notes)


def with_labels(dataset: Dataset, source: Any) -> Dataset:
    """From a name and a class on each line, or for unnamed points a class alone."""
    table = _table_by_name(source, "classes")
    if table.width == 1 and dataset.kind == "points" and len(table) == dataset.size:
        return replace(dataset, labels=tuple(table.texts(0)))
    if table.width == 1:
        raise InputError(f"{table.source} needs two columns: each node's name and its class.")
    name = _name_column(table)
    column = class_column(table)
    if column is None or column == name:
        column = next(iter(table.titled(Idea.CLUSTER, but=Idea.COUNT)), None)
    if column is None or column == name:
        if is_hit_table(table) or table.titled(Idea.BAIT):
            raise InputError(f"{table.source} is a hit table, and has no column of classes.")
        column = name + 1 if name + 1 < table.width else name - 1
    classes: dict[str, str] = {}
    nodes, _ = _in_nodes_names(dataset, table, name)
    for row, (node, label) in enumerate(zip(nodes, table.texts(column), strict=True)):
        if node and label and classes.setdefault(node, label) != label:
            raise table.error(row, f"{node} already has the class {classes[node]}.")
    lacking = _unmatched(dataset, classes, table)
    notes = [f"Nodes without a class ({len(lacking):,}): {listed(lacking)}."] if lacking else []
    if table.width > 2:
        notes.insert(0, f"Classes are from {table.names[column]} of {table.source}.")
    notes += _translated(table, name, nodes)
    return with_origin(_labelled(dataset, classes), notes=notes)


def _table_by_name(source: Any, wanted: str, heading: bool | None = None) -> Table:
    if isinstance(source, Path | Upload):
        return table_of_proteins(source, f"the nodes' {wanted}", ReadOptions(heading=heading))
    if not is_frame(source):
        raise InputError(
            f"Features and labels come as a file or a data frame, not as {type(source).__name__}."
        )
    table = frame_table(source)
    is_named = 0 in text_columns(table) or is_titled_as_names(table, 0)
    return table if is_named and table.width > 1 else frame_table(source, with_index=True)


def _name_column(table: Table) -> int:
    """The first that is filled, unless it holds row numbers or classes and another is titled."""
    first = next((index for index, cells in enumerate(table.sample) if any(cells)), 0)
    named = (
        i for i in range(table.width) if table.titles[i].ideas and is_titled_as_names(table, i)
    )
    is_other = table.is_numeric(first) or first == class_column(table)
    return next(named, first) if is_other else first


def _in_nodes_names(
    dataset: Dataset, table: Table, column: int
) -> tuple[list[str], dict[str, Array]]:
    """Each row's name, translated if it is of another kind, and the rows that are not to count."""
    written = table.proteins(column).to_pylist()
    exact = {name for name in written if name in dataset.positions}
    if is_as_written(len(exact), min(len(written), dataset.size)) or dataset.kind == "points":
        return written, {}
    spare = spare_column(table, column)
    spares = () if spare is None else names_in(table, spare)
    nodes = NodeFinder(dataset.nodes, genes_of(dataset)).nodes_of(names_in(table, column), spares)
    flagged = flagged_rows(table)
    is_flagged = np.any([np.zeros(len(table), bool), *flagged.values()], axis=0)
    # A node's own name wins, and then the first of its other names.
    taken, is_repeat = set(exact), np.zeros(len(table), bool)
    for row, node in enumerate(nodes):
        if node and node != written[row] and not is_flagged[row]:
            is_repeat[row] = node in taken
            taken.add(node)
            written[row] = "" if is_repeat[row] else node
    return written, flagged | {"another name of a protein that has a row": is_repeat}


def _translated(table: Table, column: int, names: list[str]) -> list[str]:
    pairs = zip(table.texts(column), names, strict=True)
    changed = [f"{written} as {name}" for written, name in pairs if name and name != written]
    note = (
        f"Names in {table.source} were read as the nodes' ({len(changed):,}): {listed(changed, 3)}."
    )
    return [note] if changed else []


def _unmatched(dataset: Dataset, named: dict[str, Any], table: Table) -> list[str]:
    lacking = [name for name in dataset.nodes if name not in named]
    if len(lacking) == dataset.size:
        raise InputError(
            f"No name in {table.source} ({listed(list(named), 3)}) "
            f"is in {dataset.name} ({listed(dataset.nodes, 3)})."
        )
    return lacking


def _labelled(dataset: Dataset, classes: dict[str, str]) -> Dataset:
    return replace(dataset, labels=tuple(classes.get(name, "") for name in dataset.nodes))


def _widened(network: Dataset, nodes: tuple[str, ...], places: Array) -> Dataset:
    """The same edges among more nodes; `places` says where the old ones are now."""
    entries = network.network.tocoo()
    coordinates = (places[entries.row], places[entries.col])
    adjacency = canonical(sparse.csr_array((entries.data, coordinates), (len(nodes), len(nodes))))
    values = {name: np.full(len(nodes), np.nan) for name in network.values}
    for name, column in values.items():
        column[places] = network.values[name]
    thinning = network.thinning_among(nodes)
    wider = replace(network, nodes=nodes, adjacency=adjacency, values=values, thinning=thinning)
    if network.labels is None:
        return wider
    return _labelled(wider, dict(zip(network.nodes, network.labels, strict=True)))
