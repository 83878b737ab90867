"""Waiting that shows progress and can be cancelled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from moduscape.core.context import Context

_POLL_SECONDS = 0.1


def pause(context: Context, seconds: float, text: str) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        context.progress(text)
        time.sleep(min(left, _POLL_SECONDS))


@contextmanager
def alone(context: Context, lock_file: Path, text: str) -> Iterator[None]:
    """Lets in one process or thread at a time; the others show `text` and can be cancelled."""
    import filelock

    lock = filelock.FileLock(lock_file, timeout=_POLL_SECONDS)
    while not lock.is_locked:
        try:
            lock.acquire()
        except filelock.Timeout:
            context.progress(text)
    try:
        yield
    finally:
        lock.release()
