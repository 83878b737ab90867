"""`moduscape.hits`."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from moduscape.analysis.experiment.findings import ExperimentFindings, check_max_q
from moduscape.analysis.knowledge import Knowledge
from moduscape.api.clustering import Result, as_result
from moduscape.api.context import Listener, kept_on_disk, local_context
from moduscape.api.experiment_result import ExperimentResult
from moduscape.api.loading import as_proteins, load, parsed_cutoffs
from moduscape.core.context import Context, reporting_to
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError, SettingsError
from moduscape.core.evidence import MAX_Q
from moduscape.data.examples import default_network
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.messages import listed
from moduscape.data.services.yeast_networks import YEAST_NETWORKS
from moduscape.studies.attachments import findings_of
from moduscape.studies.experiment_runs import named_modules

if TYPE_CHECKING:
    from moduscape.data.experiments.reading import ExperimentTable

OPTIONS = tuple(field.name for field in dataclasses.fields(ExperimentOptions))
_SEVERAL = ("by", "comparisons", "ratios", "p", "values")


def hits(
    table: Any,
    network: Any = None,
    *,
    cutoffs: Sequence[str] | None = None,
    background: Any = None,
    max_q: float | None = None,
    progress: Listener = None,
    **options: Any,
) -> ExperimentResult:
    """Find the modules of a whole network that each bait, contrast or list points to.

    table: a path, a data frame, a list of names, a dict of such lists, or a series of signed
        numbers by name; or a run file that holds an experiment.
    network: anything that `load` reads, or else the organism's default. A result of `cluster`, or
        its run file, brings its own clusters.
    cutoffs: such as "BFDR <= 0.05". background: the proteins that were measured, given as `table`.
    max_q: the largest q to report (0.05).
    options: replace what is guessed about the table, as in `moduscape hits --help`.
    """
    from moduscape.data.experiments.matching import match_experiment
    from moduscape.data.experiments.reading import read_experiment

    check_max_q(MAX_Q if max_q is None else max_q)
    if saved := as_result(table):
        given = any(each is not None for each in (network, cutoffs, background, *options.values()))
        return _reopened(saved, max_q, is_changed=given)
    if (source := as_proteins(_as_frame(table))) is None:
        raise InputError("A table or a list of names is needed.")
    context = local_context(progress)
    with reporting_to(context):
        read = read_experiment(source, _options(cutoffs, options))
        own = as_result(network)
        chosen = network_for(read) if network is None else network
        dataset = own.run.dataset if own else load(chosen, progress=progress)
        require_whole_network(dataset)
        context.progress("Matching the names")
        experiment = match_experiment(read, dataset, as_proteins(background))
    modules, names = (own, None) if own else _default_modules(context, dataset)
    context.progress("Testing the modules")
    findings = findings_of(modules.run, modules.knowledge)
    result = ExperimentFindings(experiment, findings, max_q or MAX_Q, names)
    return ExperimentResult(modules.run, result, tuple(map(str, read.guesses)))


def _as_frame(table: Any) -> Any:
    """Lists by their titles, and numbers by protein, are tables too."""
    if isinstance(table, Mapping):
        return pd.DataFrame({title: pd.Series(list(names)) for title, names in table.items()})
    if isinstance(table, pd.Series) and not pd.api.types.is_integer_dtype(table.index):
        is_numbers = pd.api.types.is_float_dtype(table)
        return table.to_frame(table.name or "statistic") if is_numbers else table
    return table


def _options(cutoffs: Sequence[str] | None, given: dict[str, Any]) -> ExperimentOptions:
    """Where several values can be given, one will do, and "" means none."""
    if unknown := sorted(given.keys() - OPTIONS):
        raise SettingsError(f"There is no option {unknown[0]}. Choose from {listed(OPTIONS, 20)}.")
    several: dict[str, Any] = {
        name: tuple(filter(None, map(str, [value] if isinstance(value, str | int) else value)))
        for name in _SEVERAL
        if (value := given.get(name)) is not None
    }
    return ExperimentOptions(**given | several, cutoffs=parsed_cutoffs(cutoffs))


def _reopened(saved: Result, max_q: float | None, *, is_changed: bool) -> ExperimentResult:
    if saved.experiment is None:
        raise InputError("This run holds no experiment. To use its clusters, give it as --network.")
    if is_changed:
        raise SettingsError("A saved experiment has been read already; only --max-q can change.")
    return saved.experiment.with_max_q(max_q) if max_q else saved.experiment


def network_for(table: ExperimentTable) -> str:
    """The name of its organism's example."""
    if network := default_network(table.organism):
        return network
    if table.organism is None:
        raise InputError(
            f"The names in {table.origin.source} (such as {listed(table.names[:3])}) do not tell "
            "the organism. Name it with --organism, or give your own --network."
        )
    name = table.organism.name
    offered = [f"string:{name}", *(YEAST_NETWORKS if name == "yeast" else ())]
    raise InputError(
        f"No network of {table.organism.latin} comes with Moduscape. Give --network a file of "
        f"your own, or one that is downloaded once: {', '.join(offered)}."
    )


def require_whole_network(dataset: Dataset) -> None:
    if dataset.kind != "network":
        raise InputError(f"{dataset.name} holds {dataset.kind} data, and a network is needed.")
    if dataset.hits:
        raise InputError(
            f"{dataset.name} was cut out around chosen proteins, so its clusters already follow "
            "them. Give the whole network."
        )


def _default_modules(context: Context, dataset: Dataset) -> tuple[Result, Sequence[str]]:
    run, names = named_modules(context, dataset, kept_on_disk())
    return Result(run, Knowledge(dataset)), names
