"""`moduscape.load`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from moduscape.api.context import Listener, local_context
from moduscape.api.files import PathLike, as_source, as_table
from moduscape.core.dataset import Dataset
from moduscape.data.files import Upload
from moduscape.data.options import ReadOptions
from moduscape.data.proteins.hit_options import Cutoff, HitOptions
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.recipes import Recipe, is_named_source
from moduscape.runs.runfile import dataset_of


def load(
    data: Any,
    *,
    features: Any = None,
    labels: Any = None,
    values: Any = None,
    go_features: bool = False,
    proteins: PathLike | Iterable[str] | None = None,
    names: str | None = None,
    cutoffs: Sequence[str] | None = None,
    bait: str | None = None,
    keep_flagged: bool = False,
    background: PathLike | Iterable[str] | None = None,
    linkers: bool = False,
    around: str | None = None,
    size: int = 50,
    progress: Listener = None,
    **options: Any,
) -> Dataset:
    """Read an example's name, a path, a pandas frame, a networkx graph, a matrix or PyG's Data.

    "string:mouse" downloads that organism's STRING network once; "string-live:mouse" sends the
    names of `proteins` or `around` to STRING instead.

    features, labels, values: tables with a node's name in the first column.
    go_features: give proteins their GO terms as features, which makes enrichment circular.
    proteins: keep only these, given as names or as a hit table (a file or a frame). In a table,
        `names` is their column, `cutoffs` are such as "BFDR <= 0.05", and `keep_flagged` keeps
        contaminants. Without `proteins`, `cutoffs`, `bait` and `keep_flagged` apply to `data`.
    background: all that was measured, for q and enrichment. A full hit table is its own.
    linkers: also keep a few proteins that join them.
    around, size: keep one protein's neighbourhood of this size.
    options: columns and filters, as in `moduscape convert --help`.
    """
    read = ReadOptions(**options)
    hits = HitOptions(
        names, None, parsed_cutoffs(cutoffs), keep_flagged, bait, decimal=read.decimal
    )
    if is_named_source(data):
        # An example has no sheets, so these are the hit table's.
        hits = replace(hits, sheet=read.sheet, heading=read.heading)
    recipe = Recipe(
        data if is_named_source(data) else as_source(data),
        read,
        features=as_source(features),
        labels=as_source(labels),
        proteins=as_proteins(proteins),
        background=as_proteins(background),
        hits=hits,
        linkers=linkers,
        around=around,
        size=size,
        go_features=go_features,
        values=None if isinstance(values, str) and not values else as_table(values),
    )
    return dataset_of(local_context(progress), recipe)


def as_proteins(proteins: Any) -> Path | Upload | ProteinList | None:
    listed = as_table(proteins)
    return (
        listed if isinstance(listed, Path | Upload | None) else ProteinList(tuple(map(str, listed)))
    )


def parsed_cutoffs(cutoffs: Sequence[str] | None) -> tuple[Cutoff, ...] | None:
    rules = [cutoffs] if isinstance(cutoffs, str) else cutoffs
    return None if rules is None else Cutoff.parse_all("\n".join(rules))
