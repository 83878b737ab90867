"""The layout of a table that is no known export."""

from dataclasses import replace

import numpy as np

from moduscape.core.dataset import Kind
from moduscape.data.columns.contents import (
    counts_rows,
    holds_lists,
    number_columns,
    row_counter,
    text_columns,
    two_columns,
    whole_number_columns,
)
from moduscape.data.columns.ends import likely_ends, titled_ends, weight_candidates
from moduscape.data.columns.lists import stacked
from moduscape.data.columns.names import name_one_protein
from moduscape.data.messages import listed
from moduscape.data.options import ReadOptions
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import STATISTICS, Idea
from moduscape.data.readers import mitab
from moduscape.data.readers.kinds import is_hit_table
from moduscape.data.readers.layout import Layout
from moduscape.data.readers.matrices import matrix_layout
from moduscape.data.readers.points import points_layout
from moduscape.data.readers.set_layouts import (
    guess_sets,
    lists_members,
    purification_column,
    set_column,
)

# More columns than an edge list of numbered nodes is likely to have.
_WIDE = 5


def guess_layout(table: Table, options: ReadOptions) -> Layout:
    source, target = (table.choose(c) if c else None for c in (options.source, options.target))
    if options.kind in (None, "network") and (matrix := matrix_layout(table)):
        return matrix
    kind = options.kind or ("network" if target is not None else _guess_kind(table))
    if kind == "sets":
        return guess_sets(table, source, target, _marks_clusters(table))
    if kind == "points":
        layout = points_layout(table, source, options.label)
    else:
        layout = _edge_layout(table, source, target, options)
    if options.kind == "points" or target is not None:
        return layout
    ends = [end for end in (layout.source, layout.target) if end is not None]
    is_hits = is_hit_table(table) or (len(ends) == 2 and name_one_protein(table, *ends))
    return replace(layout, doubt=_hits(table)) if is_hits else layout


def _guess_kind(table: Table) -> Kind:
    is_purified = purification_column(table) is not None
    if (is_purified and all(map(table.titled, (Idea.BAIT, Idea.PREY)))) or _holds_sets(table):
        return "sets"
    if titled_ends(table):
        return "network"
    texts, numbers = text_columns(table), number_columns(table)
    if table.heading is None and not numbers and len(np.unique(table.rows.widths)) > 2:
        return "sets"
    if _marks_clusters(table) or _names_lists(table):
        return "sets"
    if len(numbers) < 2:
        return "network"
    if table.find("x") in numbers and table.find("y") in numbers:
        return "points"
    whole = whole_number_columns(table)
    # Numbered proteins beside named ones, as where only some have a symbol.
    if table.width < _WIDE and texts == [1] and 0 in whole and not counts_rows(table, 0):
        return "network"
    layout = points_layout(table, None, None)
    remarks = {i for i in texts if i > numbers[0] and len(set(table.sample[i])) == 1 < len(table)}
    if set(texts) - {layout.source, layout.label, *remarks}:
        return "network"
    is_numbered = set(numbers[:2]) <= set(whole)
    return "network" if is_numbered and len(numbers) < _WIDE and 0 not in texts else "points"


def _holds_sets(table: Table) -> bool:
    """By their titles: members in a cell, a column for each cluster, or a column of clusters."""
    if not table.heading or table.titled(Idea.BAIT | Idea.END):
        return False
    titles = table.titles[len(row_counter(table)) :]
    if len(titles) > 1 and all(title.has(Idea.CLUSTER | Idea.LIST) for title in titles):
        return stacked(table, ("set", "member")) is not None
    if titled_ends(table):
        return False
    if lists_members(table):
        return True
    column = set_column(table)
    if column is None or not table.titles[column].has(Idea.CLUSTER | Idea.COLOUR):
        return False
    if is_hit_table(table):
        return False
    # Other numbers would make the rows points, and other names edges.
    about_sets = table.titled(Idea.CLUSTER | Idea.COUNT | Idea.ID | STATISTICS)
    members = guess_sets(table).target
    others = {*range(table.width)} - {*about_sets, *row_counter(table), column, members}
    is_pair = any(i < 2 and len(set(table.spread[i])) > 1 for i in others)
    if not is_pair and not any(map(table.is_numeric, others)):
        return table.titles[column].has(Idea.CLUSTER) or not others
    # Points end in their class. Otherwise, the clusters would pass for one end of the edges.
    are_points = sum(map(table.is_numeric, others)) > 1 and column == table.width - 1
    return not are_points and column in text_columns(table) and column in (likely_ends(table) or ())


def _marks_clusters(table: Table) -> bool:
    """Each name once, beside a few numbers or colours, as igraph and WGCNA give their clusters."""
    if (pair := two_columns(table)) is None or pair[0] not in text_columns(table):
        return False
    names, marks = (set(table.spread[column]) for column in pair)
    is_marked = pair[1] in whole_number_columns(table) or "turquoise" in marks
    return is_marked and len(names) == len(table.spread[0]) >= 2 * len(marks) > 2


def _names_lists(table: Table) -> bool:
    """A name, and then three or more in one cell."""
    if table.width != 2 or holds_lists(table, 0):
        return False
    return 2 * sum(cell.count(",") > 1 for cell in table.spread[1]) > len(table.spread[1])


def _edge_layout(
    table: Table, source: int | None, target: int | None, options: ReadOptions
) -> Layout:
    doubt = ""
    if source is None or target is None:
        ends = titled_ends(table) or likely_ends(table)
        doubt = mitab.disorder(table) or _spilled_cells(table)
        doubt = doubt or ("" if ends else _unclear_ends(table))
        free = [end for end in ends or (0, 1) if end not in (source, target) and end < table.width]
        source = free.pop(0) if source is None and free else source
        target = free.pop() if target is None and free else target
    layout = Layout(table, "edge list", source=source, target=target, doubt=doubt)
    return layout if options.weight else _with_guessed_weight(layout)


def _with_guessed_weight(layout: Layout) -> Layout:
    table = layout.table
    weights = weight_candidates(table, (layout.source, layout.target))
    if len(weights) < 2:
        return replace(layout, weight=weights[0] if weights else None)
    names = listed([table.names[index] for index in weights])
    if table.heading is None:
        doubt = (
            f"{table.source} has several columns of numbers ({names}); "
            "say which holds the weights with --weight, or --weight none, or say --kind points."
        )
        return replace(layout, weight=weights[0], doubt=layout.doubt or doubt)
    note = f"The edges are unweighted; --weight can choose among {names}."
    return replace(layout, notes=(*layout.notes, note))


def _hits(table: Table) -> str:
    return (
        f"{table.source} is a hit table, with a protein in each row, and not a network. Give it "
        "to moduscape hits or the Experiment page, or with --proteins after a network's name. To "
        "cluster its rows by their numbers, say --kind points; for edges, --source and --target."
    )


def _unclear_ends(table: Table) -> str:
    if table.width == 1:
        return (
            f"{table.source} has only one column; a network needs two names on each line. "
            "A list of proteins goes with --proteins."
        )
    return (
        f"It is not clear which columns of {table.source} ({listed(table.names, 8)}) are the ends "
        "of the edges; name them with --source and --target, or say --kind sets or --kind points. "
        "A hit table goes with --proteins."
    )


def _spilled_cells(table: Table) -> str:
    """A separator inside a name or a number pushes the rest of its row to the right."""
    widths = table.rows.widths
    if table.separator not in (",", " ", ";"):
        return ""
    usual = len(table.heading) if table.heading else int(np.bincount(widths).argmax())
    wider = np.flatnonzero(widths > max(usual, 2))
    if not len(wider) or (usual == 2 and table.width == 3 and table.is_numeric(2)):
        return ""
    if len(wider) == len(table) and not table.sample[usual][0].isdecimal():
        return ""
    problem = (
        f"there are {widths[wider[0]]} cells instead of {usual}; put quotes around a name or "
        "number that holds the separator, or give --source and --target, or --kind sets."
    )
    return str(table.error(wider[0], problem))
