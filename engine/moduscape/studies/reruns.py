"""Runs a method again on altered copies of a network."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from moduscape.core.arrays import Sparse
from moduscape.core.context import Context, Progress
from moduscape.core.dataset import Dataset
from moduscape.core.errors import SettingsError
from moduscape.core.method import Method
from moduscape.core.settings import Settings

# Over all the copies together: a quick method gets through this many while a page waits.
_QUICK_EDGES = 250_000


def require_network(dataset: Dataset, measure: str) -> None:
    if dataset.kind != "network":
        raise SettingsError(f"{measure} needs a network, but this data holds {dataset.kind}.")


def rerun[T](
    dataset: Dataset,
    method: Method,
    settings: Settings,
    context: Context,
    *,
    alter: Callable[[Context, Dataset, int], Sparse],
    judge: Callable[[Sparse, Sparse], T],
    count: int,
    text: str,
) -> list[T]:
    """`judge(adjacency, membership)` for each copy and the clusters found in it.

    `alter(context, dataset, number)` is a stage and the method shares the cache, so a change of
    a late setting repeats only the method's late stages.
    """
    judged: dict[int, T] = {}

    def report(event: object) -> None:
        done = len(judged)
        context.listen(Progress(f"{text} ({min(done + 1, count)} of {count})", done / count))

    # Whatever a copy has to say, the user hears only that the study goes on.
    within = replace(context, listen=report)
    copies = [within.stage(alter, dataset.blind, number) for number in range(count)]
    edges = dataset.thinning.noise.pairs if dataset.thinning else dataset.edge_count
    many_edges = edges * count > _QUICK_EDGES
    if not method.reruns or (many_edges and context.cache.get(copies[-1].key) is None):
        context.expect_long_work()

    def run_copy(number: int) -> None:
        within.progress(text)
        copy = replace(dataset.for_methods, adjacency=copies[number].value)
        found = method.run(copy, settings, within).membership
        within.progress(text)
        judged[number] = judge(copy.network, found)

    # Slow methods fill the cores by themselves, and those that train share torch's random state.
    with ThreadPoolExecutor(_threads_for(count) if method.reruns else 1) as pool:
        list(pool.map(run_copy, range(count)))
    return [judged[number] for number in range(count)]


def _threads_for(count: int) -> int:
    """Three copies share two cores, or one core would idle through the last."""
    from moduscape.core.kernels import thread_count

    return math.ceil(count / max(count // thread_count(), 1))
