"""Progress while data is fetched and read."""

from dataclasses import replace

from moduscape.core.context import Context, Progress, running_context
from moduscape.core.details import Detail


def report(text: str, fraction: float | None = None) -> None:
    """Silent outside `reporting_to` or a stage, and in other threads."""
    if context := running_context.get():
        context.progress(text, fraction)


def part_of(context: Context, start: float, end: float) -> Context:
    """For a step whose progress from 0 to 1 is a stretch of a longer task's."""

    def listen(event: Progress | Detail) -> None:
        if isinstance(event, Progress):
            event = Progress(event.text, start + (end - start) * (event.fraction or 0))
        context.listen(event)

    return replace(context, listen=listen)
