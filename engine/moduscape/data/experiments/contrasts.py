"""Which columns hold each comparison's results."""

import re
from dataclasses import dataclass, replace

import numpy as np

from moduscape.core.errors import InputError, SettingsError
from moduscape.data.columns.contents import holds_fractions, number_columns, numbers_in
from moduscape.data.columns.statistics import Comparison, Statistic, comparisons, p_in, ratio_in
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.messages import listed
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import (
    EFFECT,
    FALL,
    RISE,
    TEST_STATISTIC,
    Idea,
    subject_beside,
    subject_key,
)

_TESTS = ("p", "adjusted_p", "significant", "score")
# A shorter list with a number beside each name is not taken for a ranking of all that was measured.
LEAST_RANKED = 100


@dataclass(frozen=True)
class Contrast(Comparison):
    """falls: the test of the proteins that fell, where each direction has its own."""

    falls: Comparison | None = None


def contrasts_in(table: Table, options: ExperimentOptions, only_one: bool) -> list[Contrast]:
    """Empty for a table with no results. `only_one` is for baits, which have one set of columns."""
    guessed = _contrasts(table, ExperimentOptions(), only_one)
    if options.ratios is options.p is None:
        return guessed
    return _among(table, guessed, options) or _contrasts(table, options, only_one)


def _among(table: Table, guessed: list[Contrast], options: ExperimentOptions) -> list[Contrast]:
    """The guesses whose columns the user has named, if no other column was."""
    named = [
        (options.ratios, [each.ratio for each in guessed]),
        (options.p, [each.p or each.adjusted_p for each in guessed]),
    ]
    kept = guessed
    for titles, statistics in named:
        if titles is not None:
            columns, own = {*map(table.choose, titles)}, [s and s.column for s in statistics]
            if not columns <= {*own}:
                return []
            pairs = zip(guessed, own, strict=True)
            chosen = [each for each, i in pairs if (i in columns if columns else i is None)]
            kept = [each for each in kept if each in chosen]
    return kept


def _contrasts(table: Table, options: ExperimentOptions, only_one: bool) -> list[Contrast]:
    found = comparisons(table)
    if options.ratios is options.p is None and (both := _of_both_directions(table, found)):
        return [both]
    ratios = [each for each in found if each.ratio] or [each for each in found if each.statistic]
    tests = [each for each in found if each.roles.keys() & _TESTS]
    if not tests:
        # MaxQuant gives each ratio twice.
        ratios = [each for each in ratios if re.search("normali[sz]ed", each.name)] or ratios
    if options.ratios is not None:
        ratios = [_given_ratio(table, table.choose(title)) for title in options.ratios]
    elif not ratios and not only_one:
        ratios = _stand_ins(table, is_alone=not tests)
    if options.p is not None:
        tests = [_given_test(table, table.choose(title)) for title in options.p]
    elif only_one and not tests:
        tests = _any_score(table)
    pairs = _paired(ratios, tests, options)
    if (only_one or len(pairs) == 1) and pairs and options.p is None:
        pairs = [_completed(next((each for each in pairs if not each.name), pairs[0]), tests)]
    return [Contrast(**vars(each)) for each in pairs]


def _paired(
    ratios: list[Comparison], tests: list[Comparison], options: ExperimentOptions
) -> list[Comparison]:
    """By name. Results that are left over beside such pairs are variants, or of another test."""
    if not ratios or not tests:
        tests = [each for each in tests if each.roles.keys() != {"significant"}] or tests
        return [_joined(each, None) for each in ratios] or [_joined(None, each) for each in tests]
    by_name = {subject_key(each.name): each for each in tests}
    pairs = [(ratio, by_name.get(subject_key(ratio.name))) for ratio in ratios]
    if options.ratios and options.p and len(ratios) == len(tests):
        is_by_name = len({id(test) for _, test in pairs if test}) == len(tests)
        pairs = pairs if is_by_name else list(zip(ratios, tests, strict=True))
    if complete := [_joined(ratio, test) for ratio, test in pairs if test]:
        if options.ratios and not options.p and len(complete) < len(ratios):
            alone = [ratio.name for ratio, test in pairs if not test]
            raise SettingsError(f"No p-value goes with {listed(alone)}; name each with --p.")
        return complete
    tests = [each for each in tests if each.p] or tests
    if len(ratios) == len(tests):
        return [_joined(*pair) for pair in zip(ratios, tests, strict=True)]
    if len(ratios) == 1:
        return [_joined(ratios[0], tests[0])]
    # One p-value for several ratios is an analysis of variance, which is about none of them.
    return [_joined(ratio, tests[0] if options.p else None) for ratio in ratios]


def _joined(ratio: Comparison | None, test: Comparison | None) -> Comparison:
    name = (ratio and ratio.name) or (test and test.name) or ""
    signs = {"ratio": ratio and ratio.ratio, "statistic": ratio and ratio.statistic}
    return replace(test or Comparison(name), name=name, **signs)  # type: ignore[arg-type]


def _completed(only: Comparison, tests: list[Comparison]) -> Comparison:
    """A table's one comparison also owns Saint_BFDR, whose title has a further word."""
    for role in _TESTS:
        others = [each.roles[role] for each in tests if role in each.roles and not each.ratio]
        if role not in only.roles and len(others) == 1:
            only = replace(only, **{role: others[0]})  # type: ignore[arg-type]
    return only


def _of_both_directions(table: Table, found: list[Comparison]) -> Contrast | None:
    """A screen such as MAGeCK's tests each gene for a fall and for a rise."""
    tested = [each for each in found if each.p or each.adjusted_p]
    falls, rises = (
        [each for each in tested if re.fullmatch(way, each.name, re.I)] for way in (FALL, RISE)
    )
    if len(tested) != 2 or not falls or not rises:
        return None
    ratios = [each.ratio for each in found if each.ratio]
    ratio = rises[0].ratio or next(iter(ratios), None)
    # Two sorts of cell may be called neg and pos too, but have ratios of their own.
    if len(ratios) > 1:
        first, second = (np.sign(numbers_in(table, each.column)) for each in ratios[:2])
        if np.mean(first * second < 0) > 0.1:
            return None
    return Contrast(**vars(replace(rises[0], name="", ratio=ratio)), falls=falls[0])


def _any_score(table: Table) -> list[Comparison]:
    """For preys: a confidence from 0 to 1, whichever program gave it."""
    titled = [i for i in table.titled(Idea.SCORE) if holds_fractions(table, i)]
    scores = [i for i in titled if not (abs(numbers_in(table, i) - 0.5) > 0.5).any()]
    return [Comparison("", score=Statistic(column)) for column in scores[:1]]


def _stand_ins(table: Table, is_alone: bool) -> list[Comparison]:
    """With no ratio, a column of t or z, or the only one with signs, gives the direction."""
    numeric = [i for i in number_columns(table) if holds_fractions(table, i)]
    signed = [i for i in numeric if any(cell[:1] in ("-", "−") for cell in table.spread[i])]
    subjects = {i: subject_beside(table.names[i], f"{TEST_STATISTIC}|{EFFECT}") for i in signed}
    found = {i: subject for i, subject in subjects.items() if subject is not None}
    if not found and len(signed) == 1 and (not is_alone or len(table) >= LEAST_RANKED):
        found = {signed[0]: ""}
    # limma's table for an F-test has each contrast's log ratios under its bare name.
    named = [i for i in signed if re.search(r"\w[\W_]?vs[\W_]?\w", table.names[i])]
    if named and not found and not is_alone:
        return [Comparison(table.names[i], Statistic(i, "log")) for i in named]
    return [Comparison(name, statistic=Statistic(i, "log")) for i, name in found.items()]


def _given_ratio(table: Table, column: int) -> Comparison:
    if np.isnan(numbers_in(table, column)).all():
        raise InputError(f"{table.source} has no numbers under {table.names[column]}.")
    return Comparison(table.titles[column].subject, ratio_in(table, column))


def _given_test(table: Table, column: int) -> Comparison:
    """It keeps the adjusted p-value that stands beside it."""
    if (p := p_in(table, column)) is None:
        raise InputError(
            f"{table.source} has no p-values under {table.names[column]}: they lie between 0 and "
            "1, unless the title says that they are logarithms."
        )
    title = table.titles[column]
    own = next((each for each in comparisons(table) if column in each.columns), None)
    own = own or Comparison(title.subject)
    return replace(own, p=None, adjusted_p=p) if title.has(Idea.ADJUSTED) else replace(own, p=p)
