"""The context of work that runs in the caller's own process."""

from collections.abc import Callable

from moduscape.core.context import Context, Progress, StageCache
from moduscape.core.home import home_folder
from moduscape.runs.cache import MemoryCache, SharedCache

type Listener = Callable[[Progress], None] | None

_STAGES = MemoryCache()


def local_context(progress: Listener = None) -> Context:
    """Calls share their stages, so a loop over a late setting repeats only the late stage."""
    return Context(
        cache=_STAGES,
        listen=lambda event: progress(event) if progress and isinstance(event, Progress) else None,
    )


def kept_on_disk() -> StageCache:
    """For what later commands should find. With no folder to write to, it lasts for this one."""
    try:
        cache = SharedCache(home_folder("cache"))
    except OSError:
        return _STAGES
    cache.trim()
    return cache
