"""Named sets: gene sets, reference complexes and purifications."""

import re
from dataclasses import replace

import numpy as np

from moduscape.core import limits
from moduscape.core.arrays import Array, incidence
from moduscape.core.dataset import Dataset, sort_names
from moduscape.data.datasets import with_origin
from moduscape.data.files import Source, unpack
from moduscape.data.networks import sift_weights
from moduscape.data.options import DEFAULTS, ReadOptions
from moduscape.data.readers.columns import titled, weight_candidates
from moduscape.data.readers.layout import Layout
from moduscape.data.sieve import Sieve
from moduscape.data.tables import Table, read_table

_MEMBER_WORDS = "subunits?|members?|genes?|proteins?|preys?|orfs?|nodes?|symbols?|components?"
_SET_NAME = re.compile(r"complex|cluster|module|^(cpx|set|go)\W?\d| ", re.IGNORECASE)
_SET_WORDS = "complex(es)?|cluster|module|set|pathway|term|group|hyperedge"


def read_gmt(source: Source) -> dict[str, list[str]]:
    """Each line holds a name, a description and the members."""
    return _named_sets(gmt_layout(read_table(source, heading=False)))


def read_named_sets(source: Source) -> dict[str, list[str]]:
    """GMT, Complex Portal, CORUM, a table of sets and members, or one set a line."""
    file = unpack(source)
    if file.name.lower().endswith(".gmt"):
        return read_gmt(file)
    table = read_table(file)
    members = 1 if _is_grouping(table) else None
    return _named_sets(recognise(table) or guess_sets(table, target=members))


def gmt_layout(table: Table) -> Layout:
    return Layout(table, "GMT", "sets", source=0, known=True, first_member=2)


def recognise(table: Table) -> Layout | None:
    members = table.find("Expanded participant list", "Expanded component list")
    if members is not None:
        name = table.find("Recommended name")
        return Layout(table, "Complex Portal", "sets", name, members, known=True, split=_accessions)
    members = table.find("subunits(Gene name)", "subunits(UniProt IDs)", "subunits_uniprot_id")
    if members is not None:
        name = table.find("ComplexName")
        return Layout(table, "CORUM", "sets", name, members, known=True, split=_listed_names)
    if table.heading is None and table.width > 2 and table.rows.widths.min() > 2:
        descriptions = [re.fullmatch("https?://.*|na|NA|", cell) for cell in table.sample[1]]
        if all(descriptions) and len(descriptions) > 1 and not table.is_numeric(2):
            return gmt_layout(table)
    return None


def guess_sets(table: Table, source: int | None = None, target: int | None = None) -> Layout:
    """With a column of members, or else one set a line. `source` and `target` are the user's."""
    bait = next(iter(titled(table, "baits?")), None)
    groups = [*titled(table, "purification|pulldown|ip"), bait, *titled(table, _SET_WORDS)]
    if source is None:
        source = next((column for column in groups if column is not None), None)
    members = [*titled(table, "preys?"), *titled(table, _MEMBER_WORDS)]
    members = [column for column in members if column not in (source, bait)]
    is_wide = bait is None and len(members) > 1 and members == list(range(members[0], table.width))
    if target is None and members and not (is_wide and len(set(table.rows.widths)) > 1):
        target = members[0]
    if target is None and table.width == 2 and (table.heading or _holds_lists(table, 1)):
        target = 0 if source == 1 else 1
    if target is None or table.width > len(table.heading or table.names):
        if source is None and all(map(_SET_NAME.search, table.sample[0])):
            source = 0
        first = 0 if source is None else source + 1
        return Layout(table, "one set a line", "sets", source, first_member=first)

    if source is None and table.width > 1:
        source = int(target == 0)
    scores = weight_candidates(table, (source, target, bait))
    score = scores[0] if len(scores) == 1 else None
    layout = Layout(table, "table of sets", "sets", source, target, score, bait=bait)
    names = [] if source is None else table.sample[source]
    if len(set(names)) >= 0.9 * len(names) and _holds_lists(table, target):
        return replace(layout, split=_listed_names)
    return layout if bait is None else replace(layout, format="bait-prey purifications")


def read_sets(layout: Layout, options: ReadOptions, weights: Array | None) -> Dataset:
    table = layout.table
    sieve = Sieve(table.source, len(table), table.describe)
    # Sets have no weights, so scores only serve a cut-off.
    if weights is not None and options.min_score is not None:
        sift_weights(weights, sieve, options)
    sets = [members for _, members in _collect(layout, options, sieve)]
    names = sort_names({name for members in sets for name in members})
    limits.check_limit(len(names), limits.MAX_NODES, "nodes")
    places = {name: place for place, name in enumerate(names)}
    # One order of sets too, whatever the file's.
    groups = sorted(sorted(places[name] for name in members) for members in sets)
    dataset = Dataset(table.source, "sets", tuple(names), sets=incidence(groups, len(names)))
    return with_origin(dataset, sieve.dropped)


def _collect(layout: Layout, options: ReadOptions, sieve: Sieve) -> list[tuple[str, list[str]]]:
    table = layout.table
    names = [""] * len(table) if layout.source is None else table.texts(layout.source)
    if layout.target is None:
        rows = [row[layout.first_member :] for row in table.rows.lists()]
    else:
        split = layout.split or (lambda cell: [cell])
        rows = [split(cell) for cell in table.texts(layout.target)]
    if layout.bait is not None:
        pairs = zip(table.texts(layout.bait), rows, strict=True)
        if options.without_baits:
            rows = [[prey for prey in preys if prey != bait] for bait, preys in pairs]
        else:
            rows = [[bait, *preys] for bait, preys in pairs]
    sieve.drop("no member", np.array([not any(row) for row in rows], bool))
    row_is_set = layout.source is None or layout.target is None or layout.split is not None
    if not row_is_set:
        sieve.drop("a name is missing", np.array([not name for name in names], bool))
    sieve.require_rows(f"sets when read as {layout.format}")

    sets: dict[int | str, tuple[str, list[str]]] = {}
    for row in np.flatnonzero(sieve.kept).tolist():
        name = names[row] or f"Line {table.lines[row]}"
        sets.setdefault(row if row_is_set else name, (name, []))[1].extend(rows[row])
    return [(name, list(dict.fromkeys(filter(None, members)))) for name, members in sets.values()]


def _named_sets(layout: Layout) -> dict[str, list[str]]:
    """Sets that share a name stay apart, as "name (2)"."""
    table = layout.table
    sets = _collect(layout, DEFAULTS, Sieve(table.source, len(table), table.describe))
    named: dict[str, list[str]] = {}
    repeats: dict[str, int] = {}
    for name, members in sets:
        free = name
        while free in named:
            repeats[name] = repeats.get(name, 1) + 1
            free = f"{name} ({repeats[name]})"
        named[free] = members
    return named


def _is_grouping(table: Table) -> bool:
    """Whether two untitled columns hold sets' names and their members, and are not just pairs."""
    if table.heading or table.width != 2:
        return False
    names, members = set(table.texts(0)), table.texts(1)
    return names.isdisjoint(members) and 2 * len(names) <= len(members)


def _holds_lists(table: Table, column: int) -> bool:
    cells = table.sample[column]
    return 2 * sum(len(_listed_names(cell)) > 1 for cell in cells) > len(cells)


def _listed_names(cell: str) -> list[str]:
    parts = re.split("[;,|]", cell)
    return [part.strip() for part in parts] if len(parts) > 1 else cell.split()


def _accessions(cell: str) -> list[str]:
    """Proteins only, without their counts, and without the isoform or chain: P04637-2(4)."""
    entries = (entry.strip() for entry in re.split(r"\(\d*\)|[|,\[\]]", cell))
    return [e.split("-")[0] for e in entries if not e.startswith(("CHEBI:", "URS", "CPX-", "EBI-"))]
