"""Whether a table has all that was measured, or was already cut down to its hits."""

from collections.abc import Callable, Sequence

import numpy as np

from moduscape.core.arrays import Array
from moduscape.data.columns.cutoffs import LEVEL
from moduscape.data.experiments.contrasts import LEAST_RANKED
from moduscape.data.experiments.options import Holds
from moduscape.data.experiments.parts import Part
from moduscape.data.parsing.titles import Idea

# No one's list of hits has such a p-value, or such a score out of 1.
FAILING_P, _FAILING_SCORE = 0.25, 0.5
# The share of rows that must fail. Preys chosen by one score may fail by another.
_OF_CONTRASTS, _OF_BAITS = 0.03, 0.1
_LARGE = 1000
_NEAREST = 20


def holds(parts: Sequence[Part]) -> Holds | None:
    """None if no number tells."""
    p, scores = _pooled(parts, Part.p_to_rank_by), _pooled(parts, _score)
    changes, is_bait = _pooled(parts, Part.changes), parts[0].is_bait
    least = _OF_BAITS if is_bait else _OF_CONTRASTS
    verdicts: list[bool | np.bool] = []
    if len(p):
        verdicts.append(np.mean(p > FAILING_P) >= least or np.mean(p > 0.1) >= 0.5)
        # Only a large experiment finds that most of what it measured has changed.
        verdicts.append(is_bait or len(p) >= _LARGE * len(parts) or np.mean(p <= LEVEL) < 0.75)
    if len(scores) and scores.max() <= 1:
        verdicts.append(np.mean(scores < _FAILING_SCORE) >= least)
    elif len(scores) and not verdicts and _is_comppass(parts[0]):
        verdicts.append(np.mean(scores < 1) >= least or _preys_recur(parts))
    if not verdicts and len(marks := _pooled(parts, _verdict)):
        verdicts.append(np.mean(marks == 0) >= least)
    if len(changes) and not is_bait:
        if not verdicts:
            verdicts.append(len(changes) >= LEAST_RANKED and _crowd_around_zero(changes))
        if not len(p) or np.median(p) < FAILING_P:
            verdicts.append(not _lacks_small_changes(changes))
    return ("measured" if all(verdicts) else "hits") if verdicts else None


def _pooled(parts: Sequence[Part], numbers_of: Callable[[Part], Array | None]) -> Array:
    numbers = np.concatenate([[], *(n for n in map(numbers_of, parts) if n is not None)])
    return numbers[~np.isnan(numbers)]


def _score(part: Part) -> Array | None:
    return part.written(part.columns.score.column) if part.columns.score else None


def _verdict(part: Part) -> Array | None:
    verdicts = part.columns.significant
    return np.nan_to_num(part.written(verdicts.column)) if verdicts else None


def _is_comppass(part: Part) -> bool:
    score = part.columns.score
    return score is not None and part.table.titles[score.column].has(Idea.COMPPASS)


def _preys_recur(parts: Sequence[Part]) -> bool:
    """What sticks to the beads comes down with most baits, until it is filtered out."""
    counts = np.bincount(np.concatenate([part.proteins for part in parts]))
    return len(parts) > 2 and bool(counts[counts > len(parts) / 2].sum() > 0.3 * counts.sum())


def _crowd_around_zero(changes: Array) -> bool:
    """Of normal values, 13% are under a quarter of the median size. Few significant ones are."""
    is_small = abs(changes) <= np.median(abs(changes)) / 4
    return bool(np.mean(is_small) >= 0.07 and 0.05 < np.mean(changes < 0) < 0.95)


def _lacks_small_changes(changes: Array) -> bool:
    """A cut-off leaves a gap around 0 that is wider than the next twenty changes span."""
    if len(changes) <= _NEAREST:
        return False
    sizes = np.partition(abs(changes), (0, _NEAREST))
    return bool(2 * sizes[0] > sizes[_NEAREST])
