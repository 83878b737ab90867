"""What all visitors share: the workers, the stage cache and recent values."""

import os

from moduscape.core.home import home_folder
from moduscape.runs.cache import SharedCache
from moduscape.runs.jobs import Executor
from moduscape.runs.local import LocalExecutor
from moduscape.runs.remote import DaskExecutor
from moduscape.ui.state.recent import Recent


class Shared:
    def __init__(self) -> None:
        folder = home_folder("cache")
        self.cache, self.executor = SharedCache(folder), LocalExecutor(folder)
        # Drawings lie apart, or a walk through the clusters would push out the data.
        self.recent, self.drawings = Recent(), Recent()
        self._remote: DaskExecutor | None = None

    def sweep_executor(self) -> Executor:
        """The operator's Dask cluster if MODUSCAPE_SCHEDULER names one; a visitor never can."""
        if address := os.environ.get("MODUSCAPE_SCHEDULER"):
            self._remote = self._remote or DaskExecutor(address)
        return self._remote or self.executor
