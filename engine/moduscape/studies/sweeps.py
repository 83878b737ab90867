"""Every combination of some settings' values, over several seeds."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from moduscape.analysis.knowledge import Knowledge
from moduscape.core.errors import SettingsError
from moduscape.core.limits import check_limit
from moduscape.core.settings import parse_value
from moduscape.methods.registry import all_methods
from moduscape.runs.run import Request
from moduscape.studies.batch import Entry
from moduscape.studies.trials import Extras

MAX_RUNS = 5000
_SUGGESTED_VALUES = 5
_TWO_NUMBERS_OR_ONE = re.compile(r"[-+]?\d+,\d+")


def sweep_entries(
    base: Request,
    knowledge: Knowledge,
    vary: Mapping[str, Sequence[Any]],
    seeds: int,
    *,
    stability: bool = False,
) -> list[Entry]:
    """Values may be text. Seeds count up from the base's. A bad value raises at once."""
    if seeds < 1 or not all(map(len, vary.values())):
        raise SettingsError("A sweep needs at least one seed, and a value for each setting.")
    check_limit(seeds * math.prod(map(len, vary.values())), MAX_RUNS, "runs")
    entries = {}
    for seed in range(base.seed, base.seed + seeds):
        for values in itertools.product(*vary.values()):
            chosen = base.settings | dict(zip(vary, values, strict=True))
            request = Request.of(base.dataset, base.method, chosen, seed, base.device)
            columns = {name: request.settings[name] for name in vary}
            entries[request.key] = Entry(request, knowledge, columns, Extras(stability))
    return list(entries.values())


def parse_values(text: str) -> list[str | None]:
    """Between commas, semicolons or spaces; "auto" or "none" leaves a setting to the data."""
    words = [word.strip(",") for word in text.replace(";", " ").split()]
    doubtful = next(filter(_TWO_NUMBERS_OR_ONE.fullmatch, words), None)
    if doubtful and len(words) > 1:
        raise SettingsError(
            f"{doubtful} could be one number or two. Write decimals with a point, as in 2.5, 3.5."
        )
    return [parse_value(part) for word in words for part in word.split(",") if part]


def values_to_try(base: Request, name: str) -> list[Any]:
    """A few that span the setting's range, the current one among them."""
    settings, current = all_methods()[base.method].settings, base.settings[name]
    if isinstance(current, bool):
        return [False, True]
    if choices := settings.choices(name):
        return list(choices)
    if stops := settings.controls()[name].slider:
        # The ends of a slider are rarely of use.
        places = np.linspace(0, len(stops) - 1, _SUGGESTED_VALUES + 2)[1:-1].round().astype(int)
        values = [stops[place] for place in places]
    else:
        values = [current * factor for factor in (0.5, 2)] if current else [1, 2, 4, 8]
    low, high = settings.bounds(name)
    number = float if isinstance(current, float) else int
    values = [number(value) for value in values if low <= value <= (high or math.inf)]
    return sorted({*values, current} - {None})
