"""In a long table, the columns that say which bait or contrast each row belongs to."""

import math
import re

import numpy as np
import pyarrow.compute as pc

from moduscape.core.arrays import Array
from moduscape.data.columns.contents import number_columns, text_columns, whole_number_columns
from moduscape.data.columns.names import bait_column, kind_of_name
from moduscape.data.parsing.rows import to_numpy
from moduscape.data.parsing.tables import Table, once_a_table
from moduscape.data.parsing.titles import (
    CONDITION,
    FLAGS,
    PREY_SCORES,
    STATISTICS,
    Idea,
    read_title,
    subject_beside,
)

_GROUPS = (Idea.COMPARISON | Idea.SAMPLE | Idea.PURIFICATION) | (
    Idea.CLUSTER | Idea.CLASS | Idea.LIST
)
_NO_GROUPS = (
    (STATISTICS & ~Idea.TEST)
    | (FLAGS | PREY_SCORES | Idea.SCORE | Idea.INTENSITY | Idea.PEPTIDES | Idea.COUNT)
    | (Idea.PREY | Idea.ORGANISM | Idea.IDENTIFICATION)
)
# Of the rows, the share that may repeat a protein in one comparison, as isoforms do.
_REPEATS = 0.15
_MOST_COLUMNS = 3
_REPLICATE = re.compile(r"rep(licate)?s?(?![a-z])|run|^ip|experiment\W?id", re.IGNORECASE)


@once_a_table
def codes_in(table: Table, column: int) -> tuple[Array, list[str]]:
    """Each row's place among the column's distinct cells, and those in order of appearance."""
    encoded = pc.dictionary_encode(table.column(column).combine_chunks())
    return to_numpy(encoded.indices).astype(np.int64), encoded.dictionary.to_pylist()


def candidates(table: Table) -> list[int]:
    """The columns with few distinct cells, the likeliest first."""

    def has_few(column: int) -> bool:
        count, is_titled = len(codes_in(table, column)[1]), table.titles[column].has(_GROUPS)
        return 1 < count <= (len(table) / 2 if is_titled else 2 * math.sqrt(len(table)))

    titles, whole = table.titles, whole_number_columns(table)
    numbered = [i for i in whole if titles[i].has(_GROUPS) or not titles[i].phrases]
    numbered += [i for i in number_columns(table) if i not in whole and _is_condition(table, i)]
    columns = [i for i in (*text_columns(table), *numbered) if not titles[i].has(_NO_GROUPS)]
    ranked = sorted(
        columns, key=lambda i: (not titles[i].has(Idea.COMPARISON), not titles[i].has(_GROUPS))
    )
    return [column for column in ranked[:30] if has_few(column)]


def titled_column(table: Table) -> int | None:
    """The one that its title leaves no doubt about, even if all its cells are the same."""
    if (bait := bait_column(table)) is not None:
        return bait
    titled = table.titled(Idea.COMPARISON, but=STATISTICS & ~Idea.TEST)
    # MSstats names even a lone contrast.
    titled += [
        i
        for i in table.titled(Idea.CLASS)
        if table.titles[i].phrases[0][0] == "label" and len(codes_in(table, i)[1]) == 1
    ]
    return next((i for i in titled if i in text_columns(table)), None)


def grouping_columns(table: Table, names: int, has_results: bool, is_whole: bool) -> list[int]:
    """is_whole: it has all that was measured, so that only repeated proteins make a long table."""
    first = titled_column(table)
    columns = [] if first is None else [first]
    others = [column for column in candidates(table) if column not in (names, first)]
    if has_results and (telling := _telling_repeats_apart(table, names, columns, others)):
        is_replicate = any(_REPLICATE.search(table.names[column]) for column in telling)
        return columns if columns and is_replicate else telling
    if columns or is_whole:
        return columns
    # A cell type's markers, or a list's members, need not recur in another.
    is_pair = not has_results and table.width == 2
    titled = [i for i in others if is_pair or _names_groups(table, i)]
    titled += [i for i in others if has_results and i < names and _is_in_runs(table, i)]
    return [i for i in titled if not has_results or not _holds_directions(table, i)][:1]


def groups_in(table: Table, columns: list[int]) -> dict[str, Array]:
    """Each group's rows, in order of appearance. A row with no group has the name ""."""
    if not columns:
        return {"": np.arange(len(table))}
    keys = _keys(table, columns)
    if len(columns) == 1 and _is_written_once(table, columns[0]):
        is_named = _is_filled(table, columns[0])
        keys = keys[np.maximum.accumulate(np.where(is_named, np.arange(len(keys)), 0))]
    order = np.argsort(keys, kind="stable")
    groups = sorted(np.split(order, np.flatnonzero(np.diff(keys[order])) + 1), key=lambda g: g[0])
    coded = [codes_in(table, column) for column in columns]
    found: dict[str, Array] = {}
    for rows in groups:
        name = ": ".join(filter(None, (cells[codes[rows[0]]] for codes, cells in coded)))
        found[name] = np.union1d(found[name], rows) if name in found else rows
    return found


def _telling_repeats_apart(
    table: Table, names: int, chosen: list[int], others: list[int]
) -> list[int]:
    """The fewest columns with which each protein stands once in a group, if it did not before."""
    is_named = _is_filled(table, names)

    def repeats(columns: list[int]) -> float:
        keys = np.sort(_keys(table, [names, *columns])[is_named])
        return float(np.sum(keys[1:] == keys[:-1]) / max(len(keys), 1))

    columns, left = list(chosen), repeats(chosen)
    while left > _REPEATS and others and len(columns) < _MOST_COLUMNS:
        shares = {column: repeats([*columns, column]) for column in others}
        least = min(shares.values())
        best = next(column for column in others if shares[column] <= least + 0.02)
        if shares[best] > 0.95 * left:
            break
        columns, left = [*columns, best], shares[best]
    # Up and down also tell some of a protein's sites or isoforms apart.
    is_plain = any(_holds_directions(table, column) for column in columns)
    return columns if left <= _REPEATS and columns != chosen and not is_plain else []


def _is_filled(table: Table, column: int) -> Array:
    return to_numpy(pc.not_equal(table.column(column), ""))


def _keys(table: Table, columns: list[int]) -> Array:
    keys = np.zeros(len(table), np.int64)
    for column in columns:
        codes, cells = codes_in(table, column)
        if keys.max() > 2**31:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * len(cells) + codes
    return keys


def _names_groups(table: Table, column: int) -> bool:
    title = table.titles[column]
    if kind_of_name(title) or title.has(Idea.DESCRIPTION):
        return False
    return _is_condition(table, column) or title.is_only(_GROUPS | Idea.NAME | Idea.ID)


def _is_condition(table: Table, column: int) -> bool:
    return subject_beside(table.names[column], CONDITION) is not None


def _is_in_runs(table: Table, column: int) -> bool:
    codes, cells = codes_in(table, column)
    return bool(np.count_nonzero(np.diff(codes)) == len(cells) - 1)


def _holds_directions(table: Table, column: int) -> bool:
    """Such as up, down and unchanged."""
    cells = codes_in(table, column)[1]
    return len(cells) <= 4 and any(read_title(cell).is_only(Idea.LIST) for cell in cells)


def _is_written_once(table: Table, column: int) -> bool:
    """People write a bait beside its first prey, and leave the cells below it empty."""
    codes, cells = codes_in(table, column)
    counts = dict(zip(cells, np.bincount(codes).tolist(), strict=True))
    return bool(cells[0]) and counts.pop("", 0) > 0 and max(counts.values()) == 1
