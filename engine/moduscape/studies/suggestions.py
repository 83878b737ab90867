"""Settings suggested without labels: the defaults, unless every label-free score says otherwise.

Each score has a taste of its own, for large clusters or for many, and the best of a few dozen runs
by any one of them is more often worse than the defaults than better.
"""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from moduscape.methods.registry import all_methods
from moduscape.runs.run import Request
from moduscape.studies.batch import Entry, varied_columns
from moduscape.studies.sweeps import values_to_try
from moduscape.studies.trials import LABEL_FREE

CLEAR_GAIN = 0.1


def settings_to_search(base: Request) -> dict[str, list[Any]]:
    """The method's two leading settings, with their defaults among the values.

    A count of clusters that is known stays.
    """
    settings = all_methods()[base.method].settings
    leading = [
        name
        for name, control in settings.controls().items()
        if not control.advanced and control.applies(base.dataset) and name != "clusters"
    ]
    defaults = settings.resolve(base.dataset).model_dump()
    return {
        name: list(dict.fromkeys([*values_to_try(base, name), defaults[name]]))
        for name in leading[:2] or ["clusters"]
    }


def label_free_scores(table: pd.DataFrame) -> list[str]:
    return [name for name in LABEL_FREE if name in table and table[name].notna().any()]


def is_at_the_defaults(entry: Entry) -> bool:
    """In the settings that were varied."""
    return entry.request.changed.keys().isdisjoint(entry.columns)


def suggested_entry(table: pd.DataFrame, entries: Sequence[Entry]) -> int:
    """The first seed's run of the suggested settings: never the luckiest seed's.

    To displace the defaults, they must lower no score's mean, and raise one by CLEAR_GAIN of
    itself and by more than the seeds' spread.
    """
    scores = label_free_scores(table)
    if "problem" in table:
        table = table[table["problem"].isna()]
    # A score that cannot be had, such as the silhouette of one cluster, shows no structure.
    by_settings = table.fillna(dict.fromkeys(scores, 0)).groupby(
        varied_columns(table), dropna=False
    )
    means = by_settings[scores].transform("mean")
    spread = by_settings[scores].transform("std").fillna(0)
    default = next((number for number in table.index if is_at_the_defaults(entries[number])), None)
    if default is None:
        return int(means.rank().sum(axis=1).idxmax())
    gains = means - means.loc[default]
    shares = (gains / means.abs().clip(lower=means.loc[default].abs(), axis=1)).fillna(0)
    is_clear = (shares >= CLEAR_GAIN) & (gains > spread.clip(lower=spread.loc[default], axis=1))
    better = shares[(gains >= 0).all(axis=1) & is_clear.any(axis=1)]
    return int(better.sum(axis=1).idxmax() if len(better) else default)
