"""The tables in what a user gives: one, or one for each sheet or block of columns."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from moduscape.core.errors import InputError
from moduscape.data.columns.contents import holds_lists
from moduscape.data.columns.ends import bait_and_prey
from moduscape.data.columns.groups import blocks, with_group_titles
from moduscape.data.columns.names import bait_column, first_words, kind_of_name, name_column
from moduscape.data.columns.statistics import comparisons
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.files import Source, Upload, is_workbook, read_text, unpack
from moduscape.data.names.genes import best_known
from moduscape.data.options import ReadOptions
from moduscape.data.parsing.table_files import read_sheets
from moduscape.data.parsing.tables import Table, table_of_columns
from moduscape.data.parsing.titles import NAMES, Idea, read_title
from moduscape.data.proteins.hit_columns import STACKED, table_in
from moduscape.data.proteins.hit_tables import PASTED, parse_protein_list
from moduscape.data.proteins.lists import ProteinList, read_loose_list
from moduscape.data.readers.formats import open_file, table_of_proteins
from moduscape.data.readers.layout import Layout
from moduscape.data.readers.set_layouts import guess_sets, lists_members
from moduscape.data.readers.sets import entries_of

type ExperimentSource = Source | str | ProteinList


@dataclass(frozen=True, eq=False)
class Opened:
    """tables: by the name of the sheet or block, which is "" for a lone table.
    listed: the list that the table was made from, whose names need no further reading.
    """

    tables: dict[str, Table]
    listed: ProteinList | None = None


def open_source(source: ExperimentSource, options: ExperimentOptions) -> Opened:
    if isinstance(source, ProteinList):
        return _of_list(source)
    if not isinstance(source, str):
        return _of_file(Upload(source.name, unpack(source).content), options)
    try:
        return _of_file(Upload(PASTED, source.encode(errors="replace")), options)
    except InputError:
        if "\t" in source:
            raise
        return _of_list(parse_protein_list(source, options))


def stem_of(file_name: str) -> str:
    """What a comparison is called if the table does not name it."""
    name = Path(file_name.removesuffix(".gz").removesuffix(".zip"))
    return name.stem if name.suffix[1:].isalpha() else name.name


def _of_file(file: Upload, options: ExperimentOptions) -> Opened:
    if is_workbook(file) and options.sheet is None:
        tables = _with_results(read_sheets(file, heading=options.heading, decimal=options.decimal))
    else:
        tables = [_first_table(file, options)]
    if options.heading is None and all(map(_starts_with_a_title, tables)):
        return _of_file(file, replace(options, heading=True))
    found: dict[str, Table] = {}
    for opened in tables:
        sheet = opened.sheet if len(tables) > 1 else ""
        for title, block in blocks(opened).items():
            if (table := table_in(file, options, with_group_titles(block))) is None:
                return _of_list(read_loose_list(read_text(file), file.name, options))
            found[": ".join(filter(None, (sheet, title)))] = table
    return Opened(found)


def _first_table(file: Upload, options: ExperimentOptions) -> Table:
    how = ReadOptions(sheet=options.sheet, heading=options.heading, decimal=options.decimal)
    found = open_file(file, how)
    if isinstance(found, Layout):
        if found.format == "GMT":
            return _members(found)
    elif options.names or options.by or _has_results(found):
        return found
    elif lists_members(found) or _lists_preys(found):
        return _members(guess_sets(found))
    return table_of_proteins(file, "an experiment's results", how, found)


def _starts_with_a_title(table: Table) -> bool:
    """Gene, beside baits whose names could be anything."""
    is_unread = table.heading is None and table.width > 1 and table.separator != " "
    return is_unread and read_title(table.sample[0][0]).is_only(NAMES | Idea.PREY)


def _has_results(table: Table) -> bool:
    """Targets and the genes that they change look like an edge list, but for these."""
    return any(each.ratio and (each.p or each.adjusted_p) for each in comparisons(table))


def _lists_preys(table: Table) -> bool:
    """A row for each bait, with all its preys in one cell."""
    if (columns := bait_and_prey(table)) is None:
        return False
    return len(set(table.spread[columns[0]])) == len(table.spread[0]) and holds_lists(
        table, columns[1]
    )


def _members(sets: Layout) -> Table:
    entries = entries_of(replace(sets, bait=None))
    heading = STACKED if sets.bait is None else ("Bait", STACKED[1])
    columns = [pa.array(entries.names, pa.string()).take(entries.sets), entries.members]
    return sets.table.with_columns(columns, heading, entries.rows)


def _with_results(sheets: list[Table]) -> list[Table]:
    """Those of the most telling sort. A legend is left out, and so are raw data beside results."""
    ranks = [_rank(sheet) for sheet in sheets]
    best = [sheet for sheet, rank in zip(sheets, ranks, strict=True) if rank == max(ranks)]
    return best if any(max(ranks)) else [max(sheets, key=lambda each: (each.width > 1, len(each)))]


def _rank(sheet: Table) -> tuple[bool, ...]:
    if (names := name_column(sheet)) is None:
        return (False,)
    is_known = best_known(first_words(sheet, names))[1] > 0.5
    if not is_known and not kind_of_name(sheet.titles[names]) & ~Idea.NAME:
        return (False,)
    roles = {role for each in comparisons(with_group_titles(sheet)) for role in each.roles}
    return bool(roles - {"ratio"}), bool(roles), bait_column(sheet) is not None, is_known


def _of_list(proteins: ProteinList) -> Opened:
    if not len(proteins):
        raise InputError(f"{proteins.origin.source} has no names.")
    columns = [proteins.names, *proteins.values.values()]
    cells = [pa.array(column, from_pandas=False).cast(pa.string()) for column in columns]
    lines = np.arange(1, len(proteins) + 1)
    table = table_of_columns(
        proteins.origin.source, cells, ("Name", *proteins.values), lines, "name"
    )
    return Opened({"": replace(table, skipped=proteins.origin.dropped)}, proteins)
