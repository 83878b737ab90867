"""Array types, and the sparse matrices that many layers build."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

type Array = NDArray[Any]
type Sparse = sparse.csr_array
type Matrix = Array | Sparse


def symmetric_adjacency(size: int, sources: Array, targets: Array, weights: Array) -> Sparse:
    """An undirected network without loops. A pair listed twice keeps its largest weight."""
    proper = sources != targets
    low = np.minimum(sources, targets)[proper].astype(np.int64)
    high = np.maximum(sources, targets)[proper]
    pairs = low << 32 | high
    order = np.argsort(pairs)
    pairs = pairs[order]
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    largest = np.maximum.reduceat(weights[proper][order], firsts).clip(0).astype(float)
    pairs = pairs[firsts]
    starts = np.searchsorted(pairs, np.arange(size + 1) << 32).astype(np.int32)
    upper = sparse.csr_array((largest, pairs.astype(np.int32), starts), shape=(size, size))
    return canonical(upper + upper.T)


def edges_of(adjacency: Sparse) -> tuple[Array, Array, Array]:
    """Sources, targets and weights, each edge once, with source < target."""
    sources = row_of_entries(adjacency)
    upper = sources < adjacency.indices
    return sources[upper], adjacency.indices[upper], adjacency.data[upper]


def incidence(groups: Sequence[Collection[int]], size: int) -> Sparse:
    """A row of ones for each group, at its members' columns."""
    starts = np.cumsum([0, *map(len, groups)])
    members = np.fromiter((m for group in groups for m in group), np.int32, starts[-1])
    ones = np.ones(len(members), np.int32)
    return binary(sparse.csr_array((ones, members, starts), shape=(len(groups), size)))


def binary(matrix: Sparse) -> Sparse:
    """Ones where the matrix is not zero; as int32, so that products count overlaps."""
    return canonical(matrix != 0).astype(np.int32)


def canonical(matrix: Any) -> Sparse:
    """A CSR copy with sorted int32 indices and no stored zeros, for digests and kernels."""
    result = sparse.csr_array(matrix, copy=True)
    result.sum_duplicates()
    result.eliminate_zeros()
    result.indices, result.indptr = sparse.safely_cast_index_arrays(result, np.int32)
    return result


def with_values(matrix: Sparse, values: Array) -> Sparse:
    """The same entries, holding these values."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def row_of_entries(matrix: Sparse) -> Array:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), row_sizes(matrix))


def row_sizes(matrix: Sparse) -> Array:
    sizes: Array = np.diff(matrix.indptr)
    return sizes


def entries_of_row(matrix: Sparse, row: int) -> slice:
    """Its place in the matrix's indices and data, or in any array that follows them."""
    return slice(matrix.indptr[row], matrix.indptr[row + 1])


def columns_in_row(matrix: Sparse, row: int) -> Array:
    columns: Array = matrix.indices[entries_of_row(matrix, row)]
    return columns


def by_row(matrix: Sparse, entries: Any) -> Iterator[Any]:
    """A list or array with an item for each stored entry, cut into the matrix's rows."""
    return (entries[start:stop] for start, stop in itertools.pairwise(matrix.indptr.tolist()))


def joined_rows(matrix: Sparse, column_names: Array, separator: str) -> list[str]:
    """For each row, the names of its columns as one text."""
    return list(map(separator.join, by_row(matrix, column_names[matrix.indices].tolist())))
