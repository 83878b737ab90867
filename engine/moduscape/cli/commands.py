"""What each command does. Tables go to the output; everything else is said on standard error."""

import inspect
from argparse import Namespace
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import Any

from moduscape import api
from moduscape.analysis.knowledge import Knowledge
from moduscape.api.clustering import Result, result_of
from moduscape.api.experiments import OPTIONS as EXPERIMENT_OPTIONS
from moduscape.api.files import as_source, checked_output, save
from moduscape.api.sweeping import run_entries
from moduscape.cli.reporting import Reporter
from moduscape.cli.streams import write_output
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError, SettingsError
from moduscape.core.settings import parse_value
from moduscape.core.words import counted
from moduscape.data.messages import how_it_was_read
from moduscape.data.options import ReadOptions
from moduscape.export.experiment.formats import EXPERIMENT_EXTENSIONS, experiment_bytes
from moduscape.export.formats import (
    DATASET_EXTENSIONS,
    GRAPH_EXTENSIONS,
    PICTURE_EXTENSIONS,
    RUN_EXTENSIONS,
    dataset_bytes,
    run_bytes,
)
from moduscape.export.tables import TABLE_EXTENSIONS, table_bytes
from moduscape.methods.reference import methods_reference
from moduscape.methods.registry import find_method
from moduscape.plots.drawing.subject import check_value
from moduscape.runs.run import Request
from moduscape.runs.runfile import EXTENSION
from moduscape.studies.experiments import find_experiment
from moduscape.studies.sweeps import parse_values, sweep_entries

# Makes a file's bytes, given its extension.
Content = Callable[[str], bytes]

_FILE_OPTIONS = (
    "input",
    "table",
    "network",
    "features",
    "labels",
    "values",
    "proteins",
    "clusters",
    "reference",
    "gaf",
    "obo",
    "gmt",
    "background",
)


def hits(options: Namespace, reporter: Reporter) -> None:
    write = _writer(options, reporter, EXPERIMENT_EXTENSIONS)
    look = _look(options, ("figure",))
    reporter.begin("Reading")
    names = (*EXPERIMENT_OPTIONS, "network", "background", "max_q")
    result = api.hits(options.table, progress=reporter.progress, **_given(options, names))
    if options.figure == "Dot plot":
        reporter.begin("Drawing")
        result.save_figure(options.output, options.figure)
    else:
        write(partial(experiment_bytes, result.run, result.findings, **look))
    _say_all([*result.guesses, f"Network: {result.run.dataset.name}", *result.notes], reporter)
    reporter.say(result.findings.caption)
    _say_caveats([] if result.explanation else [result.findings.caveat], reporter)
    reporter.say(f"{result.headline}. {result.explanation}".strip())


def cluster(options: Namespace, reporter: Reporter) -> None:
    write = _writer(options, reporter, RUN_EXTENSIONS)
    look = _look(options)
    table_writers = {
        table: _file_writer(options, reporter, file, TABLE_EXTENSIONS)
        for table, file in ((Result.embedding, options.embedding), (Result.curves, options.curves))
        if file is not None
    }
    dataset = _load(options, reporter)
    check_value(options.colour_by, dataset.values)
    chosen = _chosen_settings(options, dataset)
    request = Request.of(dataset, options.method, chosen, options.seed, options.device)
    reporter.begin("Clustering")
    result = result_of(request, reporter.progress)
    if options.reruns:
        result = result.with_reruns(reporter.progress)
    if options.stability:
        result = result.with_stability(reporter.progress)
    write(partial(run_bytes, result.run, result.findings, **look))
    for table, write_table in table_writers.items():
        write_table(partial(table_bytes, table(result)))

    clustering, significance = result.run.clustering, result.findings.significance
    _say_how_it_was_read(dataset, reporter)
    passed = ""
    if significance:
        passed = f", {significance.significant.sum():,} with q ≤ 0.05"
        if result.findings.greys_by_q and (clustering.parents >= 0).any():
            passed += f" ({result.findings.top_level.sum():,} of those top-level)"
    reporter.say(
        f"{request.method} found {clustering.in_words}{passed}, holding "
        f"{clustering.coverage:.0%} of the nodes, "
        f"in {result.run.seconds:.2f} s on {clustering.device}."
    )
    _say_all(clustering.notes, reporter)
    if scores := result.scores():
        reporter.say(", ".join(f"{name} {value:.3f}" for name, value in scores.items()))
    _say_caveats(result.caveats(), reporter)


def convert(options: Namespace, reporter: Reporter) -> None:
    write = _writer(options, reporter, DATASET_EXTENSIONS)
    # A change of format loses nothing unasked.
    options.all_edges = options.all_edges is not False
    dataset = _load(options, reporter)
    write(partial(dataset_bytes, dataset))
    _say_how_it_was_read(dataset, reporter)


def enrich(options: Namespace, reporter: Reporter) -> None:
    write = _writer(options, reporter, TABLE_EXTENSIONS)
    reporter.begin("Reading")
    names = ("organism", "gaf", "obo", "gmt", "download", "background", "evidence", "max_q")
    terms = api.enrich(
        options.clusters,
        aspects=[aspect.strip() for aspect in options.aspects.split(",")],
        progress=reporter.progress,
        **{name: getattr(options, name) for name in names},
    )
    write(partial(table_bytes, terms.to_frame()))
    _say_all(terms.notes, reporter)
    reporter.say(terms.caption)


def score(options: Namespace, reporter: Reporter) -> None:
    write = _writer(options, reporter, TABLE_EXTENSIONS)
    reporter.begin("Scoring")
    run = api.open_run(options.clusters) if options.clusters.lower().endswith(EXTENSION) else None
    where = {"organism": options.organism, "progress": reporter.progress}
    scores = api.score(run or options.clusters, options.reference, **where)
    write(partial(table_bytes, scores))
    _say_all(scores.attrs["notes"], reporter)
    _say_caveats(run.caveats() if run else (), reporter)


def sweep(options: Namespace, reporter: Reporter) -> None:
    write = _writer(options, reporter, TABLE_EXTENSIONS)
    dataset = _load(options, reporter)
    chosen = _chosen_settings(options, dataset)
    base = Request.of(dataset, options.method, chosen, options.seed, options.device)
    vary = {name: parse_values(text) for name, text in _assignments("--vary", options.vary)}
    entries = sweep_entries(
        base, Knowledge(dataset), vary, options.seeds, stability=options.stability
    )
    _say_how_it_was_read(dataset, reporter)
    table = run_entries(entries, options.scheduler, options.workers, reporter.progress)
    write(partial(table_bytes, table))
    if "problem" in table:
        problems = table["problem"].dropna()
        reporter.say(f"{counted(len(problems), 'run')} failed. {problems.iloc[0]}")
    reporter.say(api.Sweep(table).verdict())
    _say_caveats(base.caveats, reporter)


def reproduce(options: Namespace, reporter: Reporter) -> None:
    write = _writer(options, reporter, TABLE_EXTENSIONS)
    experiment = find_experiment(options.experiment)
    reporter.say(f"{experiment.title}. {experiment.claim}")
    where = {"scheduler": options.scheduler, "workers": options.workers}
    table = api.reproduce(
        options.experiment, full=options.full, progress=reporter.progress, **where
    )
    write(partial(table_bytes, table))


def methods(options: Namespace, reporter: Reporter) -> None:
    _to_screen(reporter, methods_reference().encode())


def _look(options: Namespace, more: Iterable[str] = ()) -> dict[str, Any]:
    """The figure's options, checked before the work."""
    if not _given(options, ("width", "colour_by", *more)):
        return {}
    from moduscape.plots.drawing.sizes import check_width

    suitable = PICTURE_EXTENSIONS + GRAPH_EXTENSIONS * (not _given(options, more))
    if not (options.output or "").lower().endswith(suitable):
        raise SettingsError(f"The figure's options need -o with {', '.join(suitable)}.")
    check_width(options.width)
    return {"width_mm": options.width, "by_value": options.colour_by}


def _writer(
    options: Namespace, reporter: Reporter, extensions: Collection[str]
) -> Callable[[Content], None]:
    """Checks the output's name now, before the work."""
    if options.output is None:
        return lambda content: _to_screen(reporter, content(".tsv"))
    return _file_writer(options, reporter, options.output, extensions)


def _file_writer(
    options: Namespace, reporter: Reporter, file: str, extensions: Collection[str]
) -> Callable[[Content], None]:
    path = checked_output(file, extensions)
    inputs = (as_source(getattr(options, name, None)) for name in _FILE_OPTIONS)
    if path.exists() and any(file and file.exists() and path.samefile(file) for file in inputs):
        raise InputError(f"{path.name} is also an input; choose another name for the output.")

    def write(content: Content) -> None:
        reporter.begin(f"Writing {path.name}")
        save(path, extensions, content)

    return write


def _to_screen(reporter: Reporter, content: bytes) -> None:
    reporter.rest()
    write_output(content)


def _load(options: Namespace, reporter: Reporter) -> Dataset:
    names = (*ReadOptions.model_fields, *inspect.signature(api.load).parameters)
    reporter.begin("Reading")
    return api.load(options.input, progress=reporter.progress, **_given(options, names))


def _given(options: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name, None)) is not None}


def _chosen_settings(options: Namespace, dataset: Dataset) -> dict[str, Any]:
    method = find_method(options.method, dataset)
    presets = method.settings.presets
    if options.preset is not None and options.preset not in presets:
        offered = ", ".join(presets) or "none"
        raise SettingsError(f"{method.name} has no preset {options.preset}; it has {offered}.")
    typed = {name: parse_value(text) for name, text in _assignments("--set", options.set)}
    return presets.get(options.preset, {}) | typed


def _assignments(option: str, given: list[str]) -> Iterator[tuple[str, str]]:
    for assignment in given:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise SettingsError(f"{option} takes NAME=VALUE, not {assignment}.")
        yield name, value


def _say_caveats(caveats: Iterable[str], reporter: Reporter) -> None:
    for caveat in caveats:
        reporter.say(f"Caveat: {caveat}")


def _say_how_it_was_read(dataset: Dataset, reporter: Reporter) -> None:
    edges = f" and {counted(dataset.edge_count, 'edge')}" if dataset.kind == "network" else ""
    reporter.say(f"{dataset.name}: {dataset.size:,} nodes{edges}.")
    _say_all(how_it_was_read(dataset.origin), reporter)


def _say_all(sentences: Iterable[str], reporter: Reporter) -> None:
    for sentence in sentences:
        reporter.say(sentence)
