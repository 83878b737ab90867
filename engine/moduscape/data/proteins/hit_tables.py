"""Hit tables and pasted lists as lists of proteins, with every row left out counted."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from moduscape.core import limits
from moduscape.core.arrays import Array
from moduscape.core.dataset import Origin
from moduscape.core.errors import InputError
from moduscape.data.columns.contents import number_columns, numbers_in
from moduscape.data.columns.cutoffs import baits_in, default_cutoffs, rows_left_out, with_titles
from moduscape.data.columns.names import (
    flagged_rows,
)
from moduscape.data.files import Source, Upload, read_text
from moduscape.data.messages import listed
from moduscape.data.parsing.numbers import looks_missing
from moduscape.data.parsing.sieve import Sieve
from moduscape.data.parsing.tables import Table
from moduscape.data.proteins import hit_notes
from moduscape.data.proteins.hit_columns import (
    format_of,
    guess_name_column,
    names_and_spares,
    table_in,
    value_columns,
)
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.proteins.lists import MAX_NAMES, ProteinList, read_loose_list
from moduscape.data.readers.formats import sheet_notes

if TYPE_CHECKING:
    import pandas as pd

PASTED = "Pasted list"
_PREVIEW_ROWS = 20


@dataclass(frozen=True, eq=False)
class HitPreview:
    """`options` has the guesses filled in. A plain list has no `columns` to choose from.

    flagged: how many rows have each flag.
    """

    format: str
    rows: pd.DataFrame
    row_count: int
    options: HitOptions
    columns: tuple[str, ...] = ()
    number_columns: tuple[str, ...] = ()
    flagged: tuple[tuple[str, int], ...] = ()
    baits: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()


_GUESS = HitOptions()


def parse_protein_list(text: str, options: HitOptions = _GUESS) -> ProteinList:
    """Names as people paste them, or cells pasted from a sheet."""
    pasted = Upload(PASTED, text.encode(errors="replace"))
    try:
        return read_hit_table(pasted, options)
    except InputError:
        # Quotes that would break a table do no harm in a list.
        if '"' not in text or "\t" in text:
            raise
        return read_loose_list(text, pasted.name, options)


def read_hit_table(source: Source, options: HitOptions = _GUESS) -> ProteinList:
    """MaxQuant's protein groups, SAINT's list, any sheet with a column of names, or a list."""
    return _read(source, options, are_hits=True)


def read_measured(source: Source, options: HitOptions = _GUESS) -> ProteinList:
    """The same tables, for all the proteins that were seen: no cut-off applies unless given."""
    return _read(source, replace(options, cutoffs=options.cutoffs or ()), are_hits=False)


def _read(source: Source, options: HitOptions, are_hits: bool) -> ProteinList:
    table = table_in(source, options)
    if table is None:
        return read_loose_list(read_text(source), source.name, options)
    asked, options = options, _with_guesses(table, options)
    names, spares = names_and_spares(table, table.choose(str(options.names)))
    sieve = Sieve(table.source, len(table), lambda row: f"line {table.lines[row]}: {names[row]}")
    for reason, which in rows_left_out(table, options).items():
        sieve.drop(reason, which)
    sieve.drop("the name is missing", np.array(names, object) == "")
    sieve.require_rows("hits")
    rows = np.flatnonzero(sieve.kept)
    limits.check_limit(len(rows), MAX_NAMES, "names")
    values, notes = _values(table, options, rows)
    if table.names[0] == hit_notes.LISTS:
        values = _memberships(table, names, rows)
    else:
        notes.insert(0, f"Names are from the column {options.names}.")
    if asked.cutoffs is None:
        notes += hit_notes.of_cutoffs(table, options.cutoffs or ())
    if are_hits:
        notes += hit_notes.of_directions(table, options.cutoffs or (), rows)
        notes += hit_notes.of_pooling(table, rows)
    chosen = {"names": options.names, "cutoffs": tuple(map(str, options.cutoffs or ()))}
    origin = Origin(
        table.source,
        format_of(table),
        {name: value for name, value in (vars(options) | chosen).items() if value},
        table.skipped + sieve.dropped,
        (*sheet_notes(table), *notes),
    )
    return ProteinList(
        tuple(names[row] for row in rows), values, origin, tuple(spares[row] for row in rows)
    )


def preview_hit_table(source: Source, options: HitOptions = _GUESS) -> HitPreview:
    import pandas as pd

    table = table_in(source, options)
    if table is None:
        proteins = read_hit_table(source, options)
        rows = pd.DataFrame({"Name": proteins.names, **proteins.values})
        return HitPreview(proteins.origin.format, rows[:_PREVIEW_ROWS], len(rows), options)
    flagged = flagged_rows(table)
    return HitPreview(
        format_of(table),
        table.frame(_PREVIEW_ROWS),
        len(table),
        _with_guesses(table, options),
        table.names,
        tuple(table.names[column] for column in number_columns(table)),
        tuple((reason, int(rows.sum())) for reason, rows in flagged.items()),
        baits_in(table),
        table.sheets,
    )


def _with_guesses(table: Table, options: HitOptions) -> HitOptions:
    names = guess_name_column(table) if options.names is None else table.choose(options.names)
    if options.values is None:
        values = value_columns(table, names)
    else:
        values = list(map(table.choose, options.values))
    cutoffs = default_cutoffs(table) if options.cutoffs is None else options.cutoffs
    return replace(
        options,
        names=table.names[names],
        values=tuple(table.names[column] for column in values),
        cutoffs=with_titles(table, cutoffs),
        sheet=table.sheet or None,
    )


def _memberships(table: Table, names: list[str], rows: Array) -> dict[str, Array]:
    """Under each list's title, 1 for its proteins and 0 for the others."""
    titles, written = np.array(table.texts(0), object), np.array(names, object)
    lists = {title: set(written[titles == title]) for title in baits_in(table)}
    return {
        title: np.array([name in members for name in written[rows]], float)
        for title, members in lists.items()
    }


def _values(table: Table, options: HitOptions, rows: Array) -> tuple[dict[str, Array], list[str]]:
    """Finite numbers or NaN, and a note for each column where anything else was written."""
    values, notes = {}, []
    for title in options.values or ():
        numbers = _numbers(table, title)[rows]
        lost = ~np.isfinite(numbers)
        cells = table.texts(table.choose(title)) if lost.any() else []
        values[title] = np.where(lost, np.nan, numbers)
        if odd := [cells[row] for row in rows[lost] if not looks_missing(cells[row])]:
            notes.append(f"Left empty under {title} ({len(odd):,}): {listed(sorted(set(odd)))}.")
    return values, notes


def _numbers(table: Table, title: str) -> Array:
    numbers = numbers_in(table, table.choose(title))
    if np.isnan(numbers).all():
        raise InputError(f"{table.source} has no numbers under {title}.")
    return numbers
