"""Sets as GMT: a line each, with a name, a description and the members."""

import re
from collections.abc import Sequence

import numpy as np

from moduscape.core.arrays import Sparse, joined_rows

# GMT has no quoting. These are the tab and all that any reader takes for the end of a line.
_BREAKS = re.compile("[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")


def gmt_bytes(
    names: Sequence[str], descriptions: Sequence[str], sets: Sparse, nodes: Sequence[str]
) -> bytes:
    members = joined_rows(sets, np.array([_cell(node) for node in nodes], object), "\t")
    rows = zip(map(_cell, names), map(_cell, descriptions), members, strict=True)
    return "".join("\t".join(row) + "\n" for row in rows).encode()


def _cell(text: str) -> str:
    return _BREAKS.sub(" ", text)
