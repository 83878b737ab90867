"""What most of a cluster's genes are called, for a cluster that no term fits well."""

import re
from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from moduscape.data.names.gene_index import GeneIndex

_FEWEST, _LEAST_COVER = 3, 0.5
# A family says more than two genes do, unless it is as large as that of the zinc fingers.
_APPEAL, _LEAST_FIT = 0.65, 0.12
_LONGEST = 35
_ORTHOLOGUE = "like human "
_COMPLEX = re.compile(r"[^,]+ complex(?= subunit| component| member)")
# What tells the members of a family apart, and the words that lead up to it.
_ENDING = r"-?\d+[A-Z]?| ([A-Z]|alpha|beta|gamma|delta|epsilon|z?eta|theta|like|member|subunit)| "
_STEM = re.compile(rf"(.{{3,}}?)(?:(?:{_ENDING})+,|(?:{_ENDING})*(?:$| (sub)?family))")
# Nobody uses the official name of these.
_USUAL = {"tyrosine 3-monooxygenase/tryptophan 5-monooxygenase activation protein": "14-3-3"}


class Family(NamedTuple):
    title: str
    symbols: set[str]
    fit: float
    wholeness: float


def family_of(members: list[int], size: int, genes: GeneIndex) -> Family | None:
    """members: the cluster's known genes, of `size` in all. The fit compares with a term's."""
    descriptions, in_order = _descriptions(genes)
    least = max(_FEWEST, _LEAST_COVER * size)
    # Most clusters have no family, and this finds that out quickly.
    if _commonest([descriptions[gene][:3] for gene in members])[1] < least:
        return None
    stems = [_stem(descriptions[gene]) for gene in members]
    stem, count = _commonest(stems)
    name, is_complex = _USUAL.get(stem, stem.removesuffix(" containing")), stem.endswith(" complex")
    if count < least or not stem or (len(name) > _LONGEST and not is_complex):
        return None
    wholeness = count / (bisect_left(in_order, stem + "\uffff") - bisect_left(in_order, stem))
    fit = count / size * wholeness**0.5 * (1 if is_complex else _APPEAL)
    symbols = {genes.symbols[g] for g, own in zip(members, stems, strict=True) if own == stem}
    title = name if is_complex else f"{name} family"
    return Family(title, symbols, fit, wholeness) if fit >= _LEAST_FIT else None


@lru_cache(maxsize=4)
def _descriptions(genes: GeneIndex) -> tuple[list[str], list[str]]:
    """By gene, and sorted."""
    descriptions = [
        text.partition(", ")[2] if text.startswith(_ORTHOLOGUE) else text
        for text in genes.descriptions
    ]
    return descriptions, sorted(descriptions)


def _commonest(texts: list[str]) -> tuple[str, int]:
    return Counter(texts).most_common(1)[0] if texts else ("", 0)


@lru_cache(maxsize=50_000)
def _stem(description: str) -> str:
    """Such as "shieldin complex" of its subunit 2, and "centromere protein" of protein H."""
    if subunit := _COMPLEX.match(description):
        return subunit[0]
    return found[1] if (found := _STEM.match(description)) else ""
