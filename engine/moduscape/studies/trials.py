"""One run of many, boiled down in its worker to what a table needs."""

from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np

from moduscape.analysis.scores.quality import (
    modularity,
    sampled_distances,
    set_modularity,
    silhouette,
)
from moduscape.core.arrays import Array
from moduscape.core.clustering import Clustering
from moduscape.core.codec import digest, storable
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.details import Curves, DensityOrder, Embedding
from moduscape.core.evidence import Significance
from moduscape.runs.jobs import Task
from moduscape.runs.run import Request, Run, execute
from moduscape.studies import attachments

# Higher is better for each.
LABEL_FREE = ("stability", "significant", "silhouette", "modularity")
_WARM: set[tuple[str, str]] = set()


@dataclass(frozen=True)
class Extras:
    """What a trial gives beside its clusters."""

    stability: bool = False
    map: bool = False
    # Share no stages, so that the seconds are a whole run's.
    cold: bool = False
    # On a network they need q, which takes many times as long as the run itself.
    label_free: bool = True


@storable
@dataclass(frozen=True, eq=False)
class Trial:
    """`seconds` leaves out the stages that an earlier trial had computed."""

    clustering: Clustering
    measures: dict[str, float]
    seconds: float
    positions: Array | None


def trial_task(request: Request, extras: Extras) -> Task[Trial]:
    rest = (request.method, request.settings, request.seed, request.device)
    family = digest(request.dataset.key, request.method, request.seed)
    key = digest("trial", request.key, astuple(extras))
    # The dataset goes on its own, so that an executor can send it once.
    return Task(key, "long", _run_trial, (request.dataset.blind, extras, *rest), family)


def _run_trial(context: Context, dataset: Dataset, extras: Extras, *rest: Any) -> Trial:
    request = Request(dataset, *rest)
    context = request.apply_to(context.muted())
    if extras.cold:
        _warm_up(context, request)
        context = replace(context, cache={})
    run = (attachments.run_with_q if extras.label_free else execute)(context, request)
    measures = _label_free(context, run) if extras.label_free else {}
    if extras.stability and dataset.kind == "network" and run.clustering.count:
        measures["stability"] = float(attachments.stability_of(context, run).share.mean())
    if order := run.clustering.detail(DensityOrder):
        measures["parts"] = len(order.density)
    if (curves := run.clustering.detail(Curves)) and curves.parameters:
        measures["parameters"] = curves.parameters
    positions = attachments.map_of(context, run, "tsne").positions if extras.map else None
    return Trial(Clustering(run.clustering.membership), measures, run.seconds, positions)


def _warm_up(context: Context, request: Request) -> None:
    """A process's first run of a method also loads libraries and kernels, so it is not timed."""
    if (work := (request.method, request.dataset.kind)) not in _WARM:
        execute(replace(context, cache={}), request)
        _WARM.add(work)


def _label_free(context: Context, run: Run) -> dict[str, float]:
    dataset, labels, scores = run.dataset, run.clustering.labels, dict[str, float]()
    significance = run.attached(attachments.SIGNIFICANCE, Significance)
    if significance and not dataset.has_own_features:
        scores["significant"] = int(np.sum(significance.significant))
    if dataset.kind == "network":
        scores["modularity"] = modularity(dataset.network, labels)
    elif dataset.sets is not None:
        scores["modularity"] = set_modularity(dataset.sets, labels)
    elif dataset.size > 2:
        from moduscape.methods.hdhpa import rejoin

        nearest = context.stage(rejoin.links_before_mapping, dataset).value
        scores["modularity"] = rejoin.modularity(nearest, labels)
    embedding = run.clustering.detail(Embedding)
    if embedding or dataset.kind != "network":
        vectors = embedding.vectors if embedding else None
        nodes, distances = context.stage(_distances, dataset, vectors).value
        scores["silhouette"] = silhouette(distances, labels[nodes])
    return scores


def _distances(context: Context, dataset: Dataset, vectors: Array | None) -> tuple[Array, Array]:
    if vectors is None and dataset.sets is not None:
        from sklearn.preprocessing import normalize

        return sampled_distances(normalize(dataset.sets.T.tocsr()), context.random())
    return sampled_distances(dataset.features if vectors is None else vectors, context.random())
