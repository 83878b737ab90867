"""Cut-offs, applied to each comparison's own columns."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array
from moduscape.data.columns.contents import numbers_in
from moduscape.data.columns.cutoffs import LEVEL, customary_cutoff, titles_in
from moduscape.data.columns.statistics import comparisons
from moduscape.data.experiments.filtering import FAILING_P
from moduscape.data.experiments.options import Holds
from moduscape.data.experiments.parts import Part
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import STATISTICS, Idea, read_title
from moduscape.data.proteins.hit_options import Cutoff

# What a kind of column is called in a rule for all comparisons.
ROLES = {
    "adjusted_p": "adjusted p",
    "p": "p",
    "ratio": "log2 ratio",
    "significant": "significant",
    "score": "score",
    "statistic": "statistic",
}
# These mean the same whatever the table has under such a title.
_WORDS = {ROLES["ratio"], ROLES["adjusted_p"], ROLES["p"]}


def default_rule(parts: Sequence[Part], holds: Holds | None) -> tuple[Cutoff, ...]:
    """The customary one, unless the table's author has already chosen the hits."""
    first = parts[0]
    if holds != "measured" or not first.columns.roles:
        role = "adjusted_p" if first.columns.adjusted_p else "p"
        return (Cutoff(_title(parts, role), "<=", LEVEL),) if _has_doubtful(parts, role) else ()
    rule = _customary(parts)
    if first.is_bait and first.columns.ratio and not first.columns.score:
        # A p-value lets the proteins pass that the control had more of.
        ratios = (part.ratios() for part in parts)
        if any(each is not None and (each < 0).any() for each in ratios):
            return rule, Cutoff(ROLES["ratio"], ">", 0)
    return (rule,)


def judge(part: Part, cutoffs: Sequence[Cutoff]) -> tuple[Array, Array]:
    """For each row: whether it passes every cut-off, and whether it has a number for each."""
    passes, is_judged = np.ones((2, len(part.rows)), bool)
    for cutoff in _own(part, cutoffs):
        titles = titles_in(part.table, cutoff)
        # Of "adjusted p or p", a comparison need have only one.
        lacking = {ROLES[role] for role in ROLES.keys() - part.columns.roles.keys()}
        titles = [title for title in titles if title not in lacking] or titles
        numbers = np.array([_numbers(part, title, cutoff) for title in titles])
        passes &= cutoff.passes(numbers).any(axis=0)
        is_judged &= ~np.isnan(numbers).all(axis=0)
    return passes, is_judged


def _customary(parts: Sequence[Part]) -> Cutoff:
    first = parts[0]
    columns = first.columns
    if all(part.columns.adjusted_p for part in parts):
        return Cutoff(_title(parts, "adjusted_p"), "<=", LEVEL)
    if any(part.columns.adjusted_p for part in parts):
        is_shared = all(part.columns.p for part in parts)
        return Cutoff("p" if is_shared else "adjusted p or p", "<=", LEVEL)
    if rule := customary_cutoff(first.table, [columns]):
        is_score = columns.score and first.table.names[columns.score.column] == rule.column
        return replace(rule, column=_title(parts, "score" if is_score else "significant"))
    if columns.p:
        return Cutoff(_title(parts, "p"), "<=", LEVEL)
    if columns.score:
        found = [part.written(score.column) for part in parts if (score := part.columns.score)]
        return Cutoff(_title(parts, "score"), ">=", _least_score(np.concatenate(found)))
    if columns.statistic:
        return Cutoff(_title(parts, "statistic"), ">=", 2, absolute=True)
    return Cutoff(ROLES["ratio"], ">=", 1, absolute=True)


def _least_score(scores: Array) -> float:
    """CompPASS's are either scaled so that 1 is the cut-off, or the best twentieth pass."""
    scores = scores[np.isfinite(scores)]
    if scores.max(initial=0) <= 1:
        return 0.75
    return 1 if np.mean(scores >= 1) <= 0.25 else float(f"{np.quantile(scores, 0.95):.3g}")


def _has_doubtful(parts: Sequence[Part], role: str) -> bool:
    """Seurat lists markers by their raw p-values, and its users go by the adjusted ones."""
    found = [part.p(role) for part in parts]
    if parts[0].is_bait or any(each is None for each in found):
        return False
    p = np.concatenate([each for each in found if each is not None])
    return bool((p > FAILING_P).any() and np.mean(p <= LEVEL) >= 0.25)


def _title(parts: Sequence[Part], role: str) -> str:
    """The table's own, if the comparisons share one and the numbers are as the rule has them."""
    statistics = [(part, part.columns.roles.get(role)) for part in parts]
    titles = {each and part.table.names[each.column] for part, each in statistics}
    is_plain = all(each and each.scale == "plain" for _, each in statistics) or role == "statistic"
    return (
        str(*titles)
        if len(titles) == 1 and is_plain and not parts[0].columns.falls
        else ROLES[role]
    )


def _own(part: Part, cutoffs: Sequence[Cutoff]) -> list[Cutoff]:
    """One that names another comparison's column applies here too, unless this has its own."""
    table, own = part.table, set(part.columns.columns)
    columns = [_column(table, cutoff.column) for cutoff in cutoffs]
    roles = [None if column is None else _role_at(table, column) for column in columns]
    ruled = {role for role, column in zip(roles, columns, strict=True) if column in own} - {None}
    found = zip(cutoffs, columns, roles, strict=True)
    return [cutoff for cutoff, column, role in found if column in own or role not in ruled]


def _numbers(part: Part, title: str, cutoff: Cutoff) -> Array:
    table, columns = part.table, part.columns
    role = _role_called(title)
    if (column := _column(table, title)) is None or (role in columns.roles and title in _WORDS):
        if role is None:
            table.choose(title)
        return _of_role(part, str(role), title, cutoff)
    role = _role_at(table, column)
    is_anothers = column not in columns.columns and role in columns.roles and _has_rivals(table)
    if role and is_anothers and not columns.falls:
        column = columns.roles[role].column
    if np.isnan(numbers_in(table, column)).all():
        raise part.error(f"has no numbers under {table.names[column]}.")
    is_plain_ratio = role == "ratio" and part.ratio_scale == "plain"
    return _either_way(part.written(column), cutoff) if is_plain_ratio else part.written(column)


def _of_role(part: Part, role: str, title: str, cutoff: Cutoff) -> Array:
    """On the scale that the rule's own words say: FC > 2 and log2FC > 1 are the same rule."""
    if (statistic := part.columns.roles.get(role)) is None:
        has = ", ".join(ROLES[each] for each in part.columns.roles) or "no results"
        raise part.error(f"has no column for {title} in {part.name}, which has {has}.")
    is_log = read_title(title).has(Idea.LOG)
    if (p := part.p(role) if role in ("p", "adjusted_p") else None) is not None:
        with np.errstate(divide="ignore"):
            return np.log10(p) * (1 if cutoff.value < 0 else -1) if is_log else p
    if role == "ratio" and (ratios := part.ratios()) is not None:
        own = {words for words, _ in part.table.titles[statistic.column].phrases}
        # Where a column called ratio holds logarithms, so does a rule on ratio.
        is_as_titled = own >= {words for words, _ in read_title(title).phrases}
        is_untold = not part.table.titles[statistic.column].has(Idea.LOG)
        if is_log or (is_as_titled and is_untold and part.ratio_scale == "log2"):
            return ratios
        with np.errstate(over="ignore"):
            is_signed = cutoff.absolute or cutoff.value < 0
            return np.sign(ratios) * 2 ** abs(ratios) if is_signed else 2**ratios
    return part.written(statistic.column)


def _either_way(ratios: Array, cutoff: Cutoff) -> Array:
    """Of plain ratios, |ratio| > 2 means doubled or halved."""
    with np.errstate(divide="ignore"):
        return np.maximum(ratios, 1 / ratios) if cutoff.absolute and cutoff.value > 1 else ratios


def _column(table: Table, title: str) -> int | None:
    if title in table.names or (title.isdecimal() and 1 <= int(title[:9]) <= table.width):
        return table.choose(title)
    return table.find(title)


def _role_at(table: Table, column: int) -> str | None:
    roles = (role for each in comparisons(table) for role in each.roles.items())
    return next((role for role, statistic in roles if statistic.column == column), None)


def _has_rivals(table: Table) -> bool:
    """Whether there are several comparisons, and not one with variants of its results."""
    return sum(len(each.roles) > 1 for each in comparisons(table)) != 1


def _role_called(words: str) -> str | None:
    title = read_title(words)
    if words.lower() in ("score", "statistic"):
        return words.lower()
    if title.is_only(Idea.SAINT | Idea.MIST | Idea.COMPPASS | Idea.SCORE):
        return "score"
    if not title.is_only(STATISTICS):
        return None
    if title.has(Idea.P):
        return "adjusted_p" if title.has(Idea.ADJUSTED) else "p"
    if title.has(Idea.RATIO):
        return "ratio"
    return "significant" if title.has(Idea.SIGNIFICANT) else None
