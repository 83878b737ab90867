"""Maps: every node's place in a plane, by t-SNE, UMAP or PCA."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, cast

import numpy as np
from scipy import sparse

from moduscape.analysis.maps import tsne
from moduscape.analysis.maps.geometry import spiral
from moduscape.core.arrays import Array, Matrix, Sparse, row_sizes
from moduscape.core.context import Context, Stage
from moduscape.core.dataset import Dataset
from moduscape.core.details import NodeMap
from moduscape.data.bundled import read_prepared

Technique = Literal["tsne", "umap", "pca"]
TITLES: dict[Technique, str] = {"tsne": "t-SNE", "umap": "UMAP", "pca": "PCA"}

_DIMENSIONS = 50
_PERPLEXITY = 10
_UMAP_NEIGHBOURS = 15
_FEWEST_TO_OPTIMISE = 5
_FEWEST_TO_GATHER = 2000
_CELLS_ACROSS = 300


def node_map(
    context: Context, technique: Technique, dataset: Dataset, vectors: Array | None = None
) -> NodeMap:
    """Map `vectors` if given, else the points' features, the network, or who shares sets."""
    return map_stage(context, technique, dataset, vectors).value


def map_stage(
    context: Context, technique: Technique, dataset: Dataset, vectors: Array | None = None
) -> Stage[NodeMap]:
    """`node_map`, for later stages to build on."""
    return context.stage(_draw_map, dataset.blind, vectors, technique=technique)


def mapped_vectors(context: Context, dataset: Dataset, rows: Matrix | None = None) -> Array:
    """What a map of the dataset, or of `rows`, is drawn from; zeros for a node with no place."""
    subject = _subject(context, dataset, rows)
    vectors = np.zeros((dataset.size, subject.vectors.shape[1]))
    vectors[subject.nodes] = subject.vectors
    return vectors


@dataclass(frozen=True)
class _Subject:
    """What is mapped: those of the `size` nodes that have a place, and a vector for each.

    linked: the vectors stand for a network or sets. network: its affinities, if it is a network.
    """

    size: int
    nodes: Array
    vectors: Array
    linked: bool = False
    network: Sparse | None = None
    notes: tuple[str, ...] = ()

    def noting(self, note: str) -> _Subject:
        return replace(self, notes=(*self.notes, note))

    def placed(self, technique: Technique, positions: Array, progress: float = 1.0) -> NodeMap:
        """In the dataset's order. Nodes that have no place stand in rows under the map."""
        everyone = np.zeros((self.size, 2), np.float32)
        everyone[self.nodes] = _unstacked(positions) if self.linked else positions
        unconnected = np.delete(np.arange(self.size), self.nodes)
        left, bottom = everyone.min(axis=0)
        columns = int(2 * np.sqrt(self.size))
        gap = (np.ptp(everyone, axis=0).max() or 1) / columns
        row, column = np.divmod(np.arange(len(unconnected)), columns)
        everyone[unconnected] = np.column_stack((left + gap * column, bottom - gap * (row + 2)))
        return NodeMap(technique, everyone, progress, self.notes)


def _draw_map(
    context: Context, dataset: Dataset, vectors: Array | None, technique: Technique
) -> NodeMap:
    if vectors is None and (ready := read_prepared(technique, dataset.key, context.seed)):
        return cast(NodeMap, ready)
    context.expect_long_work()
    context.progress(f"Drawing the {TITLES[technique]} map", 0.0)
    subject = _subject(context, dataset, vectors)
    plane = subject.vectors[:, :2]
    if technique == "pca":
        return subject.placed(technique, plane)
    if len(plane) < _FEWEST_TO_OPTIMISE or not plane.any():
        note = f"Too few distinct nodes for {TITLES[technique]}, so the map is by PCA."
        return subject.noting(note).placed(technique, plane)
    start = plane + context.random().normal(0, 0.01, plane.shape)
    return (_tsne if technique == "tsne" else _umap)(context, subject, start)


def _tsne(context: Context, subject: _Subject, start: Array) -> NodeMap:
    drawn = subject.placed("tsne", start, 0.0)
    context.show(drawn)
    affinities = subject.network
    if affinities is None:
        perplexity = min(_PERPLEXITY, (len(start) - 1) / 3)
        if perplexity < _PERPLEXITY:
            note = f"Perplexity was lowered to {perplexity:.3g} to suit {len(start)} nodes."
            subject = subject.noting(note)
        affinities = tsne.gaussian_affinities(subject.vectors, perplexity)

    def report() -> None:
        context.progress("Drawing the t-SNE map", drawn.progress)

    report()
    for frame, positions in enumerate(tsne.frames(affinities, start, report), 1):
        drawn = subject.placed("tsne", _gathered(positions), frame / tsne.FRAMES)
        context.show(drawn)
        report()
    return drawn


def _umap(context: Context, subject: _Subject, start: Array) -> NodeMap:
    context.progress("Loading UMAP. The first time, it compiles for about a minute")
    # First, so that a cache that cannot be used does not stop UMAP's kernels either.
    import moduscape.core.kernels  # noqa: F401, I001
    from umap import UMAP

    context.progress("Drawing the UMAP map")
    count = min(_UMAP_NEIGHBOURS, len(start) - 1)
    # UMAP's own spectral start fails on few points and on many components.
    umap = UMAP(count, init=start, random_state=context.seed, n_jobs=1, compatibility_layout=True)
    return subject.placed("umap", umap.fit_transform(subject.vectors))


def _subject(context: Context, dataset: Dataset, vectors: Matrix | None) -> _Subject:
    rows = dataset.features if vectors is None and dataset.kind == "points" else vectors
    if rows is not None:
        return _subject_of_rows(context, rows)
    if dataset.sets is not None:
        nodes = np.unique(dataset.sets.indices)
        to_nodes, to_sets = _steps(dataset.sets[:, nodes]), _steps(dataset.sets[:, nodes].T)
        diffused = _diffused(context, len(nodes), lambda x: to_sets @ (to_nodes @ x), 2)
        return _Subject(dataset.size, nodes, diffused, linked=True)
    [nodes] = np.nonzero(row_sizes(dataset.network))
    walk = _steps(dataset.network[nodes][:, nodes])
    diffused = _diffused(context, len(nodes), lambda x: x + walk @ x, 16)
    return _Subject(dataset.size, nodes, diffused, linked=True, network=walk)


def _subject_of_rows(context: Context, rows: Matrix) -> _Subject:
    from sklearn.preprocessing import normalize

    # An order that follows the content, so that a shuffled file gives the same map.
    nodes = np.argsort(rows @ context.random().normal(size=rows.shape[1]), kind="stable")
    rows = rows[nodes].astype(np.float64)
    notes: tuple[str, ...] = ()
    if rows.shape[1] > _DIMENSIONS and rows.min() >= 0:
        rows = normalize(rows, copy=False)
        notes = ("Rows are compared by cosine, since they are long and have no negative value.",)
    return _Subject(len(nodes), nodes, _principal_components(rows, context.seed), notes=notes)


def _steps(weights: Sparse) -> Sparse:
    """The chance of each step of a random walk."""
    totals = weights.sum(axis=1)
    return sparse.csr_array(weights / np.where(totals > 0, totals, 1)[:, None])


def _diffused(context: Context, size: int, spread: Callable[[Array], Array], times: int) -> Array:
    """Random directions, averaged among neighbours until well-connected nodes point alike."""
    vectors = context.random().normal(size=(size, _DIMENSIONS))
    for done in range(times):
        context.progress("Finding each node's surroundings", done / times)
        vectors = spread(vectors)
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return _principal_components(directions, context.seed)


def _principal_components(rows: Matrix, seed: int) -> Array:
    """At least two columns, of which the first has unit scale unless all rows are equal."""
    from sklearn.decomposition import PCA

    if rows.shape[0] == 0 or (rows.max(axis=0) - rows.min(axis=0)).max() <= 1e-12 * abs(rows).max():
        return np.zeros((rows.shape[0], 2))
    if min(rows.shape) <= _DIMENSIONS and not isinstance(rows, np.ndarray):
        rows = rows.toarray()
    count = min(_DIMENSIONS, *rows.shape)
    reduced = PCA(count, random_state=seed).fit_transform(rows)
    # t-SNE would magnify the last digits, which depend on the number of threads, into another map.
    scaled = np.round(reduced / reduced[:, 0].std(), 6)
    return np.pad(scaled, ((0, 0), (0, max(0, 2 - count))))


def _gathered(positions: Array) -> Array:
    """A few small components drift so far out that the rest is a dot. Draw them in, in order."""
    if len(positions) < _FEWEST_TO_GATHER:
        return positions
    middle = np.median(positions, axis=0)
    distances = np.linalg.norm(positions - middle, axis=1, keepdims=True)
    beyond = np.maximum(distances / (1.25 * np.quantile(distances, 0.95) or 1), 1)
    gathered: Array = middle + (positions - middle) * (1 + 0.15 * np.log(beyond)) / beyond
    return gathered


def _unstacked(positions: Array) -> Array:
    """A clique lands on one spot. Fan out the nodes in each small cell like a sunflower's seeds."""
    if len(positions) == 0:
        return positions
    width = (np.ptp(positions, axis=0).max() or 1) / min(_CELLS_ACROSS, 8 * len(positions) ** 0.5)
    cells = np.floor(positions / width) @ (1, 4 * _CELLS_ACROSS)
    order = np.argsort(cells, kind="stable")
    rank = np.empty(len(order))
    rank[order] = np.arange(len(order)) - np.searchsorted(cells[order], cells[order])
    offsets = spiral(rank) * width * 0.8
    moved: Array = positions + np.column_stack((offsets.real, offsets.imag))
    return moved
