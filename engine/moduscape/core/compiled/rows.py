"""Walking the rows of a sparse matrix in a kernel."""

from typing import NamedTuple

from moduscape.core.arrays import Array, Sparse
from moduscape.core.compiled.prefetch import prefetch
from moduscape.core.kernels import kernel

# The processor fetches the rest of a longer row by itself.
_PREFETCHED_ENTRIES = 48


class Rows(NamedTuple):
    """A CSR matrix as a kernel takes it. Row i's entries are starts[i]:starts[i + 1]."""

    starts: Array
    columns: Array
    values: Array


def rows_of(matrix: Sparse) -> Rows:
    return Rows(matrix.indptr, matrix.indices, matrix.data)


@kernel
def prefetch_entries(columns: Array, values: Array, first: int, last: int) -> None:
    for entry in range(first, min(last, first + _PREFETCHED_ENTRIES) + 7, 8):
        prefetch(columns, entry)
        prefetch(values, entry)
