"""Mouse and rat symbols, most of which are the human ones in small letters: Actb, ACTB."""

import re
from collections.abc import Sequence

from moduscape.data.names.samples import sample_of

_SYMBOL = re.compile(r"(?!C[\dXY]+orf\d+$)[A-Z][^A-Z ]*[a-z][^A-Z ]*")


def is_rodent_symbol(name: str) -> bool:
    return _SYMBOL.fullmatch(name) is not None


def are_rodent_symbols(names: Sequence[str]) -> bool:
    """One alone proves nothing, since people write Oct4 for the human gene too."""
    sample = [name.partition(";")[0] for name in sample_of(names)]
    return sum(map(is_rodent_symbol, sample)) > max(len(sample) / 2, 1)
