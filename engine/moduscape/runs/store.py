"""Saved runs. Every call names an owner, and only that owner ever deletes one.

What is added to a run later lies beside it, a file a part, so that no write undoes another.
"""

import contextlib
import shutil
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pydantic
from filelock import FileLock

from moduscape.core import codec
from moduscape.core.codec import digest
from moduscape.core.errors import InputError, ModuscapeError
from moduscape.core.home import home_folder, written_whole
from moduscape.core.shortages import shortages_explained
from moduscape.runs.history import Summary
from moduscape.runs.migrations import from_format_1
from moduscape.runs.run import Run
from moduscape.runs.runfile import EXTENSION, read_run, run_to_bytes


def save_run(owner: str, run: Run, **about: Any) -> None:
    """One that is saved already keeps all that it has. `about` are fields of its summary."""
    path = _path(owner, run.id)
    with _lock(owner):
        before = _summary_of(path)
        if before is None or before.dataset_identity != run.dataset.identity:
            for name, value in read_run(path).attachments.items() if before else ():
                run = run.attach(name, run.attachments.get(name, value))
            with written_whole(path) as file:
                file.write(run_to_bytes(run))
        summary = before or Summary.of(run).model_copy(update={"created": _now()})
        about["dataset_identity"] = run.dataset.identity
        about["tuned_with_labels"] = summary.tuned_with_labels or run.tuned_with_labels
        _write_summary(path, summary.model_copy(update=about))
        path.with_suffix(".deleted").unlink(missing_ok=True)


def attach(owner: str, run_id: str, name: str, value: Any) -> None:
    """Add to a saved run. One that was never saved, or is deleted, stays so."""
    change_part(owner, run_id, name, lambda: value)


def change_part(owner: str, run_id: str, name: str, new_value: Callable[[], Any]) -> None:
    """As `attach`. No other write comes between `new_value`, which may read the part, and this."""
    path = _path(owner, run_id)
    with _lock(owner):
        if path.exists():
            path.with_suffix(".parts").mkdir(exist_ok=True)
            codec.save(path.with_suffix(".parts") / f"{name}.zip", new_value(), compress=True)


def attached(owner: str, run_id: str, name: str) -> Any | None:
    """What was added after the run was saved."""
    return codec.load(_path(owner, run_id).with_suffix(".parts") / f"{name}.zip")


@shortages_explained()
def mark_run(owner: str, run_id: str, **marks: Any) -> None:
    """Set `name` or `pinned`."""
    path = _path(owner, run_id)
    with _lock(owner):
        if summary := _summary_of(path):
            _write_summary(path, summary.model_copy(update=marks))


@shortages_explained()
def delete_run(owner: str, run_id: str) -> None:
    path = _path(owner, run_id)
    with _lock(owner):
        if (summary := _summary_of(path)) and summary.pinned:
            raise InputError(f"{summary.title} is pinned; unpin it to delete it.")
        path.unlink(missing_ok=True)
        path.with_suffix(".json").unlink(missing_ok=True)
        shutil.rmtree(path.with_suffix(".parts"), ignore_errors=True)
        path.with_suffix(".deleted").touch()


def is_saved(owner: str, run_id: str) -> bool:
    return _path(owner, run_id).exists()


def was_deleted(owner: str, run_id: str) -> bool:
    return _path(owner, run_id).with_suffix(".deleted").exists()


def saved_run(owner: str, run_id: str) -> Run | None:
    """With all its parts."""
    path = _path(owner, run_id)
    if not path.exists():
        return None
    run = read_run(path)
    for part in path.with_suffix(".parts").glob("*.zip"):
        if (value := codec.load(part)) is not None:
            run = run.attach(part.stem, value)
    if run.lost_its_names:
        run = from_format_1(run)
    summary = _summary_of(path)
    return replace(run, tuned_with_labels=True) if summary and summary.tuned_with_labels else run


def saved_summary(owner: str, run_id: str) -> Summary | None:
    return _summary_of(_path(owner, run_id))


def history(owner: str) -> list[Summary]:
    """Pinned runs, then the newest. A damaged run is left out."""
    summaries = filter(None, map(_summary_of, _folder(owner).glob(f"*{EXTENSION}")))
    return sorted(summaries, key=lambda s: (s.pinned, s.created, s.id), reverse=True)


def _summary_of(path: Path) -> Summary | None:
    """A lost summary is made again."""
    with contextlib.suppress(OSError, pydantic.ValidationError):
        return Summary.model_validate_json(path.with_suffix(".json").read_bytes())
    with contextlib.suppress(ModuscapeError):
        return Summary.of(read_run(path))
    return None


def _write_summary(path: Path, summary: Summary) -> None:
    with written_whole(path.with_suffix(".json")) as file:
        file.write(summary.model_dump_json().encode())


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _lock(owner: str) -> FileLock:
    return FileLock(_folder(owner) / "lock")


# Owners and ids come from cookies and uploaded files, so they are hashed before they name a path.
def _folder(owner: str) -> Path:
    return home_folder("runs", digest(owner))


def _path(owner: str, run_id: str) -> Path:
    return _folder(owner) / f"{digest(run_id)}{EXTENSION}"
