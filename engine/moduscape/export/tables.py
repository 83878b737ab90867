"""One table as a file."""

import codecs

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from moduscape.core.errors import InputError

TEXT_EXTENSIONS = (".tsv", ".txt", ".csv")
TABLE_EXTENSIONS = (*TEXT_EXTENSIONS, ".xlsx")

# Spreadsheets take the full-width signs for the plain ones.
_FORMULA_START = r"^([\t\r\n]|\s*[-=+@－＝＋＠])"
_TEXT = pa.large_string()


def table_bytes(table: pd.DataFrame, extension: str) -> bytes:
    """TSV keeps text exactly. CSV is for spreadsheets, so a would-be formula gets an apostrophe."""
    if extension not in TABLE_EXTENSIONS:
        known = ", ".join(TABLE_EXTENSIONS)
        raise InputError(f"A table cannot be saved as {extension}; use {known}.")
    if extension == ".xlsx":
        from moduscape.export.sheets import sheets_bytes

        return sheets_bytes({"Table": table})
    if extension != ".csv":
        return _delimited(table, "\t")
    content = _delimited(table, ",")
    # Without the mark, Excel reads UTF-8 in the computer's own code page.
    return content if content.isascii() else codecs.BOM_UTF8 + content


def _delimited(table: pd.DataFrame, separator: str) -> bytes:
    """Arrow formats numbers several times faster than pandas, but its writer quotes all text."""
    heading = separator.join(_cells(pd.Series(table.columns, dtype=object), separator).to_pylist())
    columns = [_cells(column, separator) for _, column in table.items()]
    rows = pc.binary_join_element_wise(
        *columns, pa.scalar(separator, _TEXT), null_handling="replace"
    )
    return "\n".join([heading, *rows.to_pylist(), ""]).encode()


def _cells(column: pd.Series, separator: str) -> pa.Array:
    if pd.api.types.is_numeric_dtype(column):
        return pa.array(column, from_pandas=True).cast(_TEXT)
    text = pa.array(column.astype("string"), _TEXT)
    if separator == ",":
        text = pc.replace_substring_regex(text, _FORMULA_START, r"'\1", max_replacements=1)
    # Without them, a row that starts with # would be read back as a comment.
    needs_quotes = pc.match_substring_regex(text, f'^#|["\r\n{separator}]')
    if not pc.any(needs_quotes).as_py():
        return text
    quote, nothing = pa.scalar('"', _TEXT), pa.scalar("", _TEXT)
    doubled = pc.replace_substring(text, '"', '""')
    return pc.if_else(
        needs_quotes, pc.binary_join_element_wise(quote, doubled, quote, nothing), text
    )
