"""How to read an experiment's table, and what was guessed where the user did not say."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from moduscape.core.errors import SettingsError
from moduscape.data.messages import listed
from moduscape.data.proteins.hit_options import Cutoff, HitOptions

type Scale = Literal["log2", "log10", "ln", "plain", "signed"]
type Holds = Literal["measured", "hits"]
type Test = Literal["ranks", "overlap"]

SCALES = ("log2", "log10", "ln", "plain", "signed")
HOLDS = ("measured", "hits")
TESTS = ("ranks", "overlap")


@dataclass(frozen=True)
class ExperimentOptions(HitOptions):
    """Whatever is left as None is worked out, and `()` means none.

    by: the columns that say which bait or contrast each row belongs to.
    comparisons: those to keep, by name. `bait` keeps one.
    ratios, p: their columns. They pair up by their titles, or else in order.
    scale: of the ratios. A halving is 0.5 if "plain", and -2 if "signed".
    holds: whether the rows are all that was measured, or only the hits.
    """

    by: tuple[str, ...] | None = None
    comparisons: tuple[str, ...] | None = None
    ratios: tuple[str, ...] | None = None
    p: tuple[str, ...] | None = None
    scale: Scale | None = None
    holds: Holds | None = None
    organism: str | None = None
    test: Test | None = None

    def __post_init__(self) -> None:
        for name, choices in {"scale": SCALES, "holds": HOLDS, "test": TESTS}.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise SettingsError(f"--{name} cannot be {value}; choose from {listed(choices)}.")


@dataclass(frozen=True)
class Guess:
    """One choice that went into the reading, whether guessed or given.

    field: of `ExperimentOptions`.
    value: one of `choices`, or a tuple of several. Cut-offs are free text, with no choices.
    """

    label: str
    field: str
    value: str | tuple[str, ...]
    choices: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"

    @property
    def text(self) -> str:
        return (self.value if isinstance(self.value, str) else listed(self.value, 6)) or "none"

    def changed(self, options: ExperimentOptions, value: Any) -> ExperimentOptions:
        """The options with another value, as a control gives it. None goes back to guessing."""
        if self.field == "cutoffs" and isinstance(value, str):
            value = Cutoff.parse_all(value)
        elif isinstance(value, list):
            value = tuple(value)
        return replace(options, **{self.field: value})
