"""Lets the readers report, and be cancelled, without a context in every signature."""

from collections.abc import Iterator
from contextlib import contextmanager

from moduscape.core.context import Context, running_context


@contextmanager
def reporting_to(context: Context) -> Iterator[None]:
    token = running_context.set(context)
    try:
        yield
    finally:
        running_context.reset(token)


def report(text: str, fraction: float | None = None) -> None:
    """Silent outside `reporting_to` or a stage, and in other threads."""
    if context := running_context.get():
        context.progress(text, fraction)
