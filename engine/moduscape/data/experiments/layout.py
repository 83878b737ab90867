"""Any arrangement of an experiment's results, as one list of comparisons. No cut-off applies."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa

from moduscape.core import limits
from moduscape.core.arrays import Array
from moduscape.core.dataset import Dropped
from moduscape.data.columns.contents import numbers_in, refuse_garbled_numbers
from moduscape.data.columns.names import bait_column, flagged_rows, name_column
from moduscape.data.experiments.contrasts import Contrast, contrasts_in
from moduscape.data.experiments.filtering import holds
from moduscape.data.experiments.grouping import (
    candidates,
    grouping_columns,
    groups_in,
    titled_column,
)
from moduscape.data.experiments.matrices import matrix_in, raw_values
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.experiments.parts import Part
from moduscape.data.experiments.sources import Opened, stem_of
from moduscape.data.parsing.rows import to_numpy
from moduscape.data.parsing.sieve import Sieve
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import PREY_SCORES, Idea
from moduscape.data.proteins.hit_columns import guess_name_column, names_and_spares
from moduscape.data.proteins.hit_notes import LISTS
from moduscape.data.proteins.lists import MAX_NAMES, ProteinList

MAX_COMPARISONS = 2_000
MAX_ROWS = 5_000_000


@dataclass(frozen=True, eq=False)
class Sheet:
    """One table, and its comparisons. `names` and `by` are columns.

    raw: the columns of samples' values, if the table has nothing else.
    """

    table: Table
    names: int
    by: list[int]
    raw: list[int]
    parts: list[Part]
    dropped: tuple[Dropped, ...]


@dataclass(frozen=True, eq=False)
class Layout:
    """names, spares: each name once, with another for the same protein or ""."""

    sheets: list[Sheet]
    names: tuple[str, ...]
    spares: tuple[str, ...]
    listed: ProteinList | None

    @property
    def parts(self) -> list[Part]:
        return [part for sheet in self.sheets for part in sheet.parts]


@dataclass
class _Names:
    """Each distinct name once, with the spare of its first row."""

    names: pa.Array = field(default_factory=lambda: pa.array([], pa.string()))
    spares: list[str] = field(default_factory=list)

    def of_rows(self, names: list[str], spares: list[str], kept: Array) -> Array:
        """Each row's place among them, or -1 if it is not kept."""
        known, rows = len(self.names), np.flatnonzero(kept)
        coded = pa.concat_arrays(
            [self.names, pa.array(names, pa.string()).take(rows)]
        ).dictionary_encode()
        self.names, places = coded.dictionary, to_numpy(coded.indices)[known:]
        limits.check_limit(len(self.names), MAX_NAMES, "names")
        new = np.flatnonzero(places >= known)
        firsts = rows[new[np.unique(places[new], return_index=True)[1]]]
        self.spares += [spares[row] for row in firsts.tolist()]
        proteins = np.full(len(names), -1)
        proteins[rows] = places
        return proteins


def lay_out(opened: Opened, options: ExperimentOptions) -> Layout:
    limits.check_limit(sum(map(len, opened.tables.values())), MAX_ROWS, "rows")
    names = _Names()
    sheets = {
        title: _sheet(title, table, opened.listed, _for_table(options, table, opened), names)
        for title, table in opened.tables.items()
    }
    whole = [title for title, sheet in sheets.items() if holds(sheet.parts) == "measured"]
    if whole and len(whole) < len(sheets):
        # Such as a sheet that repeats the significant rows.
        kept = {title if len(whole) > 1 else "": opened.tables[title] for title in whole}
        return lay_out(Opened(kept), options)
    distinct = tuple(names.names.to_pylist())
    layout = Layout(list(sheets.values()), distinct, tuple(names.spares), opened.listed)
    limits.check_limit(len(layout.parts), MAX_COMPARISONS, "comparisons")
    return layout


def _for_table(options: ExperimentOptions, table: Table, opened: Opened) -> ExperimentOptions:
    """Where the user names columns that only other sheets have, this one's are guessed."""
    foreign = {title for each in opened.tables.values() for title in each.names} - {*table.names}
    named = {"names": options.names and (options.names,), "by": options.by}
    named |= {"ratios": options.ratios, "p": options.p}
    guessed: dict[str, Any] = {
        name: None for name, titles in named.items() if foreign & {*(titles or ())}
    }
    return replace(options, **guessed)


def _sheet(
    title: str, table: Table, listed: ProteinList | None, options: ExperimentOptions, known: _Names
) -> Sheet:
    by = None if options.by is None else [table.choose(column) for column in options.by]
    column = 0 if listed else _name_column(table, options, by)
    if listed:
        names, spares = list(listed.names), list(listed.spares or [""] * len(listed))
    else:
        names, spares = names_and_spares(table, column)
    sieve = Sieve(table.source, len(table), lambda row: f"line {table.lines[row]}: {names[row]}")
    for reason, which in ({} if options.keep_flagged else flagged_rows(table)).items():
        sieve.drop(reason, which)
    sieve.drop("the name is missing", np.array(names, object) == "")

    is_bait = _is_of_baits(table, column)
    contrasts = contrasts_in(table, options, only_one=bait_column(table) is not None)
    matrix, raw = [], []
    if not contrasts and not by and titled_column(table) is None:
        matrix = contrasts = matrix_in(table, {column}) if options.ratios is None else []
        is_bait |= bool(matrix) and not (matrix[0].ratio or matrix[0].significant)
        raw = [] if matrix or listed else raw_values(table, {column})
    for used in (used for each in contrasts for used in each.columns):
        refuse_garbled_numbers(table, used)
    whole = Part("", table, np.flatnonzero(sieve.kept), scale=options.scale, is_bait=is_bait)
    if by is None:
        parts = [replace(whole, columns=each) for each in contrasts]
        is_whole = bool(matrix) or (bool(parts) and not is_bait and holds(parts) == "measured")
        by = grouping_columns(table, column, bool(contrasts), is_whole)
    groups = groups_in(table, by)
    if by and "" in groups and len(groups) > 1:
        is_loose = np.isin(np.arange(len(table)), groups.pop(""))
        sieve.drop(f"nothing under {table.names[by[0]]}", is_loose)
    sieve.require_rows("proteins")
    limits.check_limit(len(groups) * len(contrasts or [0]), MAX_COMPARISONS, "comparisons")
    proteins = known.of_rows(names, spares, sieve.kept)

    parts = []
    for group, rows in groups.items():
        for contrast, cells in _with_rows(table, contrasts, rows[sieve.kept[rows]], bool(matrix)):
            own = contrast.name if len(contrasts) > 1 or not (title or group) else ""
            name = ": ".join(filter(None, (title, group, own))) or _default_name(table)
            parts.append(
                replace(whole, name=name, rows=cells, proteins=proteins[cells], columns=contrast)
            )
    return Sheet(table, column, by, raw, parts, table.skipped + sieve.dropped)


def _name_column(table: Table, options: ExperimentOptions, by: list[int] | None) -> int:
    if options.names is not None:
        return table.choose(options.names)
    groups = by[0] if by else titled_column(table)
    # Knock-outs are named by genes too, but are few.
    if groups is None and len(table) >= 50 and name_column(table) is not None:
        groups = next((i for i in candidates(table) if name_column(table, i) is not None), None)
    return guess_name_column(table, groups)


def _is_of_baits(table: Table, names: int) -> bool:
    if table.names[0] == LISTS:
        return False
    bayesian = [i for i in table.titled(Idea.ADJUSTED) if "bfdr" in table.names[i].lower()]
    has_scores = any(map(table.is_numeric, table.titled(PREY_SCORES) + bayesian))
    return has_scores or bait_column(table) is not None or table.titles[names].has(Idea.PREY)


def _with_rows(
    table: Table, contrasts: list[Contrast], rows: Array, is_matrix: bool
) -> list[tuple[Contrast, Array]]:
    """A matrix in which every prey has a bait is of hits, and its zeros are empty cells."""
    if is_matrix and (contrasts[0].score or contrasts[0].significant):
        is_filled = np.array([numbers_in(table, each.columns[0])[rows] > 0 for each in contrasts])
        is_counts = any((numbers_in(table, each.columns[0]) > 1).any() for each in contrasts)
        if is_filled.any(axis=0).all() or is_counts:
            return [(each, rows[cells]) for each, cells in zip(contrasts, is_filled, strict=True)]
    return [(each, rows) for each in contrasts or [Contrast("")]]


def _default_name(table: Table) -> str:
    return table.sheet if len(table.sheets) > 1 else stem_of(table.source)
