"""Each comparison's rows, gathered into arrays of comparisons × proteins."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.errors import InputError
from moduscape.core.words import counted
from moduscape.data.columns.contents import numbers_in
from moduscape.data.experiments.layout import Layout, Sheet
from moduscape.data.experiments.options import Holds, Test
from moduscape.data.experiments.parts import Part
from moduscape.data.experiments.rules import ROLES, judge
from moduscape.data.messages import listed
from moduscape.data.proteins.hit_columns import value_columns
from moduscape.data.proteins.hit_options import Cutoff

_OF_A_BAIT, _OF_A_LIST = 4, 2


@dataclass(frozen=True, eq=False)
class Numbers:
    """The fields of `Experiment`, and what a reader should know about them."""

    is_hit: Array
    measured: Array | None
    ratios: Array | None
    p: Array | None
    scores: dict[str, Array]
    stand_in: str
    notes: tuple[str, ...]


def gather(
    layout: Layout,
    parts: Sequence[Part],
    cutoffs: Sequence[Cutoff],
    values: Sequence[str] | None,
    test: Test,
    content: Holds,
) -> Numbers:
    shape, first = (len(parts), len(layout.names)), parts[0]
    is_hit, measured = np.zeros((2, *shape), bool)
    arrays: dict[str | int, Array] = {}
    shown = {sheet.table: _shown_columns(sheet, values) for sheet in layout.sheets}
    # A pull-down's enrichment is a score: nothing falls.
    is_directed = test == "ranks" or not first.is_bait
    has_p = all(part.p_to_rank_by() is not None for part in parts)
    repeated = np.zeros(shape[1], bool)
    for place, part in enumerate(parts):
        passes, is_judged = judge(part, cutoffs)
        changes = part.changes() if is_directed else None
        p = part.p_to_rank_by() if is_directed and has_p else None
        strengths = _strengths(changes, p, len(passes))
        is_there = ~np.isnan(strengths) if test == "ranks" else is_judged
        if changes is not None:
            # A hit must have gone one way.
            is_there &= ~np.isnan(changes)
            passes &= ~np.isnan(changes) & (changes != 0)
        rows = _one_row_each(part.proteins, strengths, is_there, passes & (test == "overlap"))
        proteins = part.proteins[rows]
        repeated |= np.bincount(part.proteins, minlength=shape[1]) > 1
        is_hit[place, proteins] = (passes & is_there)[rows]
        measured[place, proteins] = is_there[rows]
        own = {0: changes, 1: p} | _scores(part, shown[part.table], is_directed)
        for key, numbers in own.items():
            if numbers is not None:
                if key not in arrays:
                    arrays[key] = np.full(shape, np.nan)
                arrays[key][place, proteins] = numbers[rows]

    notes = _of_repeats(layout, repeated & bool(first.columns.roles), test)
    if first.is_bait and test == "overlap":
        # A prey that came down with any bait could have with each.
        measured[:] = True
    elif content == "measured":
        notes += _of_gaps(parts, measured)
    ratios, p = arrays.pop(0, None), arrays.pop(1, None)
    scores = {str(title): numbers for title, numbers in arrays.items()}
    stand_in = "" if ratios is None or first.columns.ratio else _stand_in(first)
    if stand_in:
        notes.append(f"There is no ratio, so {stand_in} says which way each protein went.")
    background = measured if content == "measured" else None
    return Numbers(is_hit, background, ratios, p, scores, stand_in, tuple(notes))


def _strengths(changes: Array | None, p: Array | None, count: int) -> Array:
    if changes is None or p is None:
        return np.zeros(count) if changes is None else changes
    strengths: Array = -np.log(p.clip(1e-300)) * np.sign(changes)
    return strengths


def _one_row_each(proteins: Array, strengths: Array, is_there: Array, is_hit: Array) -> Array:
    """Of a name's rows: a hit, else one with numbers; and of those, the middle one.

    The strongest would favour proteins that have many isoforms or sites.
    """
    if np.bincount(proteins).max(initial=0) < 2:
        return np.arange(len(proteins))
    merit = is_there.astype(int) + (is_hit & is_there)
    order = np.lexsort((strengths, -merit, proteins))
    starts = np.flatnonzero(np.diff(proteins[order], prepend=-1))
    counts = np.diff(starts, append=len(order))
    best = np.add.reduceat(
        merit[order] == np.repeat(merit[order][starts], counts), starts, dtype=int
    )
    low, high = order[starts + (best - 1) // 2], order[starts + best // 2]
    rows: Array = np.where(abs(strengths[high]) < abs(strengths[low]), high, low)
    return rows


def _shown_columns(sheet: Sheet, values: Sequence[str] | None) -> list[int]:
    table, part = sheet.table, sheet.parts[0]
    if values is not None:
        columns = [table.choose(title) for title in values]
        if empty := [i for i in columns if np.isnan(numbers_in(table, i)).all()]:
            raise InputError(f"{table.source} has no numbers under {table.names[empty[0]]}.")
        return columns
    is_wide = len({each.columns for each in sheet.parts}) > 1
    if is_wide or (part.columns.roles and not part.is_bait):
        return []
    others = [i for i in value_columns(table, sheet.names) if i not in sheet.by]
    columns = list(dict.fromkeys([*part.columns.columns, *others]))
    return columns[: _OF_A_BAIT if part.is_bait else _OF_A_LIST]


def _scores(part: Part, shown: list[int], is_directed: bool) -> dict[str | int, Array | None]:
    """Under the table's titles, or the kind of number where each comparison has its own column."""
    scores: dict[str | int, Array | None] = {part.table.names[i]: part.written(i) for i in shown}
    roles = {role: s.column for role, s in part.columns.roles.items() if s.column not in shown}
    if "adjusted_p" in roles and ("p" in roles or not is_directed):
        scores[ROLES["adjusted_p"]] = part.p("adjusted_p")
    if "score" in roles:
        scores[ROLES["score"]] = part.written(roles["score"])
    if "ratio" in roles and not is_directed:
        scores[ROLES["ratio"]] = part.ratios()
    return scores


def _stand_in(part: Part) -> str:
    statistic = part.columns.statistic
    return part.table.names[statistic.column] if statistic else "signed −log10 p"


def _of_repeats(layout: Layout, repeated: Array, test: Test) -> list[str]:
    if not (names := [layout.names[place] for place in np.flatnonzero(repeated)]):
        return []
    rule = "by its middle row" if test == "ranks" else "as a hit if any of its rows is"
    advice = "; --by names a column that tells comparisons apart" * bool(repeated.mean() > 0.5)
    return [
        f"Names with several rows in one comparison ({len(names):,}): {listed(names)}. "
        f"Each counts once, {rule}{advice}."
    ]


def _of_gaps(parts: Sequence[Part], measured: Array) -> list[str]:
    gaps = [
        f"{part.name} ({count:,})"
        for part, row in zip(parts, measured, strict=True)
        if (count := len(np.unique(part.proteins[~row[part.proteins]])))
    ]
    where = counted(len(gaps), "comparison")
    return [
        f"Proteins that lack a number count as not measured, in {where}: {listed(gaps)}."
    ] * bool(gaps)
