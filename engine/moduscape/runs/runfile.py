"""The run file: one versioned zip of JSON and arrays. docs/architecture.md has the format."""

import io
import logging
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from moduscape.core import codec
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError, ModuscapeError
from moduscape.core.limits import MAX_UNPACKED_BYTES, check_limit
from moduscape.data.files import Source, Upload
from moduscape.data.recipes import Recipe, build
from moduscape.methods.registry import all_methods
from moduscape.runs.migrations import from_format_1
from moduscape.runs.run import Run
from moduscape.runs.soundness import Unsound, check_run

EXTENSION = ".moduscape"
FORMAT_VERSION = 2


def dataset_of(context: Context, recipe: Recipe[Any]) -> Dataset:
    """For pages, commands and Python alike. A run file as the source stands for its data."""
    if isinstance(recipe.source, Path | Upload) and recipe.source.name.lower().endswith(EXTENSION):
        recipe = replace(recipe, source=read_run(recipe.source).dataset)
    return build(context, recipe)


def run_to_bytes(run: Run) -> bytes:
    file = io.BytesIO()
    codec.write(file, run, header={"moduscape_run": FORMAT_VERSION}, compress=True)
    return file.getvalue()


def read_run(source: Source) -> Run:
    if isinstance(source, Path) and not source.is_file():
        raise InputError(f"There is no file called {source}.")
    problem = "is not a Moduscape run file, or it is damaged or cut short"
    try:
        version, run = _decoded(source)
        if isinstance(run, Run):
            if (method := run.request.method) not in all_methods():
                raise InputError(f"{source.name} needs a method that is not here: {method}.")
            check_run(run)
            return from_format_1(run) if version == 1 else run
    except ModuscapeError:
        raise
    except PermissionError as error:
        problem = f"cannot be opened: {error.strerror}"
    except Unsound as error:
        problem = f"is damaged, in its part called {error}"
    except Exception:  # Whatever zipfile, NumPy or SciPy make of a file that is not what it says.
        logging.getLogger(__name__).debug("A run file was refused", exc_info=True)
    raise InputError(f"{source.name} {problem}.")


def _decoded(source: Source) -> tuple[int, Any]:
    file = source if isinstance(source, Path) else io.BytesIO(source.content)
    with zipfile.ZipFile(file) as archive:
        if (version := codec.read_header(archive)["moduscape_run"]) > FORMAT_VERSION:
            raise InputError(f"{source.name} was saved by a newer Moduscape. Upgrade to open it.")
        unpacked = sum(member.file_size for member in archive.infolist())
        check_limit(unpacked, MAX_UNPACKED_BYTES, "bytes once unpacked")
        return version, codec.read(archive)
