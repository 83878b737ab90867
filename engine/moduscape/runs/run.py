"""A run is a value: what was asked, what came out, and what was attached later."""

import platform
import time
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache, cached_property
from importlib import metadata
from typing import Any, Self

from moduscape.core.clustering import Clustering
from moduscape.core.codec import digest, storable
from moduscape.core.context import Context, Device, code_version
from moduscape.core.dataset import Dataset
from moduscape.core.errors import SettingsError
from moduscape.core.libraries import libraries_explained
from moduscape.methods.registry import all_methods, find_method

# The attachment that holds the user's choices and the words that they came to.
KNOWLEDGE = "choices"
TUNED_WITH_LABELS = "These settings were chosen with the labels, so their scores are optimistic."
MAX_SEED = 2**31 - 1
_LIBRARIES = ("moduscape", "numpy", "scipy", "numba", "torch", "scikit-learn", "openTSNE")


@storable
@dataclass(frozen=True, eq=False)
class Request:
    """All that decides a result. Build it with `Request.of`, which validates it."""

    dataset: Dataset
    method: str
    settings: dict[str, Any]
    seed: int
    device: Device

    @classmethod
    def of(
        cls,
        dataset: Dataset,
        method: str = "auto",
        chosen: dict[str, Any] | None = None,
        seed: int = 0,
        device: Device = "auto",
    ) -> Self:
        if not 0 <= seed <= MAX_SEED:
            raise SettingsError(f"The seed must be between 0 and {MAX_SEED:,}, not {seed}.")
        if device not in ("auto", "cpu", "cuda"):
            raise SettingsError(f"The device must be auto, cpu or cuda, not {device}.")
        found = find_method(method, dataset)
        settings = found.settings.resolve(dataset, chosen).model_dump()
        return cls(dataset, found.name, settings, seed, device if found.trains else "auto")

    @cached_property
    def key(self) -> str:
        """Equal for equal work, whoever asks and whatever their file is called."""
        return digest(self.dataset.key, self.method, self.settings, self.seed, self.device)

    @cached_property
    def run_id(self) -> str:
        """Names the saved run. Values that the user adds to its data leave it the same run."""
        data = self.dataset
        return digest(self.key, code_version(), data.name, data.labels, data.hits)

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that differ from the defaults for this dataset."""
        defaults, fields = self._defaults(), all_methods()[self.method].settings.model_fields
        # A setting that is newer than a stored run had no part in it: that is its plain default.
        values = {name: about.default for name, about in fields.items()} | self.settings
        return {name: v for name, v in values.items() if v != defaults.get(name, v)}

    def restated(self) -> Self:
        """A stored request as a page asks for it today, though today's ranges may forbid it."""
        return replace(self, settings=self._defaults() | self.changed, device="auto")

    def _defaults(self) -> dict[str, Any]:
        return all_methods()[self.method].settings.resolve(self.dataset).model_dump()

    @property
    def caveats(self) -> tuple[str, ...]:
        return all_methods()[self.method].caveats_for(self.dataset, self.changed)

    @property
    def blind(self) -> Self:
        return replace(self, dataset=self.dataset.blind)

    def apply_to(self, context: Context) -> Context:
        return replace(context, seed=self.seed, device=self.device)


@storable
@dataclass(frozen=True, eq=False)
class Run:
    id: str
    request: Request
    clustering: Clustering
    seconds: float
    created: str
    versions: dict[str, str]
    attachments: dict[str, Any] = field(default_factory=dict)
    # Its settings were picked by a score against the labels, which its own scores then flatter.
    tuned_with_labels: bool = False
    # It was first saved in format 1, so its clusters were named afterwards.
    lost_its_names: bool = False

    @property
    def dataset(self) -> Dataset:
        return self.request.dataset

    def attach(self, name: str, value: Any) -> Self:
        return replace(self, attachments={**self.attachments, name: value})

    def attached[T](self, name: str, kind: type[T]) -> T | None:
        value = self.attachments.get(name)
        return value if isinstance(value, kind) else None

    def claimed_by(self, request: Request) -> Self:
        """Shared work is done blind; whoever asked puts their own dataset back."""
        return replace(self, id=request.run_id, request=request)


def execute(context: Context, request: Request) -> Run:
    context = request.apply_to(context)
    method = all_methods()[request.method]
    start = time.perf_counter()
    with libraries_explained(method.name):
        settings = method.settings.checked(request.settings)
        clustering = method.run(request.dataset.for_methods, settings, context)
    seconds = time.perf_counter() - start
    return Run(request.run_id, request, clustering, seconds, now(), _versions())


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@cache
def _versions() -> dict[str, str]:
    # A library that is missing had no part in the run.
    libraries = {
        name: found.version
        for name in _LIBRARIES
        if (found := next(iter(metadata.distributions(name=name)), None))
    }
    return {**libraries, "python": platform.python_version()}
