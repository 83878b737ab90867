"""Modules that nest or overlap repeat one finding."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

# Of the smaller set of hits.
SHARED = 0.5


def representatives(findings: Iterable[tuple[Hashable, list[int]]]) -> list[int]:
    """For each finding, given best first as its group and hits: the one it folds under, or itself.

    Only findings that stay take others in, so two parts of one large module both stay if they are
    better than the whole.
    """
    holders: dict[tuple[Hashable, int], list[int]] = defaultdict(list)
    sizes, chosen = [], []
    for row, (group, hits) in enumerate(findings):
        shared = Counter(other for hit in hits for other in holders.get((group, hit), ()))
        sizes.append(len(hits))
        alike = (
            other
            for other, count in shared.items()
            if count >= SHARED * min(sizes[other], len(hits))
        )
        chosen.append(min(alike, default=row))
        if chosen[row] == row:
            for hit in hits:
                holders[group, hit].append(row)
    return chosen
