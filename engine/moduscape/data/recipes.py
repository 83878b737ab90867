"""What goes into a dataset, as one value, and the one pipeline that builds it.

The readers load Arrow, which an example does not need, so each is imported where it is used.
"""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from moduscape.core.context import Context, reporting_to
from moduscape.core.dataset import Dataset
from moduscape.core.errors import ModuscapeError, SettingsError
from moduscape.data.examples import DEFAULT_EXAMPLE, EXAMPLES, load_example
from moduscape.data.files import Upload
from moduscape.data.options import DEFAULTS, ReadOptions
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.services.yeast_networks import YEAST_NETWORKS

if TYPE_CHECKING:
    from moduscape.data.proteins.lists import ProteinList

WHOLE_STRING, LIVE_STRING = "string", "string-live"
STRING_MIN_SCORE = 0.4
_FAILING_ROWS = 100


@dataclass(frozen=True)
class Recipe[File]:
    """The fields mean what `moduscape.load`'s parameters do.

    source: an example's name, one such as "string:mouse", or anything that `load_dataset` takes.
    proteins: pasted text, a file that `hits` tells how to read, or a `ProteinList`.
    hits: without `proteins`, its cut-offs apply to the source's own rows.
    background: all that was measured. Without it, a hit table's own rows may serve.
    """

    source: str | File = DEFAULT_EXAMPLE
    options: ReadOptions = DEFAULTS
    features: File | None = None
    labels: File | None = None
    proteins: str | File | None = None
    hits: HitOptions = field(default_factory=HitOptions)
    linkers: bool = False
    around: str | None = None
    size: int = 50
    go_features: bool = False
    values: File | None = None
    background: File | None = None


def string_service(source: Any) -> tuple[str, str]:
    """Which STRING a source names, and the organism; or two empty texts."""
    service, _, organism = source.partition(":") if isinstance(source, str) else ("", "", "")
    return (service, organism) if service in (WHOLE_STRING, LIVE_STRING) and organism else ("", "")


def is_named_source(source: Any) -> bool:
    return isinstance(source, str) and (
        source in EXAMPLES or source in YEAST_NETWORKS or any(string_service(source))
    )


def build(context: Context, recipe: Recipe[Any]) -> Dataset:
    if recipe.proteins is not None and recipe.around is not None:
        raise SettingsError("Give either a list of proteins or one to look around, not both.")
    if recipe.linkers and recipe.proteins is None:
        raise SettingsError("Linkers join the proteins of a list, and no list was given.")
    if recipe.background is not None and recipe.proteins is None:
        raise SettingsError("A background goes with a list of proteins, and no list was given.")
    context.progress("Reading the data")
    with reporting_to(context):
        proteins = read_proteins(recipe)
        if any(string_service(recipe.source)):
            rest = recipe.options.model_copy(update={"min_score": None, "physical_only": None})
            dataset = _read(_from_string(context, recipe, proteins), rest, recipe)
        else:
            # Filters come first, so that a neighbourhood has its size and linkers strong edges.
            whole = _read(_resolved(context, recipe.source), recipe.options, recipe)
            dataset = _part_of(context, whole, recipe, proteins)
        return _with_extras(dataset, recipe)


def read_proteins(recipe: Recipe[Any]) -> ProteinList | None:
    if recipe.proteins is None:
        return None
    from moduscape.data.proteins.hit_tables import parse_protein_list, read_hit_table
    from moduscape.data.proteins.lists import ProteinList

    if isinstance(recipe.proteins, ProteinList):
        return recipe.proteins
    if isinstance(recipe.proteins, str):
        return parse_protein_list(recipe.proteins, recipe.hits)
    return read_hit_table(recipe.proteins, recipe.hits)


def _read_measured(recipe: Recipe[Any], hits: ProteinList) -> ProteinList | None:
    from moduscape.data.proteins.hit_tables import read_measured
    from moduscape.data.proteins.lists import ProteinList

    if isinstance(recipe.background, ProteinList):
        return recipe.background
    if recipe.background is not None:
        return read_measured(recipe.background, HitOptions(values=()))
    if not hits.origin.options.get("cutoffs"):
        return None
    table: Any = recipe.proteins
    if isinstance(table, str):
        table = Upload(hits.origin.source, table.encode(errors="replace"))
    rows = read_measured(table, replace(recipe.hits, cutoffs=(), bait=None, values=()))
    # A table in which only a few rows fail was filtered before, and no longer shows what was seen.
    is_whole = len(rows) - len(hits) >= min(len(hits), _FAILING_ROWS)
    return rows if is_whole and not _holds_only_hits(table, recipe.hits) else None


def _holds_only_hits(table: Any, hits: HitOptions) -> bool:
    """As a list of marker genes does, many of which still fail a stricter cut-off."""
    from moduscape.data.experiments.options import ExperimentOptions
    from moduscape.data.experiments.reading import read_experiment

    try:
        read = read_experiment(table, ExperimentOptions(**vars(hits)))
    except ModuscapeError:
        return False
    return read.origin.options.get("holds") == "hits"


def _resolved(context: Context, source: Any) -> Any:
    if not isinstance(source, str):
        return source
    return (
        YEAST_NETWORKS[source].load(context) if source in YEAST_NETWORKS else load_example(source)
    )


def _read(source: Any, options: ReadOptions, recipe: Recipe[Any]) -> Dataset:
    has_tables = recipe.features is not None or recipe.labels is not None
    if isinstance(source, Dataset) and not options.chosen() and not has_tables:
        return source
    from moduscape.data.loading import load_dataset

    hits = recipe.hits if recipe.proteins is None else None
    return load_dataset(source, options, features=recipe.features, labels=recipe.labels, hits=hits)


def _part_of(
    context: Context, whole: Dataset, recipe: Recipe[Any], proteins: ProteinList | None
) -> Dataset:
    if proteins is not None:
        from moduscape.data.proteins.networks import network_from_list

        return network_from_list(
            context, proteins, whole, recipe.linkers, _read_measured(recipe, proteins)
        )
    if recipe.around is not None:
        from moduscape.data.proteins.networks import neighbourhood

        return neighbourhood(context, recipe.around, recipe.size, whole)
    return whole


def _from_string(context: Context, recipe: Recipe[Any], proteins: ProteinList | None) -> Dataset:
    from moduscape.data.proteins.live import string_neighbourhood, string_network
    from moduscape.data.services.string_downloads import whole_string_network

    (service, organism), options = string_service(recipe.source), recipe.options
    min_score = STRING_MIN_SCORE if options.min_score is None else options.min_score
    if service == WHOLE_STRING:
        if options.physical_only:
            raise SettingsError("Only live STRING can keep to physical interactions.")
        whole = whole_string_network(context, organism, min_score)
        return _part_of(context, whole, recipe, proteins)
    query = (organism, min_score, bool(options.physical_only))
    if recipe.around is not None:
        return string_neighbourhood(context, recipe.around, recipe.size, *query)
    if proteins is None or recipe.linkers:
        raise SettingsError(
            "Live STRING needs a list or one protein, and cannot add linkers. "
            "Use the organism's whole network instead."
        )
    return string_network(context, proteins, *query, _read_measured(recipe, proteins))


def _with_extras(dataset: Dataset, recipe: Recipe[Any]) -> Dataset:
    if recipe.go_features:
        from moduscape.data.proteins.go_features import with_go_features

        dataset = with_go_features(dataset)
    if recipe.values:
        from moduscape.data.proteins.values import attach_values

        dataset = attach_values(dataset, recipe.values)
    return dataset
