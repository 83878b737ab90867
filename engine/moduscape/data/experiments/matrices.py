"""Tables with a column of bare numbers for each bait, contrast or sample."""

import re
from collections import defaultdict

import numpy as np

from moduscape.core.arrays import Array
from moduscape.data.columns.contents import marks_in, number_columns, numbers_in, row_counter
from moduscape.data.columns.statistics import Statistic
from moduscape.data.experiments.contrasts import Contrast
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import Idea, Title

_REPLICATE = re.compile(r"(.*?)[\W_]*(?:r|rep|replicate)?[\W_]?(\d{1,2})", re.IGNORECASE)


def matrix_in(table: Table, taken: set[int]) -> list[Contrast]:
    """What the numbers are is told by their range. Empty if the table is no such matrix."""
    columns = _bare_columns(table, taken)
    if len(columns) < 2 or _are_replicates([table.names[i] for i in columns]):
        return []
    numbers = np.array([numbers_in(table, column) for column in columns])
    if (role := _role_of(numbers)) is None:
        return []
    scale = "log" if role == "ratio" else "plain"
    return [Contrast(table.names[i], **{role: Statistic(i, scale)}) for i in columns]  # type: ignore[arg-type]


def raw_values(table: Table, taken: set[int]) -> list[int]:
    """In a table with no results, the columns that hold each sample's values."""
    numeric = [i for i in number_columns(table) if i not in taken]
    titled = [i for i in numeric if table.titles[i].has(Idea.INTENSITY | Idea.SAMPLE)]
    samples = titled if len(titled) > 1 else _bare_columns(table, taken)
    return samples if len(samples) > (1 if titled else 3) else []


def _bare_columns(table: Table, taken: set[int]) -> list[int]:
    """Those whose titles name no kind of value, as nsp1 and 24 h do not."""
    if not table.heading:
        return []
    skipped = taken | {*row_counter(table)}
    bare = [i for i, title in enumerate(table.titles) if i not in skipped and _is_bare(title)]
    return [i for i in bare if table.is_numeric(i) or _is_ticked(table, i)]


def _is_bare(title: Title) -> bool:
    is_orf = title.has(Idea.ACCESSION) and title.phrases[-1][0] == "orf"
    return is_orf or title.beyond_letters() in Idea.BAIT | Idea.LIST


def _is_ticked(table: Table, column: int) -> bool:
    return (marks := marks_in(table, column)) is not None and bool(marks.any())


def _role_of(numbers: Array) -> str | None:
    known = numbers[np.isfinite(numbers)]
    filled = known[known != 0]
    if not len(filled):
        return None
    if (filled == 1).all():
        return "significant"
    if 0.2 < np.mean(filled < 0) < 0.8:
        return "ratio"
    if filled.min() < 0:
        return None
    if filled.max() <= 1:
        # Most pairs do not bind, so most scores are low and most error rates high.
        is_full = len(filled) > 0.5 * numbers.size
        is_rate = np.median(filled) > 0.5 if is_full else filled.max() <= 0.25
        return "adjusted_p" if is_rate else "score"
    # Counts of the preys that passed leave most cells empty; intensities do not.
    return "score" if len(filled) <= 0.5 * numbers.size and np.median(filled) < 1000 else None


def _are_replicates(titles: list[str]) -> bool:
    """Such as WT_1, WT_2, KO_1, KO_2."""
    numbers = defaultdict(set)
    for title in titles:
        found = _REPLICATE.fullmatch(title)
        numbers[found[1] if found else title].add(int(found[2]) if found else 0)
    return len(numbers) > 1 and all({1, 2} <= each for each in numbers.values())
