"""Find the modules in a protein network, see what they do and how they were found."""

import importlib
from typing import TYPE_CHECKING, Any

from moduscape.core.errors import ModuscapeError
from moduscape.core.libraries import libraries_explained

if TYPE_CHECKING:
    from moduscape.api import (
        ExperimentResult,
        Result,
        cluster,
        enrich,
        hits,
        load,
        open_run,
        reproduce,
        score,
        sweep,
    )

__all__ = [
    "ExperimentResult",
    "ModuscapeError",
    "Result",
    "cluster",
    "enrich",
    "hits",
    "load",
    "open_run",
    "reproduce",
    "score",
    "sweep",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `moduscape --help` and the workers start quickly.
    if name in __all__:
        with libraries_explained():
            return getattr(importlib.import_module("moduscape.api"), name)
    raise AttributeError(f"module 'moduscape' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
