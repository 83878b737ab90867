"""What sort of cells a column has: numbers, marks, prose or lists."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moduscape.core.arrays import Array
from moduscape.data.messages import shorten
from moduscape.data.parsing.numbers import looks_like_number
from moduscape.data.parsing.rows import to_numpy
from moduscape.data.parsing.tables import Table, once_a_table
from moduscape.data.parsing.titles import Idea

_YES = re.compile(
    r"\+|true|wahr|vrai|verdadero|t|yes|y|x|1|\*+|sig(nificant)?|(up|down)(.?regulated)?", re.I
)
_NO = re.compile(
    r"-|false|falsch|faux|falso|f|no|n|0|n\.?s\.?|no[nt].?sig(nificant)?|unchanged|na|nan|", re.I
)
_BOUND = re.compile(
    r"(?:[<>≤≥]=?\s*)?([-+]?[0-9]*\.?[0-9]+(?:e[-+]?[0-9]+)?)\s*\**|([-+]?inf)(?:inity)?", re.I
)
# Digits and marks, but no letters.
_GARBLED = re.compile(r"[^\w#]*\d[\W\d]*")
_FRACTION = re.compile(r"[.,]\d*[1-9]")
_PROSE = re.compile(r"\b[a-z]{4,}\b|\b[A-Z][a-z]{5,}\b")
# A bar is no separator in sp|P04637|P53_HUMAN.
_LISTED = re.compile(r"(?:\b(?:sp|tr)\|[^|]+\||[^;,|/])+")


def number_columns(table: Table) -> list[int]:
    return [index for index in range(table.width) if table.is_numeric(index)]


@once_a_table
def text_columns(table: Table) -> list[int]:
    return [i for i in range(table.width) if is_filled(table, i) and not table.is_numeric(i)]


@once_a_table
def whole_number_columns(table: Table) -> list[int]:
    """Those that could hold numbered nodes, with perhaps a name among them."""

    def is_whole(cells: list[str]) -> bool:
        return all(cell.isdecimal() or not looks_like_number(cell) for cell in cells)

    return [i for i in number_columns(table) if is_whole(table.sample[i] + table.spread[i])]


def holds_fractions(table: Table, column: int) -> bool:
    """A float column of whole numbers, as pandas writes one with gaps, holds none."""
    return table.is_numeric(column) and any(map(_FRACTION.search, table.spread[column]))


def is_filled(table: Table, column: int) -> bool:
    return any(table.sample[column]) or any(table.spread[column])


def row_counter(table: Table) -> list[int]:
    """The first column if it only numbers the rows, as pandas and R do."""
    if not table.heading or table.width <= 2 or not table.is_numeric(0):
        return []
    is_counter = not table.heading[0] or table.titles[0].is_only(Idea.ID | Idea.ROW | Idea.NUMBER)
    return [0] if is_counter or (counts_rows(table, 0) and table.titles[0].has(Idea.ROW)) else []


def two_columns(table: Table) -> tuple[int, int] | None:
    """The only two that say anything, beside row numbers and columns of NA."""
    if table.width == 2:
        return 0, 1
    cells, counter = table.spread, row_counter(table)
    told = [i for i in range(table.width) if i not in counter and {*cells[i]} - {"", "NA"}]
    return (told[0], told[1]) if table.heading and len(told) == 2 else None


def counts_rows(table: Table, column: int) -> bool:
    cells = [cell.rstrip(".") for cell in table.sample[column]]
    return any(cells == [str(row + first) for row in range(len(cells))] for first in (0, 1))


@once_a_table
def holds_prose(table: Table, column: int) -> bool:
    """Descriptions, and not names."""
    cells = list(filter(None, table.spread[column]))
    return 2 * sum(" " in cell and bool(_PROSE.search(cell)) for cell in cells) > len(cells)


@once_a_table
def holds_lists(table: Table, column: int) -> bool:
    cells = list(filter(None, table.spread[column]))
    several = sum(len(listed_names(cell)) > 1 for cell in cells)
    return 2 * several > len(cells) and not holds_prose(table, column)


def listed_names(cell: str) -> list[str]:
    """The names in one cell, also as Python and R print a list."""
    if cell[-1:] in "])}" and (inner := re.fullmatch(r"(?:c?\(|\[|\{)(.*['\"].*|.*, .*).", cell)):
        cell = re.sub(r"(^|[ ,])['\"]|['\"](?=,|$)", r"\1", inner[1])
    parts = [part.strip() for part in _LISTED.findall(cell)]
    # A slash may be part of a name, as in H4/A.
    if "/" in cell and re.search("[;,| ]", cell) and "///" not in cell:
        parts = [part.strip() for part in re.split("[;,|]", cell)]
    return parts if len(parts) > 1 else "".join(parts).split()


def marks_in(table: Table, column: int) -> Array | None:
    """For a column of yes and no, however written: the rows with yes."""
    cells = table.column(column)
    distinct = pc.unique(cells).to_pylist()
    if not all(_YES.fullmatch(cell) or _NO.fullmatch(cell) for cell in distinct):
        return None
    return to_numpy(pc.is_in(cells, pa.array(filter(_YES.fullmatch, distinct), pa.string())))


@once_a_table
def refuse_garbled_numbers(table: Table, column: int) -> None:
    """Such as (1.5) for -1.5. As gaps, they would take out every protein that fell."""
    gaps = np.flatnonzero(np.isnan(numbers_in(table, column)))
    cells = table.column(column).take(gaps)
    if cell := next(filter(_GARBLED.fullmatch, pc.unique(cells).to_pylist()), None):
        problem = (
            f"{shorten(cell)} under {table.names[column]} is not a number; write it like -1.5."
        )
        raise table.error(gaps[pc.index(cells, cell).as_py()], problem)


@once_a_table
def numbers_in(table: Table, column: int) -> Array:
    """Results tables also write Inf, <0.001 or 0.001** (read as 0.001), and marks (1 or 0)."""
    table.column(column)  # Kept, for the gaps.
    numbers = table.numbers(column, strict=False).copy()
    if not len(gaps := np.flatnonzero(np.isnan(numbers))):
        return numbers
    if len(gaps) == len(table) and (marks := marks_in(table, column)) is not None and marks.any():
        return marks.astype(float)
    cells = pc.dictionary_encode(table.column(column).take(gaps).combine_chunks())
    bounds = (_BOUND.fullmatch(cell.replace(",", ".")) for cell in cells.dictionary.to_pylist())
    values = np.array([float(bound[1] or bound[2]) if bound else np.nan for bound in bounds])
    numbers[gaps] = values[to_numpy(cells.indices)]
    return numbers
