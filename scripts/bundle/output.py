"""Writes what `moduscape.data.bundled` reads. The same input gives the same bytes."""

import gzip
from collections.abc import Sequence
from typing import Any

import numpy as np

from moduscape.data.bundled import FOLDER


def write_arrays(name: str, **arrays: Any) -> None:
    np.savez_compressed(FOLDER / f"{name}.npz", **arrays)


def write_columns(name: str, **columns: Sequence[str]) -> None:
    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    assert not any("\t" in cell or "\n" in cell for row in rows for cell in row)
    text = "".join("\t".join(row) + "\n" for row in rows)
    (FOLDER / f"{name}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def compact(numbers: Any) -> Any:
    """Whole numbers in the smallest type that holds them."""
    numbers = np.asarray(numbers)
    return numbers.astype(np.min_scalar_type(int(numbers.max())))
