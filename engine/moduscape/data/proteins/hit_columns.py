"""The table in a file of hits, and its columns of names and values."""

from moduscape.core.errors import InputError
from moduscape.data.columns.contents import counts_rows, number_columns, text_columns
from moduscape.data.columns.lists import stacked
from moduscape.data.columns.names import (
    kind_of_name,
    name_column,
    names_in,
    other_proteins,
    spare_column,
)
from moduscape.data.columns.statistics import comparisons
from moduscape.data.files import Source, Upload, is_workbook, unpack
from moduscape.data.messages import listed
from moduscape.data.names.genes import best_known
from moduscape.data.options import ReadOptions
from moduscape.data.parsing.table_files import read_table
from moduscape.data.parsing.tables import Table
from moduscape.data.parsing.titles import FLAGS, NAMES, Idea
from moduscape.data.proteins import hit_notes
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.readers.formats import table_of_proteins

_DEFAULT_VALUE_COUNT = 12
STACKED = (hit_notes.LISTS, "Gene or protein")


def table_in(source: Source, options: HitOptions, opened: Table | None = None) -> Table | None:
    """None for text that is a loose list of names. `opened` is the source, if it has been read."""
    file = Upload(source.name, unpack(source).content)
    how = ReadOptions(sheet=options.sheet, heading=options.heading, decimal=options.decimal)
    if opened is not None:
        table = opened
    elif options.names is None:
        table = table_of_proteins(file, "a list of proteins", how)
    else:
        table = read_table(file, how.sheet, heading=how.heading, decimal=how.decimal)
    if options.heading is None and _heading_is_a_hit(table):
        table = read_table(file, table.sheet or None, heading=False, decimal=how.decimal)
    is_stacked = options.names in (None, STACKED[1])
    if is_stacked and (lists := stacked(table, STACKED)):
        return lists
    is_asked_for = options.names or options.heading or options.values or options.cutoffs
    return table if is_workbook(file) or is_asked_for or _has_columns(table) else None


def format_of(table: Table) -> str:
    if table.find("Majority protein IDs", "T: Majority protein IDs") is not None:
        return "MaxQuant"
    return "SAINT" if table.titled(Idea.SAINT) else "hit table"


def guess_name_column(table: Table, groups: int | None = None) -> int:
    """`groups` is a column that names comparisons, even if by a gene."""
    if (column := name_column(table, groups)) is None:
        if not all(cell.removesuffix(".0").isdecimal() for cell in filter(None, table.sample[0])):
            raise InputError(f"{table.source} has no column of names; say which with --names.")
        return 0
    title = table.titles[column]
    is_plain = title.has(Idea.PREY) or title.is_only(NAMES | Idea.PRIMARY)
    others = [] if is_plain or len(text_columns(table)) < 2 else other_proteins(table, column)
    if others := [other for other in others if other != groups]:
        titles = listed([table.names[i] for i in sorted([column, *others])])
        raise InputError(
            f"{table.source} has different proteins in several columns ({titles}), as a network "
            "has; say which column holds the list with --names."
        )
    return column


def names_and_spares(table: Table, column: int) -> tuple[list[str], list[str]]:
    """Each row's name and its spare, which also stands in for a missing name."""
    spare = spare_column(table, column)
    spares = [""] * len(table) if spare is None else names_in(table, spare)
    names = names_in(table, column)
    return [name or spare for name, spare in zip(names, spares, strict=True)], spares


def value_columns(table: Table, names: int) -> list[int]:
    """Those worth showing unasked: ratios, p-values, scores and intensities first."""
    ids = {names, *table.titled(Idea.ID | Idea.ACCESSION | Idea.ORGANISM | FLAGS)}
    ids.update(i for i, title in enumerate(table.titles) if title.is_only(Idea.ROW))
    is_untitled = table.heading is not None and not table.heading[0]
    if is_untitled or (table.heading is None and counts_rows(table, 0)):
        ids.add(0)
    found = comparisons(table)
    results = [each.ratio for each in found] + [p for c in found for p in (c.adjusted_p, c.p)]
    ranked = [statistic.column for statistic in results if statistic]
    numbers = [column for column in number_columns(table) if column not in ids]
    # MaxQuant's plain intensities come before its normalised ones, which say more.
    normalised = [i for i in table.titled(Idea.INTENSITY) if len(table.titles[i].phrases) > 1]
    usual = [*table.titled(Idea.SAINT | Idea.MIST), *normalised, *table.titled(Idea.INTENSITY)]
    ranked += [column for column in usual if column in numbers] + numbers
    return [column for column in dict.fromkeys(ranked) if column != names][:_DEFAULT_VALUE_COUNT]


def _heading_is_a_hit(table: Table) -> bool:
    """A first row such as "TP53, tumor protein p53" has the words of a heading."""
    if not table.heading or any(title.is_only(NAMES | Idea.PREY) for title in table.titles):
        return False
    return table.heading[0].isupper() and best_known(table.heading[:1])[1] == 1


def _has_columns(table: Table) -> bool:
    """Whether a cell's column says what it is. Names in rows of several only look like a table."""
    texts, numbers = text_columns(table), number_columns(table)
    if table.heading:
        # "Gene names" above "TP53 MDM2" is no heading of two columns.
        has_values = any(not kind_of_name(table.titles[column]) for column in numbers)
        # Nor is "Annexin A2" above "Galectin 3".
        is_titled = not table.heading[0] or any(title.ideas for title in table.titles)
        return len(table.heading) > 1 and (table.separator != " " or (has_values and is_titled))
    if len(table) < 2 or table.width < 2 or not texts:
        return False
    # A group's name recurs beside its members.
    if table.width == 2 and table.separator != " " and table.rows.widths.min() == 2:
        fewer, more = sorted(len(set(cells)) for cells in table.spread)
        if 3 * fewer <= more and len(texts) == 2:
            return True
    if numbers == [0] and texts == [1]:
        return True  # Ranks or values before the names, which would pass for Entrez ids.
    if table.separator == "\t":
        cells = (table.sample[column] for column in texts)
        has_phrases = any(2 * sum(" " in cell for cell in each) > len(each) for each in cells)
        return (has_phrases and len(texts) > 1) or (bool(numbers) and table.width > 2)
    is_even = table.separator != " " or table.rows.widths.min() == table.width
    return len(texts) == 1 and len(numbers) > 1 and is_even
