"""From columns of names to places in a dataset's order of nodes."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moduscape.core import limits
from moduscape.core.arrays import Array
from moduscape.core.dataset import sort_names
from moduscape.data.parsing.rows import Cells, joined, to_numpy
from moduscape.data.sieve import Sieve


def numbered(cells: Cells) -> tuple[tuple[str, ...], Array]:
    """The distinct names in a dataset's order, and each cell as a place among them."""
    coded = pc.dictionary_encode(joined([cells])).combine_chunks()
    limits.check_limit(len(coded.dictionary), limits.MAX_NODES, "nodes")
    names, places = _in_order(coded.dictionary, coded.dictionary)
    return names, places[to_numpy(coded.indices)]


def encode_ends(sources: Cells, targets: Cells) -> pa.DictionaryArray:
    """Both columns, end to end, as codes for their distinct names."""
    return pc.dictionary_encode(joined([sources, targets])).combine_chunks()


def number_ends(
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
    names, places = _in_order(used, written)
    return names, places[codes]


def _in_order(distinct: Cells, written: Cells) -> tuple[tuple[str, ...], Array]:
    """The distinct names in a dataset's order, and the place of each written one (else 0)."""
    # Arrow's order is nearly ours, and far quicker to reach.
    names = sort_names(distinct.sort().to_pylist())
    places = pc.index_in(written, pa.array(names, pa.string())).fill_null(0)
    return tuple(names), to_numpy(places)
