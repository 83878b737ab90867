"""The way in: any file or object as a dataset, and a look at it first."""

import itertools
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from moduscape.core.arrays import Array
from moduscape.core.dataset import Dataset, Kind, Origin
from moduscape.core.errors import InputError
from moduscape.data.datasets import with_origin
from moduscape.data.dense import thinned_if_dense
from moduscape.data.files import Source
from moduscape.data.filters import Filters, apply_filters, filter_nodes, score_range
from moduscape.data.messages import listed
from moduscape.data.options import DEFAULTS, ReadOptions
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.readers import edges, objects
from moduscape.data.readers.attributes import with_features, with_labels
from moduscape.data.readers.formats import find_layout, guesses_in, with_cutoffs
from moduscape.data.readers.layout import Layout
from moduscape.data.readers.points import read_points
from moduscape.data.readers.sets import organisms_in, read_sets

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Preview", "ReadOptions", "load_dataset", "preview"]

_PREVIEW_ROWS = 20
# Each of their edges is evidence, however many there are.
_DATABASES = ("STRING", "BioGRID", "PSI-MITAB")
_MONTH = "(jan|feb|mar|mär|mrz|apr|may|jun|jul|aug|sept?|oct|okt|nov|dec|dez)"
_DATE = re.compile(
    rf"\d\d?[-. /]+{_MONTH}([-. /]+\d+)?|{_MONTH}-\d\d"
    r"|\d{4}-\d\d-\d\d( .*)?|\d\d?[./]\d\d?[./]\d{2,4}",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Preview:
    """How a file would be read. Roles are among `columns`, and can go back into `ReadOptions`.

    known: the format settles the roles, so there is nothing to ask.
    doubt: the message that loading would stop with until the user chooses, or "".
    """

    format: str
    known: bool
    rows: pd.DataFrame
    row_count: int
    columns: tuple[str, ...]
    heading: bool
    sheets: tuple[str, ...]
    sheet: str
    kind: Kind
    source: str | None
    target: str | None
    weight: str | None
    label: str | None
    doubt: str
    filters: Filters


def load_dataset(
    source: Source | Any,
    options: ReadOptions = DEFAULTS,
    *,
    features: Source | pd.DataFrame | None = None,
    labels: Source | pd.DataFrame | None = None,
    hits: HitOptions | None = None,
) -> Dataset:
    """From a file, a frame, a networkx graph, a matrix, PyG's Data, or a dataset to filter.

    hits: which rows of a table of baits and preys, or of any other, count.
    """
    if objects.is_numbered(source):
        source = objects.read_numbered(source, options)
    if isinstance(source, Dataset):
        return apply_filters(_with_tables(source, features, labels), options)
    layout = find_layout(source, options)
    if layout.doubt:
        raise InputError(layout.doubt)
    layout = with_cutoffs(layout, hits or HitOptions())
    dataset = _with_tables(_read(layout, options), features, labels)
    dataset = filter_nodes(dataset, options)
    keeps_all = options.all_edges or layout.format.startswith(_DATABASES)
    return dataset if keeps_all else thinned_if_dense(dataset)


def preview(source: Source | Any, options: ReadOptions = DEFAULTS) -> Preview:
    layout = find_layout(source, options)
    table, doubt = layout.table, layout.doubt
    try:
        weights = edges.weights_of(layout, options)
    except InputError as error:
        weights, doubt = None, doubt or str(error)

    def name(column: int | None) -> str | None:
        return None if column is None else table.names[column]

    return Preview(
        format=layout.format,
        known=layout.known,
        rows=table.frame(_PREVIEW_ROWS),
        row_count=len(table),
        columns=table.names,
        heading=table.heading is not None,
        sheets=table.sheets,
        sheet=table.sheet,
        kind=layout.kind,
        source=name(layout.source),
        target=name(layout.target),
        weight=name(layout.weight),
        label=name(layout.label),
        doubt=doubt,
        filters=_filters_of(layout, weights),
    )


def _read(layout: Layout, options: ReadOptions) -> Dataset:
    table = layout.table
    weights = edges.weights_of(layout, options)
    _filters_of(layout, weights).check(options, table.source)
    if layout.kind == "points":
        dataset = read_points(layout)
    elif layout.kind == "sets":
        dataset = read_sets(layout, options, weights)
    else:
        dataset = edges.read_network(layout, options, weights)
    origin = Origin(
        table.source,
        layout.format,
        options.chosen(),
        table.skipped + dataset.origin.dropped,
        (*guesses_in(layout), *dataset.origin.notes),
        curated_edges=edges.is_curated(layout, options),
        organism=dataset.origin.organism,
    )
    name = Path(table.source.removesuffix(".gz").removesuffix(".zip")).stem or table.source
    return _warning_of_dates(replace(dataset, name=name, origin=origin))


def _with_tables(dataset: Dataset, features: Any, labels: Any) -> Dataset:
    if features is not None:
        dataset = with_features(dataset, features)
    return dataset if labels is None else with_labels(dataset, labels)


def _filters_of(layout: Layout, weights: Array | None) -> Filters:
    taxa = organisms_in(layout.table) if layout.kind == "sets" else edges.taxa_in(layout)
    return Filters(
        min_score=None if weights is None else score_range(weights),
        channels=tuple(layout.channels),
        physical_only=layout.physical is not None,
        cross_species=len(taxa) > 1 and layout.kind == "network",
        taxon=taxa,
        without_baits=layout.bait is not None,
        without=layout.kind != "points",
        max_degree=layout.kind != "points",
        largest_component=layout.kind == "network",
    )


def _warning_of_dates(dataset: Dataset) -> Dataset:
    dates = list(filter(_DATE.fullmatch, itertools.filterfalse(str.isalnum, dataset.nodes)))
    if not dates:
        return dataset
    note = (
        "These names look like gene symbols that a spreadsheet turned into dates, "
        f"and are kept as written: {listed(dates, 40)}."
    )
    return with_origin(dataset, notes=[note])
