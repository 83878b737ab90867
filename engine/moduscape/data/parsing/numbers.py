"""Numbers as people write them: 0.85, 0,85, 1 234,5, −3, 85%."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moduscape.core.arrays import Array
from moduscape.data.options import DecimalMark
from moduscape.data.parsing.gaps import is_no_name, only_names
from moduscape.data.parsing.rows import Cells, matches, to_numpy

# Beside what stands for no name either. Filtered is Spectronaut's word.
_MISSING = {"", "na", "nan", "nd", "n.d.", "filtered"}
_SPACING = "[ '’\xa0\u202f\u2009]"
_NUMBER_LIKE = re.compile(rf"[-+−–]?[.,]?\d([\d.,]|{_SPACING}\d{{3}})*([eE][-+−]?\d+)?\s?%?")
_PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}([{0}]\d{{3}})+([{1}]\d*)?$"
_COMMA_GROUPS = _GROUPED.format(",", ".")
_POINT_GROUPS = _GROUPED.format(".", ",")
# A comma that cannot mark thousands.
_DECIMAL_COMMA = r"^[-+]?(0,\d+|\d+,(\d\d?|\d{4,}))$"
_GAPS = pa.array(["", "NA"])
_TOP_CELLS = 100


class AmbiguousNumber(Exception):
    """The cell at `position`, such as 1,234, could hold thousands or decimals."""

    def __init__(self, position: int) -> None:
        self.position = position


def looks_like_number(cell: str) -> bool:
    return _NUMBER_LIKE.fullmatch(cell) is not None


def looks_missing(cell: str) -> bool:
    """Only among numbers: as a name, `nan` is a fly gene."""
    return cell.lower() in _MISSING or is_no_name(cell)


def are_missing(cells: Cells) -> Array:
    return to_numpy(pc.is_in(pc.utf8_lower(only_names(cells)), pa.array(list(_MISSING))))


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether these are a column of numbers, allowing for gaps and slips."""
    others = list(itertools.filterfalse(_NUMBER_LIKE.fullmatch, cells))
    numbers = len(cells) - len(others)
    return numbers > 0 and numbers >= len(others) - sum(map(looks_missing, others))


def parse_numbers(cells: Cells, decimal: DecimalMark | None = None) -> Array:
    """NaN wherever there is no finite number. The cells together settle what a comma means."""
    for tidied in _quick_ways(cells, decimal):
        with contextlib.suppress(pa.ArrowInvalid):
            return _finite(pc.cast(tidied, pa.float64()))
    return _parse_written(cells, decimal)


def _quick_ways(cells: Cells, decimal: DecimalMark | None) -> Iterator[Cells]:
    """The cells as Arrow may be able to read them: as they are, or without their gaps."""
    top = cells[:_TOP_CELLS]
    has_gaps = pc.any(pc.is_in(top, _GAPS)).as_py()
    is_comma = decimal == "comma" or (decimal is None and matches(top, _DECIMAL_COMMA).any())
    if not (has_gaps or is_comma):
        yield cells
    filled = pc.if_else(pc.is_in(cells, _GAPS), None, cells)
    if not is_comma:
        yield filled
    elif not pc.any(pc.match_substring(cells, ".")).as_py():
        yield pc.replace_substring(filled, ",", ".")


def _parse_written(cells: Cells, decimal: DecimalMark | None) -> Array:
    cells = pc.replace_substring_regex(cells, "[−–]", "-")
    cells = pc.replace_substring_regex(cells, _SPACING + r"(\d{3}|%)", r"\1")
    percent = to_numpy(pc.ends_with(cells, "%"))
    cells = pc.utf8_rtrim(cells, "%")
    if (decimal or _decimal_mark(cells)) == "comma":
        cells = pc.replace_substring(_ungroup(cells, _POINT_GROUPS, "."), ",", ".")
    else:
        cells = _ungroup(cells, _COMMA_GROUPS, ",")
    plain = pc.if_else(pc.match_substring_regex(cells, _PLAIN), cells, None)
    return _finite(pc.cast(plain, pa.float64())) / np.where(percent, 100, 1)


def _decimal_mark(cells: Cells) -> DecimalMark:
    commas = matches(cells, r"^[-+]?[\d.]*,\d[-+\d.,eE]*$")
    if not commas.any():
        return "point"
    if (commas & ~matches(cells, _COMMA_GROUPS)).any():
        return "comma"
    if matches(cells, r"\d\.\d|\d,\d+,").any():
        return "point"
    raise AmbiguousNumber(int(commas.argmax()))


def _ungroup(cells: Cells, pattern: str, mark: str) -> Cells:
    grouped = pc.match_substring_regex(cells, pattern)
    return pc.if_else(grouped, pc.replace_substring(cells, mark, ""), cells)


def _finite(values: pa.Array | pa.ChunkedArray) -> Array:
    numbers = to_numpy(values)
    is_infinite = np.isinf(numbers)
    return np.where(is_infinite, np.nan, numbers) if is_infinite.any() else numbers
