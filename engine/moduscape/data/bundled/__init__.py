"""The files that ship with Moduscape. `python -m scripts.bundle` writes them."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np

from moduscape.core import codec
from moduscape.core.arrays import Array

FOLDER = Path(__file__).parent
PREPARED = FOLDER / "prepared"


def read_arrays(name: str) -> dict[str, Array]:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        return dict(arrays)


def prepared_file(*key: Any) -> Path:
    return PREPARED / f"{codec.digest(*key)}.zip"


def read_prepared(*key: Any) -> Any | None:
    """A result that ships ready made, found by the content that it was computed from."""
    return codec.load(prepared_file(*key))


def read_columns(name: str) -> dict[str, list[str]]:
    """Columns by heading. No cell holds a tab or a line break, so nothing is quoted."""
    text = gzip.decompress((FOLDER / f"{name}.tsv.gz").read_bytes()).decode()
    heading, _, body = text.partition("\n")
    headings = heading.split("\t")
    cells = body.replace("\n", "\t").split("\t")[:-1]
    return {title: cells[column :: len(headings)] for column, title in enumerate(headings)}
