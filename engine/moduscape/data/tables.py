"""The one way from delimited text or a spreadsheet to a table of text cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moduscape.core import limits
from moduscape.core.arrays import Array
from moduscape.core.dataset import Dropped
from moduscape.core.errors import InputError
from moduscape.data.files import Source, is_workbook, read_text, unpack
from moduscape.data.messages import listed, shorten
from moduscape.data.parsing.delimited import find_separator, split_rows
from moduscape.data.parsing.heading import find_start
from moduscape.data.parsing.numbers import (
    AmbiguousNumber,
    DecimalMark,
    are_missing,
    looks_missing,
    mostly_numbers,
    parse_numbers,
)
from moduscape.data.parsing.rows import Cells, Rows, rows_of_columns, to_numpy
from moduscape.data.sieve import account

if TYPE_CHECKING:
    import pandas as pd

_SAMPLE_ROWS = 100


@dataclass(frozen=True, eq=False)
class Table:
    """Cells are trimmed text, "" where empty. Columns and rows count from 0.

    heading: the titles as written, without a leading #, or None.
    skipped: the titles, comments and repeated headings that are not among the rows.
    separator: "" for a spreadsheet or a frame.
    unit: what `lines` counts, for messages.
    """

    source: str
    rows: Rows
    heading: tuple[str, ...] | None = None
    skipped: tuple[Dropped, ...] = ()
    separator: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    decimal: DecimalMark | None = None
    unit: str = "line"
    _columns: dict[int, Cells] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def lines(self) -> Array:
        """Each row's line in the file, or row in the sheet, from 1."""
        return self.rows.lines

    @cached_property
    def width(self) -> int:
        return max(int(self.rows.widths.max(initial=0)), len(self.heading or ()))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A distinct name for each column: its title, or else "Column 3"."""
        names: dict[str, None] = {}
        titles = self.heading or ()
        for index in range(self.width):
            name = (titles[index] if index < len(titles) else "") or f"Column {index + 1}"
            while name in names:
                name += f" ({index + 1})"
            names[name] = None
        return tuple(names)

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first cells of each column, to guess from."""
        rows = self.rows.between(0, min(_SAMPLE_ROWS, 10 + 20_000 // self.width)).lists()
        return [[row[i] if i < len(row) else "" for row in rows] for i in range(self.width)]

    def find(self, *titles: str) -> int | None:
        """The column with the first of these titles that is there, whatever its case and marks."""
        return next((self._keys[k] for k in map(title_key, titles) if k in self._keys), None)

    def choose(self, wanted: str) -> int:
        """The column that a user means by a title, or by a number from 1."""
        if wanted in self.names:
            return self.names.index(wanted)
        if wanted.isdecimal() and 1 <= int(wanted) <= self.width:
            return int(wanted) - 1
        if (index := self.find(wanted)) is None:
            raise InputError(
                f"{self.source} has no column called {wanted}; it has {listed(self.names, 12)}."
            )
        return index

    def column(self, index: int) -> Cells:
        """As an Arrow array, for tables too long for `texts`."""
        if index not in self._columns:
            self._columns[index] = self.rows.column(index)
        return self._columns[index]

    def texts(self, index: int) -> list[str]:
        return list(self.column(index).to_pylist())

    def is_numeric(self, index: int) -> bool:
        return self._numeric[index]

    def numbers(self, index: int, *, strict: bool = True) -> Array:
        """NaN for an empty cell, NA and the like. Other text is an error, or NaN if not strict."""
        rows = np.arange(len(self), dtype=np.int32)
        columns = np.broadcast_to(index, rows.shape)
        return self._parse(self.rows.column(index), rows, columns, strict)

    def matrix(self, indices: list[int]) -> Array:
        """These columns' numbers, read as by `numbers`, with a row for each of the table's."""
        limits.check_limit(len(self) * len(indices), limits.MAX_NUMBERS, "numbers")
        cells, rows, columns = self.rows.cells()
        places = np.full(self.width, -1)
        places[indices] = np.arange(len(indices))
        wanted = places[columns] >= 0
        rows, columns = rows[wanted], columns[wanted]
        matrix = np.full((len(self), len(indices)), np.nan)
        matrix[rows, places[columns]] = self._parse(cells.filter(wanted), rows, columns, True)
        return matrix

    def frame(self, count: int | None = None) -> "pd.DataFrame":
        """The first rows, or all, as text and indexed by line."""
        import pandas as pd

        rows = self.rows.between(0, count)
        padded = [row + [""] * (self.width - len(row)) for row in rows.lists()]
        return pd.DataFrame(
            padded, pd.Index(rows.lines, name=self.unit), list(self.names), dtype=str
        )

    def dropped(self, reason: str, which: Array) -> tuple[Dropped, ...]:
        """The account of the rows where `which` holds; empty if there are none."""
        return account(reason, np.flatnonzero(which), self.describe)

    def describe(self, row: int) -> str:
        """A row as the user would find it."""
        cells = self.rows.blocks[row].as_py()
        return f"{self.unit} {self.lines[row]}: {shorten(' '.join(cells))}"

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.source}, {self.unit} {self.lines[row]}: {problem}")

    @cached_property
    def _numeric(self) -> list[bool]:
        def judge(index: int, cells: list[str]) -> bool:
            if index >= len(self.heading or ()) or not all(map(looks_missing, cells)):
                return mostly_numbers(cells)
            # The numbers may start further down.
            column = self.rows.column(index)
            return mostly_numbers(column.filter(~are_missing(column))[:_SAMPLE_ROWS].to_pylist())

        return [judge(index, cells) for index, cells in enumerate(self.sample)]

    @cached_property
    def _keys(self) -> dict[str, int]:
        titles = reversed(list(enumerate(self.heading or ())))
        return {key: index for index, title in titles if (key := title_key(title))}

    def _parse(self, cells: Cells, rows: Array, columns: Array, strict: bool) -> Array:
        try:
            numbers = parse_numbers(cells, self.decimal)
        except AmbiguousNumber as doubt:
            if self.separator == ";":
                return replace(self, decimal="comma")._parse(cells, rows, columns, strict)
            raise self.error(
                rows[doubt.position],
                f"the comma in {cells[doubt.position]} could mark decimals or thousands; "
                "say --decimal comma or --decimal point.",
            ) from None
        gaps = np.flatnonzero(np.isnan(numbers))
        if strict and len(wrong := gaps[~are_missing(cells.take(gaps))]):
            cell, title = shorten(str(cells[wrong[0]])), self.names[columns[wrong[0]]]
            raise self.error(rows[wrong[0]], f"{cell} under {title} is not a number.")
        return numbers


def read_table(
    source: Source,
    sheet: str | None = None,
    *,
    heading: bool | None = None,
    decimal: DecimalMark | None = None,
) -> Table:
    """`sheet` is a name or a number from 1. Whatever is left as None is worked out."""
    file = unpack(source)
    if is_workbook(file):
        from moduscape.data.parsing.spreadsheets import read_sheet

        rows, sheet, sheets = read_sheet(file, sheet)
        table = Table(source.name, rows, sheet=sheet, sheets=sheets, decimal=decimal)
    else:
        text = read_text(file)
        del file
        separator = find_separator(text)
        rows = split_rows(text, separator, source.name)
        table = Table(source.name, rows, separator=separator, decimal=decimal)
    if not len(rows):
        raise InputError(f"{source.name} is empty.")
    table = _without_asides(_below_titles(table, heading))
    if not len(table):
        raise InputError(f"{source.name} has no rows below its heading.")
    return table


def table_of_columns(
    source: str, columns: Sequence[Cells], heading: Sequence[str] | None, lines: Array, unit: str
) -> Table:
    """For cells that come from no file's rows. Nulls become empty cells."""
    titles = None if heading is None else tuple(heading)
    return Table(source, rows_of_columns(columns, lines), titles, unit=unit)


def title_key(title: str) -> str:
    return "".join(filter(str.isalnum, title)).casefold()


def _below_titles(table: Table, heading: bool | None) -> Table:
    rows = table.rows
    # Enough rows to get past any block of comments, but few if they are wide.
    top = rows.between(0, 5 + int(np.searchsorted(np.cumsum(rows.widths[:500]), 20_000)))
    count, titles = find_start(top.lists(), top.lines.tolist(), heading)
    return replace(
        table,
        rows=rows.between(count + (titles is not None)),
        heading=None if titles is None else tuple(titles),
        skipped=account("title or comment above the table", np.arange(count), table.describe),
    )


def _without_asides(table: Table) -> Table:
    """Leaves out comments, a row of totals, and the headings of files joined end to end."""
    first = table.column(0)
    asides = to_numpy(pc.starts_with(first, "#"))
    if table.separator != " " and asides.any():
        # Names may start with # too.
        asides = to_numpy(pc.match_substring_regex(first, r"^#(\s|#|$)"))
    if len(table) > 1:
        asides[-1] |= str(first[-1]).lower() in ("total", "totals", "total:", "```")
    if table.heading and len(table.heading) > 1:
        repeats = to_numpy(pc.is_in(first, pa.array([table.heading[0], "#" + table.heading[0]])))
        if repeats.any():
            asides |= repeats & to_numpy(pc.equal(table.column(1), table.heading[1]))
    if not asides.any():
        return table
    skipped = table.skipped + table.dropped("comment, total or repeated heading", asides)
    return replace(table, rows=table.rows.where(~asides), skipped=skipped)
