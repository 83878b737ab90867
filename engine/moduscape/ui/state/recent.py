"""Values that were worked out lately, by the digest of what they are. All visitors share them."""

import threading
from collections.abc import Callable
from typing import Any

from cachetools import LRUCache

from moduscape.core.codec import size_in_bytes
from moduscape.core.dataset import Dataset
from moduscape.data.known.annotations import Annotations

_MOST_BYTES = 300 * 1024**2
# Generous guesses for all that hangs on a value besides its arrays: names, indexes, tables.
_BYTES_A_VALUE, _BYTES_A_NODE, _BYTES_OF_ANNOTATIONS = 1024**2, 500, 40 * 1024**2


class Recent:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._values: LRUCache[str, Any] = LRUCache(_MOST_BYTES, _weight)

    def get(self, key: str) -> Any | None:
        with self._lock:
            return self._values.get(key)

    def put[T](self, key: str, value: T) -> T:
        """Returns the one to use: an earlier value of that key stays."""
        with self._lock:
            kept: T = self._values.setdefault(key, value)
            return kept

    def computed[T](self, key: str, compute: Callable[[], T]) -> T:
        value: T | None = self.get(key)
        return self.put(key, compute()) if value is None else value


def _weight(value: Any) -> int:
    weight = _BYTES_OF_ANNOTATIONS if isinstance(value, Annotations) else _BYTES_A_VALUE
    if isinstance(dataset := getattr(value, "dataset", value), Dataset):
        weight += size_in_bytes((dataset.adjacency, dataset.features, dataset.sets))
        weight += _BYTES_A_NODE * dataset.size
    # An experiment's table. A lesson has other numbers.
    numbers = getattr(getattr(value, "numbers", None), "__dict__", {}).values()
    weight += size_in_bytes(tuple(numbers))
    # However large it is, a job's value must last until its page has fetched it.
    return min(weight, _MOST_BYTES // 4)
