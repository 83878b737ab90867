"""Complexes that share most of their subunits, of which the best fit is often the wrong one."""

from typing import NamedTuple

from moduscape.analysis.terms.appeal import is_class
from moduscape.core.arrays import columns_in_row
from moduscape.data.known.ontology import bundled_ontology

# As shares of the best fit.
LEAST_OF_A_RIVAL, _LEAST_OF_A_SISTER, _LEAST_OF_A_PART, _LEAST_OF_A_TWIN = 0.55, 0.7, 0.8, 0.85
_WHOLE, _INCOMPLETE, _MOSTLY_WHOLE = 0.9, 0.8, 0.7
# As shares of the best complex's members.
_LEAST_ADDED, _MOST = 0.1, 0.7


class Complex(NamedTuple):
    """One that a cluster might be named after. members: those of its genes that the cluster has."""

    term: int
    id: str
    name: str
    members: frozenset[int]
    wholeness: float
    fit: float


def settle(best: Complex, rivals: list[Complex]) -> tuple[Complex, ...]:
    """What the members bear out: the best, a part of it, it and its sister, or their parent.

    rivals: the better fit first.
    """
    particular = [rival for rival in rivals if not is_class(rival.name)]
    for rival in particular:
        if _is_the_part_present(best, rival):
            return (rival,)
    for rival in particular:
        if _are_sisters(best, rival):
            if min(best.wholeness, rival.wholeness) >= _MOSTLY_WHOLE:
                return best, rival
            if parent := _parent(best, rival, rivals, _LEAST_OF_A_SISTER):
                return (parent,)
    for rival in particular:
        if _are_twins(best, rival):
            if parent := _parent(best, rival, particular, 0):
                return (parent,)
            if rival.fit == best.fit:
                # The more specific would claim more than the members show.
                return (min(best, rival, key=lambda twin: len(_ancestors(twin))),)
    return (best,)


def _is_the_part_present(best: Complex, rival: Complex) -> bool:
    """The cluster has all of a smaller complex, and lacks some of what makes it the larger."""
    return (
        rival.members <= best.members
        and _MOST * len(best.members) <= len(rival.members) < len(best.members)
        and rival.wholeness >= _WHOLE
        and best.wholeness <= _INCOMPLETE
        and rival.fit >= _LEAST_OF_A_PART * best.fit
        and not _is_under(rival, best)
    )


def _are_sisters(best: Complex, rival: Complex) -> bool:
    """They share a core, and the cluster has members of each one's own."""
    size, shared = len(best.members), len(best.members & rival.members)
    return (
        size / 2 <= shared < size
        and len(rival.members) - shared >= _LEAST_ADDED * size
        and rival.fit >= _LEAST_OF_A_SISTER * best.fit
    )


def _are_twins(best: Complex, rival: Complex) -> bool:
    """No member of the cluster tells them apart."""
    return (
        rival.members == best.members
        and rival.fit >= _LEAST_OF_A_TWIN * best.fit
        and not (_is_under(best, rival) or _is_under(rival, best))
    )


def _parent(best: Complex, rival: Complex, among: list[Complex], least: float) -> Complex | None:
    for each in among:
        if each.fit >= least * best.fit and _is_under(best, each) and _is_under(rival, each):
            return each
    return None


def _is_under(child: Complex, parent: Complex) -> bool:
    return bundled_ontology().positions.get(parent.id) in _ancestors(child)


def _ancestors(term: Complex) -> list[int]:
    """A term that only the user's own ontology has is given none."""
    ontology = bundled_ontology()
    row = ontology.positions.get(term.id)
    return [] if row is None else list(columns_in_row(ontology.ancestors, row).tolist())
