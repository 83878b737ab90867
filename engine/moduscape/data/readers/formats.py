"""Tells the formats apart. To add one, add its recogniser here."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from moduscape.core.dataset import Kind
from moduscape.core.errors import InputError
from moduscape.data.columns.cutoffs import default_cutoffs, rows_left_out, with_titles
from moduscape.data.columns.names import bait_column
from moduscape.data.files import Upload, is_workbook, read_text, unpack
from moduscape.data.foreign import refuse_foreign
from moduscape.data.messages import listed
from moduscape.data.options import DEFAULTS, ReadOptions
from moduscape.data.parsing.collector import collector_paused
from moduscape.data.parsing.table_files import read_table, table_of_text
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import Idea
from moduscape.data.progress import report
from moduscape.data.proteins.hit_notes import of_directions
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.readers import biogrid, cytoscape, mitab, objects, set_layouts, string
from moduscape.data.readers.graphs import (
    graph_layout,
    recognise_edgelist,
    sif_layout,
    starts_like_sif,
)
from moduscape.data.readers.guessing import guess_layout
from moduscape.data.readers.kinds import is_edge_list, wrong_kind
from moduscape.data.readers.layout import Layout
from moduscape.data.readers.markup import read_graph
from moduscape.data.readers.set_layouts import is_ours
from moduscape.data.readers.set_lines import gmt_layout
from moduscape.data.readers.sets import entries_of

_EXPORTS = (
    string.recognise,
    biogrid.recognise,
    mitab.recognise,
    set_layouts.recognise,
    recognise_edgelist,
    cytoscape.recognise,
)
_GUESS = HitOptions()


def find_layout(data: Any, options: ReadOptions) -> Layout:
    """What a file, frame or networkx graph holds, with the user's choices over our guesses."""
    found = open_file(data, options)
    layout = found if isinstance(found, Layout) else guess_layout(found, options)
    table = layout.table
    if options.kind not in (None, layout.kind):
        raise InputError(f"{table.source} is {layout.format}, so its --kind is {layout.kind}.")
    if layout.known and options.source:
        layout = replace(layout, source=table.choose(options.source))
    if layout.known and options.target:
        layout = replace(layout, target=table.choose(options.target))
    if options.weight:
        unweighted = options.weight.lower() == "none"
        layout = replace(layout, weight=None if unweighted else table.choose(options.weight))
    return layout


@collector_paused()
def open_file(data: Any, options: ReadOptions = DEFAULTS) -> Layout | Table:
    """The layout of a known format, or else a table whose columns are yet to be understood."""
    if isinstance(data, Path | Upload):
        return _opened(data, options)
    if objects.is_frame(data):
        return _known(replace(objects.frame_table(data), decimal=options.decimal), options.kind)
    if objects.is_networkx(data):
        return objects.networkx_layout(data)
    raise InputError(
        f"A {type(data).__name__} cannot be read; give a file, a data frame, "
        "a networkx graph, a matrix or PyTorch Geometric data."
    )


def table_of_proteins(
    data: Any, wanted: str, options: ReadOptions = DEFAULTS, opened: Layout | Table | None = None
) -> Table:
    """One that says something of each row's protein; a network or sets are refused as such."""
    table = open_file(data, options) if opened is None else opened
    if isinstance(table, Layout):
        if table.format == "GMT" and len(table.table) == 1:
            return _one_set(table)
        raise wrong_kind(table, wanted)
    if is_edge_list(table):
        raise wrong_kind(Layout(table, "edge list"), wanted)
    if set_layouts.lists_members(table):
        raise wrong_kind(Layout(table, "members listed in a cell", "sets"), wanted)
    return table


def with_cutoffs(layout: Layout, hits: HitOptions = _GUESS) -> Layout:
    """An experiment's rows count only if they are hits: preys, or the markers of clusters."""
    table, cutoffs = layout.table, hits.cutoffs
    is_of_baits = layout.bait is not None or bait_column(table) in {layout.source} - {None}
    is_experiment = is_of_baits or (layout.kind == "sets" and _are_markers(layout))
    if cutoffs is None:
        cutoffs = default_cutoffs(table) if is_experiment and not layout.split else ()
    hits = replace(hits, cutoffs=with_titles(table, cutoffs))
    excluded = rows_left_out(table, hits) if is_experiment or cutoffs or hits.bait else {}
    notes = [f"Rows had to meet {cutoff}; --cutoff sets another." for cutoff in hits.cutoffs or ()]
    if is_experiment and not layout.split:
        is_out = np.any([np.zeros(len(table), bool), *excluded.values()], axis=0)
        notes += of_directions(table, hits.cutoffs or (), np.flatnonzero(~is_out))
    return replace(layout, excluded=layout.excluded | excluded, notes=(*layout.notes, *notes))


def guesses_in(layout: Layout) -> list[str]:
    """What a reader of the result should be able to check."""
    table, notes = layout.table, sheet_notes(layout.table)
    roles = {"source": layout.source, "target": layout.target, "weight": layout.weight}
    if layout.kind == "sets":
        roles = {"the sets": layout.source, "their members": layout.target}
    roles["label"] = layout.label
    used = [f"{table.names[i]} as {role}" for role, i in roles.items() if i is not None]
    if not layout.known and (table.heading or table.width > len(used) or layout.kind != "network"):
        columns = f", with {', '.join(used)}" if used else ""
        notes.append(f"Read as {layout.kind}{columns}.")
    return [*notes, *layout.notes]


def sheet_notes(table: Table) -> list[str]:
    if len(table.sheets) < 2:
        return []
    return [f"Read the sheet {table.sheet}; --sheet chooses among {listed(table.sheets)}."]


def _are_markers(layout: Layout) -> bool:
    """Genes tested for each cluster, and not clusters with their members' results beside them."""
    table, sets, members = layout.table, layout.source, layout.target
    if sets is None or members is None or not table.titled(Idea.RATIO) or is_ours(table):
        return False
    return sets < members or len(set(table.texts(members))) < len(table)


def _one_set(layout: Layout) -> Table:
    """MSigDB offers each set as a file of its own, and that is a list."""
    table, entries = layout.table, entries_of(layout)
    columns = [table.column(0).take(entries.rows), entries.members]
    return table.with_columns(columns, ("Set", "Protein"), entries.rows)


def _opened(source: Path | Upload, options: ReadOptions) -> Layout | Table:
    file, name = unpack(source), source.name
    heading, decimal = options.heading, options.decimal
    if is_workbook(file):
        table = read_table(
            Upload(name, file.content), options.sheet, heading=heading, decimal=decimal
        )
        return _known(table, options.kind)
    report("Reading the text")
    suffix, text = Path(file.name).suffix.lower(), read_text(file)
    del file  # The bytes take as much memory as the text.
    refuse_foreign(name, text)
    if suffix == ".sif" or (options.kind is options.source is None and starts_like_sif(text)):
        return sif_layout(name, text)
    if suffix == ".gmt":
        return gmt_layout(table_of_text(name, text, heading=False))
    if graph := read_graph(name, text, suffix):
        return graph_layout(graph, name)
    return _known(table_of_text(name, text, heading=heading, decimal=decimal), options.kind)


def _known(table: Table, kind: Kind | None) -> Layout | Table:
    for recognise in _EXPORTS:
        if (layout := recognise(table)) and kind in (None, layout.kind):
            return layout
    return table
