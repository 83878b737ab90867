"""The results of a table's tests: for each comparison, its ratio and its p-values."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from moduscape.core.arrays import Array
from moduscape.data.columns.contents import marks_in, numbers_in, text_columns
from moduscape.data.parsing.tables import Table, once_a_table
from moduscape.data.parsing.titles import (
    EFFECT,
    PREY_SCORES,
    TEST_STATISTIC,
    Idea,
    subject_beside,
    subject_key,
)

_NO_RESULT = Idea.COUNT | Idea.SPREAD | Idea.ROW | Idea.ID
_MAX_STATISTICS = 1000
_FAMILY_WISE = re.compile("bonf|holm|fwer|sidak", re.IGNORECASE)


@dataclass(frozen=True)
class Statistic:
    """scale: a ratio is plain or a logarithm; a p-value may also be -log, or a percentage."""

    column: int
    scale: Literal["plain", "log", "-log", "percent"] = "plain"


@dataclass(frozen=True)
class Comparison:
    """name: as the titles have it, or "" where they name none.

    significant: a column of the tool's own verdicts.
    score: a prey's, which is higher the surer it is.
    statistic: a t or a z, which has the sign of the change.
    """

    name: str
    ratio: Statistic | None = None
    p: Statistic | None = None
    adjusted_p: Statistic | None = None
    significant: Statistic | None = None
    score: Statistic | None = None
    statistic: Statistic | None = None

    @property
    def roles(self) -> dict[str, Statistic]:
        """Those that it has, by field."""
        return {role: value for role, value in vars(self).items() if isinstance(value, Statistic)}

    @property
    def columns(self) -> list[int]:
        return [statistic.column for statistic in self.roles.values()]


@once_a_table
def comparisons(table: Table) -> list[Comparison]:
    """In the table's order. Titles that differ only in the statistic's words belong together."""
    found: dict[tuple[str, int], Comparison] = {}
    # Under a row of group names, the same titles recur for each comparison.
    repeats: Counter[str] = Counter()
    columns = table.titled(Idea.P | Idea.RATIO | Idea.SIGNIFICANT | PREY_SCORES)[:_MAX_STATISTICS]
    for column in sorted(columns, key=lambda i: _is_second_choice(table, i)):
        if (role := _role(table, column)) is None:
            continue
        (field, statistic), name = role, table.titles[column].subject
        assert table.heading
        repeats[written := table.heading[column]] += 1
        comparison = found.get(key := (subject_key(name), repeats[written]), Comparison(name))
        if getattr(comparison, field) is None:
            found[key] = replace(comparison, **{field: statistic})  # type: ignore[arg-type]
    ordered = sorted(found.values(), key=lambda each: min(each.columns))
    return _with_stand_ins(table, ordered)


def ratio_in(table: Table, column: int) -> Statistic:
    is_log = table.titles[column].has(Idea.LOG) or (numbers_in(table, column) < 0).any()
    return Statistic(column, "log" if is_log else "plain")


def p_in(table: Table, column: int) -> Statistic | None:
    """None if the numbers cannot be p-values."""
    numbers = numbers_in(table, column)
    low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    # In log2FC_padj the logarithm is the ratio's.
    if table.titles[column].has(Idea.LOG, but=Idea.RATIO):
        return Statistic(column, "-log" if low >= 0 else "log") if low >= 0 or high <= 0 else None
    if low >= 0 and high <= 100 and _is_percentage(table, column):
        return Statistic(column, "percent")
    return Statistic(column) if 0 <= low <= high <= 1 else None


def comparison_column(table: Table) -> int | None:
    """In a long table, the column that says which comparison each row belongs to."""
    texts = text_columns(table)
    titled = table.titled(Idea.COMPARISON | Idea.CLASS | Idea.CLUSTER)
    plain = (i for i in titled if not table.titles[i].rest)
    kinds = (i for i in plain if i in texts or table.titles[i].is_only(Idea.CLUSTER))
    return next((i for i in kinds if 1 < len(set(table.texts(i))) <= len(table) / 2), None)


def changes(table: Table, ratio: Statistic) -> Array:
    """For each row: 1 if up, -1 if down, and 0 or NaN if neither."""
    signs: Array = np.sign(numbers_in(table, ratio.column) - (ratio.scale == "plain"))
    return signs


def _role(table: Table, column: int) -> tuple[str, Statistic] | None:
    title = table.titles[column]
    if title.has(Idea.SIGNIFICANT) and marks_in(table, column) is not None:
        return "significant", Statistic(column)
    numbers = numbers_in(table, column)
    if np.isnan(numbers).all():
        return None
    if title.has(PREY_SCORES, but=Idea.P | Idea.RATIO):
        return "score", Statistic(column)
    if title.has(_NO_RESULT, but=Idea.P) and not _has_p(table, title.subject):
        return None
    if (
        title.has(Idea.P)
        and not _is_of_identification(table, column)
        and (p := p_in(table, column))
    ):
        return "adjusted_p" if title.has(Idea.ADJUSTED) else "p", p
    return ("ratio", ratio_in(table, column)) if title.has(Idea.RATIO, but=Idea.ADJUSTED) else None


def _has_p(table: Table, subject: str) -> bool:
    """So E in logFC_E is a comparison's name, and no error."""
    return any(table.titles[column].subject == subject for column in table.titled(Idea.P))


def _is_second_choice(table: Table, column: int) -> bool:
    """A stricter adjustment beside a false discovery rate, and averages beside SAINT's score."""
    title, name = table.titles[column], table.names[column]
    if title.has(PREY_SCORES):
        return not title.has(Idea.SAINT) or "score" not in name.lower()
    return bool(_FAMILY_WISE.search(name))


def _with_stand_ins(table: Table, found: list[Comparison]) -> list[Comparison]:
    """A model's coefficient stands in for a missing ratio, and a t or a z for either."""
    if found and all(each.ratio and each.p for each in found):
        return found

    def by_subject(words: str) -> dict[str, Statistic]:
        titles = enumerate((table.heading or ())[:_MAX_STATISTICS])
        subjects = {i: s for i, title in titles if (s := subject_beside(title, words)) is not None}
        signed = (i for i in subjects if table.is_numeric(i) and (numbers_in(table, i) < 0).any())
        return {subject_key(subjects[i]): Statistic(i, "log") for i in signed}

    effects, statistics = by_subject(EFFECT), by_subject(TEST_STATISTIC)
    return [
        replace(
            each,
            ratio=each.ratio or effects.get(subject_key(each.name)),
            statistic=statistics.get(subject_key(each.name)),
        )
        for each in found
    ]


def _is_percentage(table: Table, column: int) -> bool:
    """Cells with their own sign are read as fractions already."""
    is_titled = re.search(r"[(\[]%[)\]]", table.names[column])
    return bool(is_titled) and not any("%" in cell for cell in table.spread[column])


def _is_of_identification(table: Table, column: int) -> bool:
    """A search engine's q-value says that the protein is there, and not that it is a hit."""
    title = table.titles[column]
    if not any(words.startswith("q") for words, _ in title.phrases):
        return False
    # Exp. q-value is the search engine's, and exp2 q-value one experiment's.
    if title.has(Idea.IDENTIFICATION | Idea.PROTEIN | Idea.PEPTIDES):
        return not any(word.isdecimal() or word == "vs" for word in title.rest)
    if title.subject or title.has(Idea.TEST):
        return False
    own = [i for i in table.titled(Idea.P | Idea.RATIO) if not table.titles[i].subject]
    own = [i for i in own if not table.titles[i].has(Idea.ADJUSTED)]
    if tests := [i for i in own if table.titles[i].has(Idea.P)]:
        # An adjustment does not turn a large p-value into a small one.
        p = numbers_in(table, tests[0])
        p = 10 ** -abs(p) if table.titles[tests[0]].has(Idea.LOG) else p
        return bool(np.mean((p > 0.1) & (numbers_in(table, column) <= 0.01)) > 0.1)
    others = {*table.titled(Idea.PEPTIDES | Idea.IDENTIFICATION | Idea.ADJUSTED)} - {column}
    return bool(others) and not own
