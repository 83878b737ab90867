"""An experiment's result in plain words."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from moduscape.analysis.experiment.readings import Readings
from moduscape.analysis.experiment.statistics import FEWEST_HITS, FEWEST_MEMBERS, Tests
from moduscape.core.experiment import Experiment
from moduscape.core.words import counted

if TYPE_CHECKING:
    import pandas as pd

NOUNS = {"list": "list", "baits": "bait", "contrasts": "contrast"}


def headline(experiment: Experiment, table: pd.DataFrame) -> str:
    noun, count = NOUNS[experiment.design], len(experiment.comparisons)
    pointing, found = table["comparison"].nunique(), table["cluster"].nunique()
    modules = counted(found, "module") if found else "no module"
    if count == 1:
        return f"The {noun} points to {modules}"
    if not found:
        return f"None of the {counted(count, noun)} points to a module"
    return f"{pointing:,} of {counted(count, noun)} point{'s' * (pointing == 1)} to {modules}"


def coverage(readings: Readings) -> str:
    statuses, found = readings.experiment.proteins.statuses, int((readings.node_of_name >= 0).sum())
    lost = {
        "outside it": statuses.count("mapped") - found,
        **{status: statuses.count(status) for status in ("ambiguous", "unknown")},
    }
    rest = ", ".join(f"{count:,} {reason}" for reason, count in lost.items() if count)
    mapped = f"Of {counted(len(statuses), 'name')}, {found:,} mapped to the network"
    return f"{mapped} ({rest})." if rest else f"{mapped}."


def why_none(readings: Readings, tests: Tests, max_q: float, name_of: Callable[[int], str]) -> str:
    experiment = readings.experiment
    is_ranked = experiment.test == "ranks"
    counts = experiment.is_hit.any(axis=0) | is_ranked
    given, mapped = int(counts.sum()), int((readings.node_of_name[counts] >= 0).sum())
    noun = "protein" if is_ranked else "hit"
    if not given:
        return "No protein passes the cut-offs, so there is nothing to test. Try looser ones."
    few = ""
    if 2 * mapped < given:
        few = (
            f"Only {mapped:,} of the {counted(given, noun)} could be found in the network. "
            "Check the organism and the column of names. "
        )
    if not tests.count:
        fewest = FEWEST_MEMBERS[experiment.test]
        return f"{few}No module has {fewest} members among the proteins of the background."
    if mapped < FEWEST_HITS:
        return f"{few}It takes {FEWEST_HITS} hits to point to a module, and there are fewer."
    if not len(tests.log_p):
        apart = " of one comparison" * (len(experiment.comparisons) > 1)
        return f"{few}The hits are scattered: no module holds {FEWEST_HITS} hits{apart}."
    claim = "moves as a group" if is_ranked else "holds hits"
    where = f" in {experiment.comparisons[tests.comparisons[0]]}"
    return (
        f"{few}No module {claim} more than chance allows at q ≤ {max_q:g}. The closest is "
        f"{name_of(tests.modules[0])}{where * (len(experiment.comparisons) > 1)}, with p = "
        f"{math.exp(tests.log_p[0]):.2g} and, after {counted(tests.count, 'test')}, "
        f"q = {math.exp(tests.log_q[0]):.2g}."
    )


def background(readings: Readings) -> str:
    """Such as "the 2,650 measured proteins that the network has"."""
    experiment = readings.experiment
    if experiment.measured is None and experiment.test == "overlap":
        return f"the network's {counted(readings.dataset.size, 'protein')}"
    sizes = (readings.measured | readings.is_bait).sum(axis=1)
    span = " to ".join(f"{size:,}" for size in sorted({sizes.min(), sizes.max()}))
    return f"the {span} measured proteins that the network has"


def caption(readings: Readings, tests: Tests, max_q: float) -> str:
    is_ranked = readings.experiment.test == "ranks"
    test = "ranks, with no cut-off" if is_ranked else "their overlap with the hits"
    return (
        f"Modules were tested by {test}, against {background(readings)}. "
        f"A finding has q ≤ {max_q:g} over {counted(tests.count, 'test')}."
    )


def caveat(experiment: Experiment) -> str:
    if experiment.test == "ranks":
        return (
            "A finding says that a module moves as a group, more than proteins drawn from this "
            "table do. Members of a complex also vary together between untreated samples, so it "
            "does not show that the treatment acts on the module."
        )
    claim = "A finding says that a module holds more hits than a random list would"
    if experiment.design == "baits":
        claim += ", not that the bait binds its members directly."
    else:
        claim += ", not that the module is the cause."
    if experiment.measured is None:
        claim += (
            " The table does not say what was measured, so modules of abundant, easily detected "
            "proteins are favoured unless you give a background."
        )
    return claim
