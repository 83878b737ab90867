"""The one way from delimited text or a spreadsheet to a table, without the rows around it."""

import re
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from moduscape.core.arrays import Array
from moduscape.core.errors import InputError
from moduscape.data.files import Source, Upload, is_workbook, read_text, unpack
from moduscape.data.options import DecimalMark
from moduscape.data.parsing.delimited import are_comments, lines_with_quoted_hash, split_rows
from moduscape.data.parsing.heading import find_start
from moduscape.data.parsing.rows import to_numpy
from moduscape.data.parsing.separators import find_separator
from moduscape.data.parsing.tables import Table

# Enough to get past any block of comments, but few rows if they are wide.
_TOP_ROWS, _TOP_CELLS = 500, 20_000
# The last is the end of a table pasted from Markdown.
_LAST_WORDS = ("total", "totals", "total:", "```")
_UNIT = re.compile(r"\(.*\)|\[.*\]|[-–—]")


def read_table(
    source: Source,
    sheet: str | None = None,
    *,
    heading: bool | None = None,
    decimal: DecimalMark | None = None,
) -> Table:
    """`sheet` is a name or a number from 1. Whatever is left as None is worked out."""
    file = unpack(source)
    if not is_workbook(file):
        return table_of_text(source.name, read_text(file), heading=heading, decimal=decimal)
    return _sheets(Upload(source.name, file.content), sheet, heading, decimal, every=False)[0]


def read_sheets(
    workbook: Upload, *, heading: bool | None = None, decimal: DecimalMark | None = None
) -> list[Table]:
    """Every visible sheet that has a table."""
    return _sheets(workbook, None, heading, decimal, every=True)


def table_of_text(
    name: str, text: str, *, heading: bool | None = None, decimal: DecimalMark | None = None
) -> Table:
    separator = find_separator(text)
    table = Table(name, split_rows(text, separator, name), separator=separator, decimal=decimal)
    return _without_asides(_below_titles(table, heading), lines_with_quoted_hash(text, separator))


def _sheets(
    file: Upload, wanted: str | None, heading: bool | None, decimal: DecimalMark | None, every: bool
) -> list[Table]:
    from moduscape.data.parsing.spreadsheets import sheet_rows

    found, sheets = sheet_rows(file, wanted, every)
    tables, problems = [], []
    for sheet, rows in found.items():
        table = Table(file.name, rows, sheet=sheet, sheets=sheets, decimal=decimal)
        try:
            tables.append(_without_asides(_below_titles(table, heading), np.zeros(0, int)))
        except InputError as problem:
            problems.append(problem)
    if not tables:
        raise problems[0]
    return tables


def _below_titles(table: Table, heading: bool | None) -> Table:
    rows = table.rows
    if not len(rows):
        raise InputError(f"{table.source} is empty.")
    top = rows.between(0, _TOP_ROWS)
    top = top.between(0, 5 + int(np.searchsorted(np.cumsum(top.widths), _TOP_CELLS)))
    cells = top.lists()
    count, titles = find_start(cells, top.lines.tolist(), heading)
    return replace(
        table,
        rows=rows.between(count + (titles is not None)),
        heading=None if titles is None else tuple(titles),
        above=tuple(cells[count - 1]) if count else (),
        skipped=table.dropped("title or comment above the table", np.ones(count, bool)),
    )


def _without_asides(table: Table, quoted_lines: Array) -> Table:
    """Leaves out comments, rows of units and totals, and the headings of files joined together."""
    # A heading may start with an empty cell.
    asides = table.rows.may_start_with(["#", *(table.heading or ())[:2]])
    if asides.any():
        suspects = replace(table, rows=table.rows.where(asides))
        comments = are_comments(suspects.column(0), table.separator)
        comments &= ~np.isin(suspects.lines, quoted_lines)
        asides[np.flatnonzero(asides)] = comments | _are_headings(suspects)
    if len(table) > 1:
        [first], [last] = table.rows.between(0, 1).lists(), table.rows.between(-1).lists()
        asides[0] |= table.heading is not None and _are_units(first)
        asides[-1] |= last[0].lower() in _LAST_WORDS
    if asides.all():
        raise InputError(f"{table.source} has no rows below its heading.")
    if not asides.any():
        return table
    skipped = table.skipped + table.dropped("comment, units, total or repeated heading", asides)
    return replace(table, rows=table.rows.where(~asides), skipped=skipped)


def _are_units(row: list[str]) -> bool:
    """A first cell alone is a name, whatever it looks like."""
    return len(row) > 1 and all(map(_UNIT.fullmatch, filter(None, row)))


def _are_headings(table: Table) -> Array:
    if table.heading is None or len(table.heading) < 2:
        return np.zeros(len(table), bool)
    (first, second, *_), cells = table.heading, table.column(0)
    repeats = to_numpy(pc.or_(pc.equal(cells, first), pc.equal(cells, f"#{first}")))
    return repeats & to_numpy(pc.equal(table.column(1), second)) if repeats.any() else repeats
