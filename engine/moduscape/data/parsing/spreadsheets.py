"""The sheets of an Excel or OpenDocument workbook, as rows of text."""

import io
from collections.abc import Iterator
from typing import Any

import python_calamine as calamine

from moduscape.core.errors import Cancelled, InputError, ModuscapeError
from moduscape.data.files import Upload
from moduscape.data.parsing.rows import Rows, cell_text, rows_of
from moduscape.data.parsing.sheet_sizes import checked_sizes
from moduscape.data.progress import report

_REPORTED_ROWS = 50_000


def sheet_rows(
    file: Upload, wanted: str | None, every: bool
) -> tuple[dict[str, Rows], tuple[str, ...]]:
    """The rows by sheet, and all sheets' names. Unless `every`, the longest one with columns."""
    try:
        sizes = list(checked_sizes(file))
        # Looking for merged cells takes over half as long again, and most files have none.
        has_merges = not file.content.startswith(b"PK") or any(size.has_merges for size in sizes)
        report("Opening the workbook")
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        names = tuple(book.sheet_names)
        candidates = _visible_sheets(book) if wanted is None else [_find(wanted, names, file.name)]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=has_merges) for name in candidates)
        longest_first = sorted(sheets, key=lambda sheet: (sheet.width <= 1, -sheet.height))
        chosen = longest_first if every else [longest_first[0]]
        found = {sheet.name: _rows_in(sheet, has_merges) for sheet in chosen}
    except ModuscapeError, Cancelled, KeyboardInterrupt, MemoryError:
        raise
    except BaseException:  # A Rust panic is no Exception.
        raise InputError(
            f"{file.name} cannot be read as a spreadsheet: it is damaged, "
            "has a password or is another kind of document."
        ) from None
    return {name: found[name] for name in names if name in found}, names


def _rows_in(sheet: calamine.CalamineSheet, has_merges: bool) -> Rows:
    top, left = sheet.start or (0, 0)
    report("Reading the sheet")
    values = sheet.to_python()
    for (first, column), (last, _) in (sheet.merged_cell_ranges or ()) if has_merges else ():
        _fill_down(values, first - top, last - top, column - left)
    return rows_of(enumerate(_texts(values), top + 1))


def _texts(values: list[list[Any]]) -> Iterator[list[str]]:
    for number, row in enumerate(values):
        if number % _REPORTED_ROWS == 0:
            report("Reading the rows", number / len(values))
        yield [value if isinstance(value, str) else cell_text(value) for value in row]


def _fill_down(values: list[list[Any]], first: int, last: int, column: int) -> None:
    """A cell merged over several rows, such as a bait beside its preys, belongs to each."""
    if 0 <= first < len(values) and 0 <= column < len(values[first]):
        for row in values[first : last + 1]:
            row[column] = values[first][column]


def _visible_sheets(book: calamine.CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        and sheet.visible == calamine.SheetVisibleEnum.Visible
    ]


def _find(wanted: str, names: tuple[str, ...], file_name: str) -> str:
    choices = {str(number): name for number, name in enumerate(names, 1)}
    choices |= {name.strip().casefold(): name for name in names}
    if (name := choices.get(wanted.strip().casefold())) is None:
        raise InputError(f"{file_name} has no sheet called {wanted}; it has {', '.join(names)}.")
    return name
