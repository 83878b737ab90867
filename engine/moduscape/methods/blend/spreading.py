"""Mixing each node's numbers with its neighbours'."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from moduscape.analysis.grouping.partitions import unit_rows
from moduscape.core.arrays import Array, Sparse
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.methods.blend.features import on_principal_axes

_COLUMNS = 128
_STEPS = 14


def spread_features(context: Context, dataset: Dataset, components: Array, spread: float) -> Array:
    """Each node's direction among its neighbours' features, on principal axes."""
    mixed = page_rank(
        one_step(relative_weights(dataset.network)),
        # Halfway, so that the edges have a say in which directions matter.
        even_rows(components[:, :_COLUMNS], 0.5, context.random()),
        spread,
        _STEPS,
        lambda done: context.progress("Spreading the features", 0.3 + 0.3 * done / _STEPS),
    )
    return on_principal_axes(unit_rows(mixed))


def page_rank(
    step: Sparse,
    own: Array,
    spread: float,
    steps: int,
    on_step: Callable[[int], None] = lambda done: None,
) -> Array:
    mixed, kept = own, (1 - spread) * own
    for done in range(steps):
        on_step(done)
        mixed = step @ mixed
        mixed *= spread
        mixed += kept
    return mixed


def relative_weights(adjacency: Sparse) -> Sparse:
    """The mean edge weighs 1, whatever the unit of the weights."""
    return (adjacency / (adjacency.data.mean() if adjacency.nnz else 1)).astype(np.float32)


def one_step(links: Sparse) -> Sparse:
    """Each node is its own neighbour, and both ends of an edge are discounted by their degree."""
    looped = links + sparse.eye_array(links.shape[0], dtype=np.float32)
    discount = sparse.diags_array(looped.sum(axis=1) ** -0.5)
    return sparse.csr_array(discount @ looped @ discount)


def even_rows(components: Array, evening: float, random: np.random.Generator) -> Array:
    """As unit rows. With an `evening` of 1, all components would vary alike."""
    evened = components / components.std(axis=0) ** evening
    size, width = evened.shape
    # Spreading turns noise into the network's own communities, which few features cannot show.
    noise = random.standard_normal((size, max(_COLUMNS - width, 0)), np.float32)
    level = float(np.linalg.norm(evened)) / (size * _COLUMNS) ** 0.5 or 1.0
    return unit_rows(np.hstack([evened, level * noise]))
