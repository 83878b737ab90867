"""The choices behind a reading, to be shown and changed."""

from collections.abc import Iterable, Iterator

from moduscape.data.columns.contents import number_columns
from moduscape.data.columns.names import name_columns
from moduscape.data.experiments.grouping import candidates
from moduscape.data.experiments.layout import Layout
from moduscape.data.experiments.options import SCALES, Guess
from moduscape.data.experiments.parts import Part
from moduscape.data.proteins.hit_columns import STACKED


def column_guesses(layout: Layout) -> Iterator[Guess]:
    """Of several sheets, the first stands for all."""
    sheet, part = layout.sheets[0], layout.sheets[0].parts[0]
    table = sheet.table

    def titles(columns: Iterable[int]) -> tuple[str, ...]:
        return tuple(table.names[column] for column in dict.fromkeys(columns))

    if len(table.sheets) > 1 and len(layout.sheets) == 1:
        yield Guess("Sheet", "sheet", table.sheet, table.sheets)
    if layout.listed or table.names[1:] == STACKED[1:]:
        return
    names = titles(sorted([sheet.names, *name_columns(table)]))
    yield Guess("Names", "names", table.names[sheet.names], names)
    if groups := [column for column in (*sheet.by, *candidates(table)) if column != sheet.names]:
        label = "Baits from" if part.is_bait else "Comparisons from"
        yield Guess(label, "by", titles(sheet.by), titles(groups))
    if part.is_bait:
        return
    ratios = [ratio.column for each in sheet.parts if (ratio := each.columns.ratio)]
    tests = [p.column for each in sheet.parts if (p := each.columns.p or each.columns.adjusted_p)]
    numeric = [column for column in number_columns(table) if column != sheet.names]
    if numbers := titles(sorted([*numeric, *ratios, *tests])):
        yield Guess("Ratios", "ratios", titles(ratios), numbers)
        yield from _scale(part)
        yield Guess("p-values", "p", titles(tests), numbers)


def _scale(part: Part) -> Iterator[Guess]:
    if scale := part.ratio_scale:
        yield Guess("Scale of the ratios", "scale", scale, SCALES)
