"""From pairs of names to a clean network, with an account of every pair left out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moduscape.core import limits
from moduscape.core.arrays import Array, symmetric_adjacency
from moduscape.core.dataset import Dataset, Dropped, Origin, sort_names
from moduscape.core.errors import InputError
from moduscape.data.datasets import with_origin
from moduscape.data.messages import EXAMPLE_COUNT
from moduscape.data.options import DEFAULTS, ReadOptions
from moduscape.data.parsing.rows import Cells, joined, to_numpy
from moduscape.data.progress import report
from moduscape.data.sieve import Sieve, below_score

_REPEATED = "pair listed again (its largest weight is kept)"


def network_of(
    name: str,
    sources: Sequence[str],
    targets: Sequence[str],
    weights: Sequence[float] | Array | None = None,
    *,
    nodes: Iterable[str] = (),
    origin: Origin | None = None,
) -> Dataset:
    """A network from columns of names and weights. `nodes` are kept even without an edge."""
    columns = [pa.array(list(side), pa.string()) for side in (sources, targets)]
    sieve = Sieve(name, len(sources), lambda i: f"{columns[0][i]} {columns[1][i]}")
    names, ends = number_names([encode_ends(*map(pc.utf8_trim_whitespace, columns))], sieve, nodes)
    numbers = None if weights is None else np.asarray(weights, float)
    network = build_network(names, ends, numbers, sieve)
    return with_origin(replace(network, origin=origin or Origin(name)), sieve.dropped)


def encode_ends(sources: Cells, targets: Cells) -> pa.DictionaryArray:
    """Both columns, end to end, as codes for their distinct names."""
    return pc.dictionary_encode(joined([sources, targets])).combine_chunks()


def number_names(
    parts: Sequence[pa.DictionaryArray], sieve: Sieve, extra: Iterable[str] = ()
) -> tuple[tuple[str, ...], Array]:
    """The names in the complete rows still kept, in order, and the ends as places among them.

    parts: from `encode_ends`, for consecutive stretches of rows.
    """
    parts = pa.chunked_array(parts).unify_dictionaries().chunks
    written = parts[0].dictionary
    limits.check_limit(len(written), limits.MAX_NODES, "nodes")
    codes = np.hstack([to_numpy(part.indices).reshape(2, -1) for part in parts])
    if (blank := written.index("").as_py()) >= 0:
        sieve.drop("a name is missing", (codes == blank).any(axis=0))
    used = written
    if not sieve.kept.all():
        used = written.filter(np.bincount(codes[:, sieve.kept].ravel(), minlength=len(written)) > 0)
    if extra := list(extra):
        used = pc.unique(joined([used, pa.array(extra, pa.string())]))
    names, places = in_order(used, written)
    return names, places[codes]


def in_order(distinct: Cells, written: Cells) -> tuple[tuple[str, ...], Array]:
    """The distinct names in a dataset's order, and the place of each written one (else 0)."""
    # Arrow's order is nearly ours, and far quicker to reach.
    names = sort_names(distinct.sort().to_pylist())
    places = pc.index_in(written, pa.array(names, pa.string())).fill_null(0)
    return tuple(names), to_numpy(places)


def build_network(
    names: tuple[str, ...],
    ends: Array,
    weights: Array | None,
    sieve: Sieve,
    options: ReadOptions = DEFAULTS,
) -> Dataset:
    """`ends` is 2 × rows, as places in `names`. Every name stays, with or without edges."""
    limits.check_limit(len(names), limits.MAX_NODES, "nodes")
    sieve.drop("self-loop", ends[0] == ends[1])
    weights = np.ones(ends.shape[1]) if weights is None else sift_weights(weights, sieve, options)
    report("Building the network")
    rows = np.flatnonzero(sieve.kept)
    sources, targets = ends[0][rows], ends[1][rows]
    adjacency = symmetric_adjacency(len(names), sources, targets, weights[rows])
    network = Dataset(sieve.source, "network", names, adjacency)
    limits.check_limit(network.edge_count, limits.MAX_EDGES, "edges")
    if count := len(rows) - network.edge_count:
        repeats = rows[_first_repeats(sources, targets, min(count, EXAMPLE_COUNT))]
        sieve.dropped += (Dropped(_REPEATED, count, tuple(map(sieve.describe, repeats))),)
    return network


def sift_weights(weights: Array, sieve: Sieve, options: ReadOptions) -> Array:
    """Drops the rows without a positive weight that reaches the minimum score."""
    sieve.drop("the weight is missing", ~np.isfinite(weights))
    negative = (weights < 0) & sieve.kept
    if options.negative == "stop" and negative.any():
        raise InputError(
            f"{sieve.source} has a negative weight ({sieve.describe(int(negative.argmax()))}); "
            "say --negative drop or --negative absolute."
        )
    if options.negative == "absolute":
        weights = np.abs(weights)
    sieve.drop("negative weight", weights < 0)
    if options.min_score is not None:
        sieve.drop(below_score(options.min_score), weights < options.min_score)
    sieve.drop("the weight is zero", weights == 0)
    return weights


def _first_repeats(sources: Array, targets: Array, count: int) -> Array:
    """Sorts no more of a long list than it takes to find the examples."""
    size = 10_000
    while True:
        low, high = np.sort([sources[:size], targets[:size]], axis=0).astype(np.int64)
        repeated = np.ones(len(low), bool)
        repeated[np.unique(low << 32 | high, return_index=True)[1]] = False
        if repeated.sum() >= count:
            return np.flatnonzero(repeated)[:count]
        size *= 10
