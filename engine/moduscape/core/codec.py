"""Values as a zip of JSON and arrays, and their digests. Reading executes nothing."""

import dataclasses
import hashlib
import json
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import IO, Any

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, row_sizes
from moduscape.core.home import written_whole
from moduscape.core.words import well_formed

_TYPES: dict[str, type] = {}
_MANIFEST = "value.json"


def storable[T](cls: type[T]) -> type[T]:
    """Let a dataclass be stored. Its name, or `STORED_AS`, and its fields' become the format."""
    _TYPES[_tag(cls)] = cls
    return cls


def _tag(cls: type) -> str:
    return getattr(cls, "STORED_AS", cls.__name__)


def write(file: IO[bytes], value: Any, *, header: dict[str, Any], compress: bool) -> None:
    """Store JSON values, tuples, dicts, arrays, CSR matrices and storable dataclasses."""
    tree, arrays = _flatten(value)
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        archive.comment = json.dumps(header).encode()
        archive.writestr(_MANIFEST, json.dumps(tree))
        for number, array in enumerate(arrays):
            with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_header(archive: zipfile.ZipFile) -> Any:
    return json.loads(archive.comment)


def read(archive: zipfile.ZipFile) -> Any:
    # A file may name one array any number of times.
    @cache
    def array_at(number: int) -> Array:
        with archive.open(f"{number}.npy") as member:
            return np.lib.format.read_array(member, allow_pickle=False)

    return _decode(json.loads(archive.read(_MANIFEST)), array_at)


def save(path: Path, value: Any, *, compress: bool = False) -> None:
    with written_whole(path) as file:
        write(file, value, header={}, compress=compress)


def load(path: Path) -> Any | None:
    """What `save` wrote, or None if it is gone or damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            return read(archive)
    except Exception:  # Damage surfaces in zipfile, JSON, NumPy or SciPy, as any kind of error.
        return None


def digest(*values: Any) -> str:
    """A hash of every byte of the values."""
    tree, arrays = _flatten(values)
    hasher = hashlib.sha256(json.dumps(tree, sort_keys=True).encode())
    for array in arrays:
        hasher.update(f"{array.dtype.str}{array.shape}".encode())
        hasher.update(np.ascontiguousarray(array).data)
    return hasher.hexdigest()[:32]


def size_in_bytes(value: Any) -> int:
    """What the value's arrays hold."""
    return sum(array.nbytes for array in _flatten(value)[1])


def _flatten(value: Any) -> tuple[Any, list[Array]]:
    arrays: list[Array] = []

    def encode(item: Any) -> Any:
        if isinstance(item, np.generic):
            return item.item()
        if item is None or isinstance(item, str | int | float):
            return item
        if isinstance(item, tuple | list):
            return [encode(member) for member in item]
        if isinstance(item, dict):
            return {"dict": {key: encode(member) for key, member in item.items()}}
        if isinstance(item, np.ndarray):
            arrays.append(item)
            return {"array": len(arrays) - 1}
        if isinstance(item, sparse.csr_array):
            return {"csr": encode((item.data, item.indices, item.indptr, item.shape))}
        if _tag(type(item)) not in _TYPES:
            raise TypeError(f"{type(item).__name__} is not storable")
        fields = {f.name: encode(getattr(item, f.name)) for f in dataclasses.fields(item)}
        return {_tag(type(item)): fields}

    return encode(value), arrays


def _decode(tree: Any, array_at: Callable[[int], Array]) -> Any:
    if isinstance(tree, list):
        return tuple(_decode(member, array_at) for member in tree)
    if isinstance(tree, str):
        return well_formed(tree)
    if not isinstance(tree, dict):
        return tree
    [(tag, content)] = tree.items()
    if tag == "array":
        return array_at(content)
    if tag == "csr":
        *parts, shape = _decode(content, array_at)
        matrix = sparse.csr_array(tuple(parts), shape=shape)
        # Compiled kernels trust these indices.
        matrix.check_format(full_check=True)
        if (row_sizes(matrix) < 0).any():
            # SciPy skips this check for a matrix that claims to be empty.
            raise ValueError("The rows of a matrix overlap.")
        return matrix
    fields = {well_formed(key): _decode(member, array_at) for key, member in content.items()}
    return fields if tag == "dict" else _TYPES[tag](**fields)
