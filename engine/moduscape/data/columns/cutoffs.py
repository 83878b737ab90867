"""Which rows of a results table are hits."""

import math
from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.columns.contents import numbers_in
from moduscape.data.columns.names import bait_column, flagged_rows
from moduscape.data.columns.statistics import Comparison, Statistic, comparisons
from moduscape.data.messages import listed
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import STATISTICS, Idea, read_title
from moduscape.data.proteins.hit_options import Cutoff, HitOptions

LEVEL = 0.05
_OR = " or "
_SCORES = ((Idea.SAINT, 0.8), (Idea.MIST, 0.75))


def default_cutoffs(table: Table) -> tuple[Cutoff, ...]:
    """Of several comparisons, a row may be a hit in any, as of several baits."""
    if cutoff := customary_cutoff(table, comparisons(table)):
        return (cutoff,)
    peptides = table.find("Razor + unique peptides", "N: Razor + unique peptides")
    return () if peptides is None else (Cutoff(table.names[peptides], ">=", 2),)


def customary_cutoff(table: Table, found: list[Comparison]) -> Cutoff | None:
    """On the adjusted p-values of these comparisons, or else their scores, or their verdicts."""
    if adjusted := [each.adjusted_p for each in found if each.adjusted_p]:
        return _significance(table, adjusted)
    for idea, least in _SCORES:
        scores = [each.score.column for each in found if each.score]
        if scores := [column for column in scores if table.titles[column].has(idea)]:
            # Beside a score of the whole table, the others are its variants.
            plain = [column for column in scores if not table.titles[column].subject]
            return Cutoff(_any_of(table, plain or scores), ">=", least)
    verdicts = [each.significant.column for each in found if each.significant]
    return Cutoff(_any_of(table, verdicts), ">=", 1) if verdicts else None


def _significance(table: Table, tests: list[Statistic]) -> Cutoff:
    scale, log = tests[0].scale, round(math.log10(LEVEL), 3)
    titles = _any_of(table, [p.column for p in tests if p.scale == scale])
    limit = {"plain": LEVEL, "log": log, "-log": -log, "percent": 100 * LEVEL}[scale]
    return Cutoff(titles, ">=" if scale == "-log" else "<=", limit)


def with_titles(table: Table, cutoffs: tuple[Cutoff, ...]) -> tuple[Cutoff, ...]:
    """Each with its column's own title."""
    titles = (_any_of(table, columns_of(table, cutoff)) for cutoff in cutoffs)
    return tuple(replace(c, column=title) for c, title in zip(cutoffs, titles, strict=True))


def columns_of(table: Table, cutoff: Cutoff) -> list[int]:
    """Of several, as in "A or B <= 0.05", a row must pass in one."""
    return [_meant(table, title) for title in titles_in(table, cutoff)]


def titles_in(table: Table, cutoff: Cutoff) -> list[str]:
    titles = [cutoff.column] if cutoff.column in table.names else cutoff.column.split(_OR)
    return [title.strip() for title in titles]


def rows_left_out(table: Table, options: HitOptions) -> dict[str, Array]:
    """By reason. No cut-off is guessed here."""
    left_out = {}
    if options.bait is not None:
        left_out["another bait"] = _of_other_baits(table, options.bait)
    if not options.keep_flagged:
        left_out |= flagged_rows(table)
    for cutoff in options.cutoffs or ():
        numbers = np.array([numbers_in(table, column) for column in columns_of(table, cutoff)])
        if (gaps := np.isnan(numbers).all(axis=0)).all():
            raise InputError(f"{table.source} has no numbers under {cutoff.column}.")
        left_out[f"no number under {cutoff.column}"] = gaps
        left_out[f"fails {cutoff}"] = ~cutoff.passes(numbers).any(axis=0)
    return left_out


def baits_in(table: Table) -> tuple[str, ...]:
    column = bait_column(table)
    return () if column is None else tuple(dict.fromkeys(filter(None, table.texts(column))))


def _any_of(table: Table, columns: list[int]) -> str:
    return _OR.join(table.names[column] for column in columns)


def _meant(table: Table, wanted: str) -> int:
    """A statistic may go by any of its names, if one column has it: FDR for adj.P.Val."""
    title, ideas = read_title(wanted), STATISTICS & ~Idea.TEST
    if wanted not in table.names and table.find(wanted) is None and title.is_only(ideas):
        results = (column for each in comparisons(table) for column in each.columns)
        alike = [i for i in results if table.titles[i].ideas & ideas == title.ideas]
        if len(alike) == 1:
            return alike[0]
        if alike:
            choices = listed([table.names[column] for column in alike], 12)
            raise InputError(f"In {table.source}, {wanted} could be any of {choices}.")
    return table.choose(wanted)


def _of_other_baits(table: Table, bait: str) -> Array:
    column, baits = bait_column(table), baits_in(table)
    if column is None or bait not in baits:
        known = f"; it has {listed(baits, 12)}" if baits else ""
        raise SettingsError(f"{table.source} has no bait called {bait}{known}.")
    others: Array = np.array(table.texts(column), object) != bait
    return others
