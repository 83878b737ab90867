"""Lists that stand side by side, a column each under its own title."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moduscape.data.columns.contents import holds_prose, is_filled, row_counter
from moduscape.data.columns.names import holds_identifiers
from moduscape.data.names.genes import best_known
from moduscape.data.parsing.rows import joined, to_numpy
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import NAMES, Idea, Title

_ALLOWED = NAMES | Idea.LIST | Idea.CLUSTER | Idea.SAMPLE | Idea.BAIT | Idea.SIGNIFICANT
# Of the names below an unknown first row, the share that must be known.
_KNOWN = 0.6
# What gene sets have in place of a description.
NO_DESCRIPTION = re.compile("https?://.*|na|NA|")


def stacked(table: Table, heading: tuple[str, str]) -> Table | None:
    """The lists end to end, as a column of titles and one of names; None for any other table."""
    if table.heading is None and _starts_with_titles(table):
        [titles] = table.rows.between(0, 1).lists()
        table = replace(table, rows=table.rows.between(1), heading=tuple(titles))
    counter = row_counter(table)
    columns = [i for i in range(table.width) if is_filled(table, i) and i not in counter]
    if not table.heading or len(columns) < 2:
        return None
    run_down = _run_down(table, columns)
    if not (_are_lists(table, columns) if run_down is None else run_down):
        return None
    # GSEA's GMX has a row of descriptions.
    if len(table) > 1 and all(NO_DESCRIPTION.fullmatch(table.sample[i][0]) for i in columns):
        table = replace(table, rows=table.rows.between(1))
    names = joined(map(table.proteins, columns))
    # R fills the shorter lists with NA.
    places = np.flatnonzero(~to_numpy(pc.is_in(names, pa.array(["", "NA"]))))
    lists, rows = np.divmod(places, len(table))
    titles = pa.array([table.names[column] for column in columns]).take(lists)
    return table.with_columns([titles, names.take(places)], heading, rows)


def count_up(titles: list[str], names: list[str]) -> bool:
    """Such as C1, C2, C3 or 0, 1, 2, beside names that are written otherwise."""
    prefix = titles[0][:-1]
    counts = ([f"{prefix}{first + n}" for n in range(len(titles))] for first in (0, 1))
    if len(titles) < 2 or len(prefix) > 1 or titles not in counts:
        return False
    alike = sum(name.startswith(prefix) and name[len(prefix) :].isdecimal() for name in names)
    return 2 * alike < len(names) and not {*titles} & {*names}


def _starts_with_titles(table: Table) -> bool:
    """Such as WT and KO, above known names."""
    first = [cells[0] for cells in table.sample]
    if len(table) < 2 or table.width < 2 or table.separator == " " or not all(first[1:]):
        return False
    if any(map(table.is_numeric, range(table.width))):
        return False
    genes, known = best_known(below := [c for cells in table.sample for c in cells[1:20] if c])
    if len(first) > 2 and count_up(first, below):
        return known >= _KNOWN
    names = [cell for cell in first if genes.is_official(cell)]
    unknown = [cell for cell in first if not genes.candidates(cell)]
    return known >= _KNOWN and not names and (2 * len(unknown) >= len(first) or len(first) > 2)


def _run_down(table: Table, columns: list[int]) -> bool | None:
    """By where the empty cells are: whether lists run down or across; None if in doubt."""
    if len(columns) < 4 or any(map(table.is_numeric, columns)):
        return None
    if any(table.titles[i].is_only(NAMES) or holds_prose(table, i) for i in columns):
        return None
    is_name = np.array([[cell not in ("", "NA") for cell in table.sample[i]] for i in columns])
    down, across = (bool((np.diff(is_name.astype(int), axis=axis) <= 0).all()) for axis in (1, 0))
    # A table sorted by a column with gaps has that one short column.
    is_uneven = len(set(is_name.sum(axis=1))) > 2
    return down if down != across and is_uneven else None


def _are_lists(table: Table, columns: list[int]) -> bool:
    titles = [table.titles[column] for column in columns]
    if not all(map(_is_a_lists, titles)):
        return False
    lists = [[cell for cell in table.sample[i] if cell not in ("", "NA")] for i in columns]
    if any(len(set(names)) < 0.7 * len(names) for names in lists):
        return False
    if any(holds_prose(table, column) for column in columns):
        return False
    # Beside a column of proteins, one called MCL cluster says where each belongs.
    is_mixed = len({title.has(Idea.CLUSTER) for title in titles}) > 1
    if is_mixed and any(best_known(names)[1] < _KNOWN for names in lists):
        return False
    is_said = all(title.has(Idea.LIST | Idea.CLUSTER) for title in titles)
    if any(map(table.is_numeric, columns)):
        return is_said and all(name.isdecimal() for names in lists for name in names)
    # Two names of one protein are of two sorts, or the same but for their case.
    sorts = {holds_identifiers(table, column) for column in columns}
    repeats = sum(a.upper() == b.upper() for a, b in zip(lists[0], lists[1], strict=False))
    return is_said or ((len(sorts) == 1 or len(lists) > 5) and 2 * repeats <= len(lists[0]))


def _is_a_lists(title: Title) -> bool:
    """It tells one list from another, as Up genes and Cluster 2 do, and Gene or Cluster do not."""
    ideas = title.beyond_letters()
    is_letter = len(title.phrases) == 1 and not ideas
    return bool(title.rest or title.has(Idea.LIST) or is_letter) and ideas in _ALLOWED
