"""A table of text cells, which every format is brought to."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, Concatenate

import numpy as np

from moduscape.core import limits
from moduscape.core.arrays import Array
from moduscape.core.dataset import Dropped
from moduscape.core.errors import InputError
from moduscape.data.messages import listed, shorten
from moduscape.data.options import DecimalMark
from moduscape.data.parsing.gaps import only_names
from moduscape.data.parsing.numbers import (
    AmbiguousNumber,
    are_missing,
    looks_missing,
    mostly_numbers,
    parse_numbers,
)
from moduscape.data.parsing.rows import Cells, Rows, in_threads, rows_of_columns, to_numpy
from moduscape.data.parsing.sieve import Sieve, account
from moduscape.data.parsing.titles import NO_IDEA, Idea, Title, read_title, title_key
from moduscape.data.progress import report

if TYPE_CHECKING:
    import pandas as pd


_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 20_000
_PART_ROWS = 1_000_000


@dataclass(frozen=True, eq=False)
class Table:
    """Cells are trimmed text, "" where empty. Columns and rows count from 0.

    heading: the titles as written, without a leading #, or None.
    above: the row above the heading, which may name groups of columns.
    skipped: the titles, comments and the like, which are not among the rows.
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
    above: tuple[str, ...] = ()
    _columns: dict[int, Cells] = field(default_factory=dict, init=False, repr=False)
    _findings: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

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
    def titles(self) -> list[Title]:
        """What each column's title means; nothing where there is none."""
        titles = self.heading or ()
        return [read_title(titles[i] if i < len(titles) else "") for i in range(self.width)]

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first cells of each column, to guess from."""
        return self._by_column(self.rows.between(0, self._sample_size).lists())

    @cached_property
    def spread(self) -> list[list[str]]:
        """Cells from all over each column, since the top of a sorted table may not be typical."""
        if len(self) <= self._sample_size:
            return self.sample
        rows = np.linspace(0, len(self) - 1, self._sample_size // 2, dtype=int)
        return self._by_column(self.rows.at(rows).lists())

    def titled(self, ideas: Idea, but: Idea = NO_IDEA) -> list[int]:
        """The columns whose titles hold any of the first ideas, and none of the second."""
        return [index for index, title in self._meaningful if title.has(ideas, but)]

    def find(self, *titles: str) -> int | None:
        """For formats that fix their titles: the first that is there, in any case and marks."""
        return next((self._keys[k] for k in map(title_key, titles) if k in self._keys), None)

    def choose(self, wanted: str) -> int:
        """The column that a user means by a title, or by a number from 1."""
        if wanted in self.names:
            return self.names.index(wanted)
        if wanted.isdecimal() and 1 <= float(wanted) <= self.width:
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

    def untrimmed(self, index: int) -> Cells:
        """Quicker than `column`, for those who only need to trim the distinct cells."""
        return self.rows.untrimmed(index)

    def texts(self, index: int) -> list[str]:
        return list(to_numpy(self.column(index)).tolist())

    def proteins(self, index: int) -> Cells:
        """A column of names, empty where a dash, a spreadsheet's error or the like stands."""
        return only_names(self.column(index))

    def is_numeric(self, index: int) -> bool:
        return self._numeric[index]

    def numbers(self, index: int, *, strict: bool = True) -> Array:
        """NaN for an empty cell, NA and the like. Other text is an error, or NaN if not strict."""
        rows = np.arange(len(self), dtype=np.int32)
        columns = np.broadcast_to(index, rows.shape)
        cells = self._columns[index] if index in self._columns else self.rows.column(index)
        return self._parse(cells, rows, columns, strict)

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

    def in_parts[T](self, work: Callable[[Table], T], doing: str) -> list[T]:
        """The work's result for each stretch of rows, so that no long column is held whole."""
        if len(self) <= _PART_ROWS:
            return [work(self)]
        starts = range(0, len(self), _PART_ROWS)
        parts = (replace(self, rows=self.rows.between(at, at + _PART_ROWS)) for at in starts)
        results: list[T] = []
        for result in in_threads(work, parts):
            results.append(result)
            report(doing, len(results) / len(starts))
        return results

    def frame(self, count: int | None = None) -> pd.DataFrame:
        """The first rows, or all, as text and indexed by line."""
        import pandas as pd

        rows = self.rows.between(0, count)
        padded = [row + [""] * (self.width - len(row)) for row in rows.lists()]
        return pd.DataFrame(
            padded, pd.Index(rows.lines, name=self.unit), list(self.names), dtype=str
        )

    def sieve(self) -> Sieve:
        return Sieve(self.source, len(self), self.describe)

    def dropped(self, reason: str, which: Array) -> tuple[Dropped, ...]:
        return account(reason, which, self.describe)

    def describe(self, row: int) -> str:
        """A row as the user would find it."""
        [cells] = self.rows.between(row, row + 1).lists()
        return f"{self.unit} {self.lines[row]}: {shorten(' '.join(cells))}"

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.source}, {self.unit} {self.lines[row]}: {problem}")

    def with_columns(self, columns: Sequence[Cells], heading: Sequence[str], rows: Array) -> Table:
        """The same file, rearranged. `rows` says which row each new one came from."""
        new = rows_of_columns(columns, self.lines[rows])
        return replace(self, rows=new, heading=tuple(heading))

    @property
    def _sample_size(self) -> int:
        return min(_SAMPLE_ROWS, 10 + _SAMPLE_CELLS // self.width)

    def _by_column(self, rows: list[list[str]]) -> list[list[str]]:
        return [[row[i] if i < len(row) else "" for row in rows] for i in range(self.width)]

    @cached_property
    def _numeric(self) -> list[bool]:
        def judge(index: int, cells: list[str]) -> bool:
            if index >= len(self.heading or ()) or not all(map(looks_missing, cells)):
                return mostly_numbers(cells)
            # The numbers may start further down.
            column = self.rows.column(index)
            return mostly_numbers(column.filter(~are_missing(column))[:_SAMPLE_ROWS].to_pylist())

        return [judge(index, cells) for index, cells in enumerate(self.spread)]

    @cached_property
    def _meaningful(self) -> list[tuple[int, Title]]:
        return [(index, title) for index, title in enumerate(self.titles) if title.phrases]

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
        if strict and len(gaps) and len(wrong := gaps[~are_missing(cells.take(gaps))]):
            cell, title = shorten(str(cells[wrong[0]])), self.names[columns[wrong[0]]]
            raise self.error(rows[wrong[0]], f"{cell} under {title} is not a number.")
        return numbers


def once_a_table[**P, T](
    find: Callable[Concatenate[Table, P], T],
) -> Callable[Concatenate[Table, P], T]:
    """Keeps each answer as long as its table. Callers must not change it."""

    @wraps(find)
    def remembered(table: Table, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        if (key := (find, arguments, *keywords.items())) not in table._findings:
            table._findings[key] = find(table, *arguments, **keywords)
        found: T = table._findings[key]
        return found

    return remembered


def table_of_columns(
    source: str, columns: Sequence[Cells], heading: Sequence[str] | None, lines: Array, unit: str
) -> Table:
    """For cells that come from no file's rows. Nulls become empty cells."""
    titles = None if heading is None else tuple(heading)
    return Table(source, rows_of_columns(columns, lines), titles, unit=unit)
