"""An experiment's table, read with no network: its comparisons, their numbers and their hits."""

import hashlib
import threading
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cachetools import LRUCache, cached

from moduscape.core import limits
from moduscape.core.dataset import Origin
from moduscape.core.errors import InputError, SettingsError
from moduscape.core.experiment import Design
from moduscape.data.columns.contents import number_columns
from moduscape.data.experiments.filtering import holds
from moduscape.data.experiments.gathering import Numbers, gather
from moduscape.data.experiments.guesses import column_guesses
from moduscape.data.experiments.layout import Layout, lay_out
from moduscape.data.experiments.options import HOLDS, TESTS, ExperimentOptions, Guess, Holds, Test
from moduscape.data.experiments.parts import Part
from moduscape.data.experiments.rules import default_rule
from moduscape.data.experiments.sources import ExperimentSource, open_source
from moduscape.data.files import Upload, read_bytes
from moduscape.data.messages import listed
from moduscape.data.names.genes import recognise_organism
from moduscape.data.names.organisms import ORGANISMS, Organism, find_organism
from moduscape.data.parsing.titles import subject_key
from moduscape.data.proteins.hit_columns import format_of
from moduscape.data.proteins.hit_options import Cutoff

MAX_CELLS = 10_000_000
_KEPT_BYTES = 200 * 1024**2
_GUESS = ExperimentOptions()


@dataclass(frozen=True, eq=False)
class ExperimentTable:
    """An `Experiment` whose names are yet to be matched.

    spares: for each name, another to try, or "".
    guesses: the choices that apply to this table, in the order in which they build on each other.
    """

    design: Design
    test: Test
    comparisons: tuple[str, ...]
    names: tuple[str, ...]
    spares: tuple[str, ...]
    numbers: Numbers
    organism: Organism | None
    guesses: tuple[Guess, ...]
    origin: Origin


def read_experiment(
    source: ExperimentSource, options: ExperimentOptions = _GUESS
) -> ExperimentTable:
    """From a file, pasted text or a list.

    The last few tables, of 40 MB in all, stay parsed by a digest of their bytes. So a second call
    that changes only the cut-offs, the comparisons, the organism or the test reads nothing again.
    """
    if isinstance(source, Path):
        source = Upload(source.name, read_bytes(source))
    layout = _laid_out(source, options)
    if not (options.holds or options.cutoffs):
        _refuse_raw_values(layout)
    every = _with_distinct_names(layout.parts)
    parts = _chosen(every, options)
    limits.check_limit(len(parts) * len(layout.names), MAX_CELLS, "comparisons × proteins")
    # A rule of the user's own is only needed where some rows fail it.
    content = options.holds or holds(every) or ("measured" if options.cutoffs else "hits")
    if options.test == "ranks":
        content = options.holds or "measured"
    test = _test(parts, options, content)
    cutoffs = default_rule(every, content) if options.cutoffs is None else options.cutoffs
    numbers = gather(layout, parts, cutoffs, options.values, test, content)
    organism = find_organism(options.organism) if options.organism else _organism(layout)

    names, table = tuple(part.name for part in parts), layout.sheets[0].table
    guesses = [Guess("Organism", "organism", organism.name if organism else "", tuple(ORGANISMS))]
    guesses += column_guesses(layout)
    if len(every) > 1:
        guesses.append(Guess("Comparisons", "comparisons", names, tuple(p.name for p in every)))
    if table.width > 1 and (parts[0].columns.roles or parts[0].table.width > 2 or cutoffs):
        guesses.append(Guess("The table holds", "holds", content, HOLDS))
        guesses.append(Guess("Cut-off", "cutoffs", " and ".join(map(str, cutoffs))))
    if _can_be_ranked(parts):
        guesses.append(Guess("Test", "test", test, TESTS))
    chosen = {guess.field: guess.value for guess in guesses if guess.value}
    origin = Origin(
        table.source,
        layout.listed.origin.format if layout.listed else format_of(table),
        chosen | {"cutoffs": tuple(map(str, cutoffs))},
        tuple(dropped for sheet in layout.sheets for dropped in sheet.dropped),
        (*_of_sheets(layout, options), *_notes(parts, cutoffs, content), *numbers.notes),
        organism=organism.name if organism else "",
    )
    design = _design(parts[0])
    return ExperimentTable(
        design, test, names, layout.names, layout.spares, numbers, organism, tuple(guesses), origin
    )


def _key(source: ExperimentSource, options: ExperimentOptions) -> Hashable:
    """Without the options that apply once the table is laid out."""
    rest = replace(
        options,
        cutoffs=None,
        values=None,
        bait=None,
        comparisons=None,
        holds=None,
        organism=None,
        test=None,
    )
    if isinstance(source, Upload):
        return source.name, hashlib.sha256(source.content).digest(), rest
    return source, rest


def _size(layout: Layout) -> int:
    """With the columns and numbers that a table keeps."""
    return 2**24 + sum(4 * sheet.table.rows.blocks.nbytes for sheet in layout.sheets)


@cached(LRUCache(_KEPT_BYTES, _size), _key, threading.Lock())
def _laid_out(source: ExperimentSource, options: ExperimentOptions) -> Layout:
    return lay_out(open_source(source, options), options)


def _refuse_raw_values(layout: Layout) -> None:
    table, raw = layout.sheets[0].table, layout.sheets[0].raw
    if raw:
        titles = listed([table.names[column] for column in raw], 3)
        raise InputError(
            f"{table.source} has raw values for each sample ({titles}), but no ratio, p-value or "
            "score that compares them. Test the samples first (with limma, DESeq2, Perseus, "
            "MSstats or SAINT), and bring that table. If every row is a hit, say --holds hits."
        )


def _with_distinct_names(parts: list[Part]) -> list[Part]:
    seen: Counter[str] = Counter()
    distinct = []
    for part in parts:
        seen[part.name] += 1
        is_repeat = seen[part.name] > 1
        distinct.append(
            replace(part, name=f"{part.name} ({seen[part.name]})") if is_repeat else part
        )
    return distinct


def _chosen(parts: list[Part], options: ExperimentOptions) -> list[Part]:
    wanted = options.comparisons if options.bait is None else (options.bait,)
    if wanted is None:
        return parts
    known = {subject_key(part.name): part for part in parts} | {part.name: part for part in parts}
    found = [known.get(name) or known.get(subject_key(name) or name) for name in wanted]
    if not found or None in found:
        problem = f"has no comparison called {wanted[found.index(None)]}" if found else "needs one"
        names = listed([part.name for part in parts], 12)
        raise SettingsError(f"{parts[0].table.source} {problem}; it has {names}.")
    return [part for part in parts if part in found]


def _can_be_ranked(parts: Sequence[Part]) -> bool:
    return all(p.columns.ratio or p.columns.statistic or p.columns.falls for p in parts)


def _test(parts: Sequence[Part], options: ExperimentOptions, content: Holds) -> Test:
    is_possible = _can_be_ranked(parts) and content == "measured"
    if options.test == "ranks" and not is_possible:
        raise SettingsError(
            f"Ranking needs a ratio for every protein that was measured, which "
            f"{parts[0].table.source} lacks; name its column with --ratios, or test the overlap."
        )
    is_best = is_possible and not options.cutoffs and not parts[0].is_bait
    return options.test or ("ranks" if is_best else "overlap")


def _design(part: Part) -> Design:
    if part.is_bait:
        return "baits"
    return "contrasts" if part.columns.roles.keys() - {"significant"} else "list"


def _organism(layout: Layout) -> Organism | None:
    return recognise_organism(layout.names) or recognise_organism([*filter(None, layout.spares)])


def _of_sheets(layout: Layout, options: ExperimentOptions) -> list[str]:
    read = [sheet.table.sheet for sheet in layout.sheets]
    others = [sheet for sheet in layout.sheets[0].table.sheets if sheet not in read]
    if not others or options.sheet:
        return []
    return [f"Sheets left out, as they hold less: {listed(others)}; --sheet reads one."]


def _notes(parts: Sequence[Part], cutoffs: Sequence[Cutoff], content: Holds) -> list[str]:
    if content == "measured":
        return []
    if not parts[0].columns.roles:
        has_numbers = bool(number_columns(parts[0].table)) and not cutoffs
        note = "No score, ratio or p-value was found, so every row is a hit; --cutoff sets a rule."
        return [note] * has_numbers
    every_row = "" if cutoffs else "every row counts and "
    return [
        f"The table holds only hits, so {every_row}it cannot be the background; "
        "--background gives the proteins that were measured."
    ]
