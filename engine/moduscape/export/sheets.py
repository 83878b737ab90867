"""Tables as the sheets of an Excel workbook.

XlsxWriter makes all but the rows under the headings, which take it several times as long.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from typing import IO, Any

import pandas as pd
import xlsxwriter

from moduscape.core.limits import check_limit
from moduscape.export.cells import fitted, rows_xml

MOST_ROWS = 1_048_575
_MOST_COLUMNS = 16_384
_MOST_CELLS_IN_PLAIN_ZIP = 5_000_000
_SMALLEST_NUMBER = 1e-307
_PROBABILITIES = ("p", "q")
_PROBABILITY_FORMAT = '0.0E+00;;"<1E-307"'
_HEADING = {"bold": True, "font_color": "white", "bg_color": "#0B7A7C"}
_WIDEST, _WIDEST_PROSE = 48, 110


def sheets_bytes(tables: Mapping[str, pd.DataFrame], *, prose: str = "") -> bytes:
    """A table too long for one sheet goes on in the next. The sheet named `prose` wraps text."""
    outline, rows_of_file = io.BytesIO(), dict[str, pd.DataFrame]()
    with xlsxwriter.Workbook(outline, {"in_memory": True}) as workbook:
        for title, table in tables.items():
            check_limit(table.shape[1], _MOST_COLUMNS, "columns for an Excel sheet")
            for part, start in enumerate(range(0, max(len(table), 1), MOST_ROWS), 1):
                sheet = workbook.add_worksheet(title if part == 1 else f"{title} ({part})")
                rows = _without_underflow(table.iloc[start : start + MOST_ROWS])
                _outline(workbook, sheet, rows, title == prose)
                if not rows.empty:
                    rows_of_file[f"xl/worksheets/sheet{sheet.index + 1}.xml"] = rows

    file = io.BytesIO()
    with (
        zipfile.ZipFile(outline) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as target,
    ):
        for name in source.namelist():
            body = rows_of_file.get(name)
            is_huge = body is not None and body.size > _MOST_CELLS_IN_PLAIN_ZIP
            with target.open(name, "w", force_zip64=is_huge) as member:
                _copy_with_rows(source.read(name), body, member)
    return file.getvalue()


def _outline(workbook: Any, sheet: Any, table: pd.DataFrame, wrap: bool) -> None:
    """The headings, and a blank last row that fixes the sheet's size and each column's style."""
    heading = workbook.add_format(_HEADING)
    for place, (title, column) in enumerate(table.items()):
        look = {"num_format": _number_format(title, column)}
        style = workbook.add_format(look | ({"text_wrap": 1, "valign": "top"} if wrap else {}))
        sheet.set_column(place, place, _width(str(title), column, wrap), style)
        sheet.write_string(0, place, fitted(str(title)), heading)
        sheet.write_blank(max(len(table), 1), place, None, style)
    sheet.freeze_panes(1, 0)
    if not wrap:
        sheet.autofilter(0, 0, len(table), table.shape[1] - 1)


def _copy_with_rows(xml: bytes, rows: pd.DataFrame | None, target: IO[bytes]) -> None:
    if rows is None:
        target.write(xml)
        return
    start, stop = xml.rindex(b"<row "), xml.rindex(b"</sheetData>")
    columns = re.findall(r'<c r="([A-Z]+)\d+"([^>]*)/>', xml[start:stop].decode())
    target.write(xml[:start])
    target.writelines(rows_xml(rows, columns))
    target.write(xml[stop:])


def _without_underflow(table: pd.DataFrame) -> pd.DataFrame:
    table = table.copy()
    for place, (title, column) in enumerate(table.items()):
        if _holds_probabilities(title, column):
            table.isetitem(place, column.mask(column < _SMALLEST_NUMBER, 0.0))
    return table


def _holds_probabilities(title: object, column: pd.Series) -> bool:
    """A user's own column of that name may hold anything."""
    is_named = title in _PROBABILITIES and pd.api.types.is_float_dtype(column)
    return bool(is_named and column.dropna().between(0, 1).all())


def _number_format(title: object, column: pd.Series) -> str:
    if pd.api.types.is_string_dtype(column):
        # So that SEPT7 stays a gene when its cell is edited.
        return "@"
    if not pd.api.types.is_float_dtype(column):
        return "General"
    if _holds_probabilities(title, column):
        return _PROBABILITY_FORMAT
    sizes = column[column != 0].abs()
    return "0.000" if sizes.dropna().between(0.001, 1e6).all() else "General"


def _width(title: str, column: pd.Series, wrap: bool) -> float:
    longest = 8
    if not pd.api.types.is_numeric_dtype(column):
        longest = max((len(str(value)) for value in column.head(1000)), default=0)
    # The heading shares its cell with the filter's button.
    return min(max(len(title) + 4, longest + 2), _WIDEST_PROSE if wrap else _WIDEST)
