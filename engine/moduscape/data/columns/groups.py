"""Groups of columns: a heading of two rows, and whole tables that stand side by side."""

import itertools
from collections import Counter
from dataclasses import replace

import numpy as np

from moduscape.data.columns.names import kind_of_name
from moduscape.data.parsing.numbers import looks_like_number, looks_missing
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import PREY_SCORES, Idea, read_title

_RESULTS = Idea.P | Idea.RATIO | PREY_SCORES


def blocks(table: Table) -> dict[str, Table]:
    """By their titles, if each has its own column of names. Otherwise the table, under ""."""
    heading = table.heading or ()
    named = [i for i, title in enumerate(table.titles) if kind_of_name(title)]
    # Such as Gene and Gene.1, or 0_names and 1_names.
    starts = [i for i in named if table.titles[i].phrases == table.titles[named[0]].phrases]
    spans = [range(*ends) for ends in itertools.pairwise([*starts, len(heading)])]
    if len(spans) < 2 or not all({*span} & {*table.titled(_RESULTS)} for span in spans):
        return {"": table}
    found: dict[str, Table] = {}
    for number, span in enumerate(spans, 1):
        subjects = [table.titles[i].subject for i in table.titled(_RESULTS) if i in span]
        is_named = all(table.titles[i].subject for i in table.titled(_RESULTS))
        title = next(
            filter(None, [*table.above[span.start : span.stop], subjects[0] * is_named]), ""
        )
        rows = np.flatnonzero(np.array(table.texts(span.start), object) != "")
        if len(rows):
            cells = [table.column(column).take(rows) for column in span]
            block = table.with_columns(cells, heading[span.start : span.stop], rows)
            name = title if title and title not in found else f"{title or 'Table'} {number}"
            found[name] = replace(block, above=(), skipped=() if found else table.skipped)
    return found or {"": table}


def with_group_titles(table: Table) -> Table:
    """Titles that recur, or that lack their statistic, are joined with the group's above them."""
    if not table.heading:
        return table
    if _has_second_heading(table):
        [lower] = table.rows.between(0, 1).lists()
        upper, table = table.heading, replace(table, rows=table.rows.between(1))
    else:
        upper, lower = table.above, list(table.heading or ())
        counts = Counter(filter(None, lower))
        is_result = [read_title(title).has(_RESULTS) for title in (*upper, *lower)]
        if max(counts.values(), default=0) < 2 or not any(is_result):
            return table
        if sum(map(bool, upper)) < 2:
            return replace(table, heading=_numbered(lower))
    titles, group = [], ""
    for column in range(table.width):
        above = upper[column] if column < len(upper) else ""
        group = above or group
        own = lower[column] if column < len(lower) else ""
        is_joined = own and (table.is_numeric(column) or lower.count(own) > 1)
        titles.append(f"{group} {own}".strip() if is_joined else own or above)
    return replace(table, heading=tuple(titles), above=())


def _has_second_heading(table: Table) -> bool:
    """Words between the heading and its numbers, under titles that span several columns."""
    if len(table) < 3:
        return False
    upper = [*(table.heading or ()), *[""] * table.width][: table.width]
    firsts = [table.sample[i][0] for i in range(table.width) if table.is_numeric(i)]
    words = [cell for cell in firsts if not looks_like_number(cell) and not looks_missing(cell)]
    is_spanning = "" in upper[1:] or len(set(upper)) < len(upper)
    return is_spanning and len(words) > 1 and len(words) >= 0.6 * len(firsts)


def _numbered(titles: list[str]) -> tuple[str, ...]:
    counts, seen = Counter(titles), Counter[str]()
    numbered = []
    for title in titles:
        seen[title] += 1
        numbered.append(f"{title} (set {seen[title]})" if title and counts[title] > 1 else title)
    return tuple(numbered)
