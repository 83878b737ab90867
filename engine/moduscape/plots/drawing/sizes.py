"""How large the parts of a figure are, in points. Places and sizes are complex: x + y·i, y down."""

import math
import textwrap
from functools import lru_cache

from moduscape.core.errors import SettingsError
from moduscape.plots.lettering import ems

POINTS_A_MM = 72 / 25.4
# A journal's page, in millimetres.
SINGLE_COLUMN, DOUBLE_COLUMN, PAGE_HEIGHT = 89, 183, 247
_NARROWEST, _WIDEST = 80, 400
LABEL_SIZE, TITLE_SIZE, BAIT_SIZE = 6.0, 6.5, 7.5
LINE = 1.22
NODE_RADIUS, LISTED_RADIUS, BAIT_RADIUS = 3.7, 2.7, 6.5
# Between a module's outline and what it holds.
PADDING = 6.5
LIST_ROW = LINE * LABEL_SIZE + 0.3
# In a list of folded modules: to the middle of a disc, which is no larger than this.
LIST_INDENT = 6.5

_BOLD = 1.1
_WIDEST_TITLE = 125.0


def check_width(width_mm: float | None) -> None:
    if width_mm is not None and not _NARROWEST <= width_mm <= _WIDEST:
        raise SettingsError(
            f"A figure cannot be {width_mm:g} mm wide: choose from {_NARROWEST} to {_WIDEST}. "
            f"A journal's columns are {SINGLE_COLUMN} and {DOUBLE_COLUMN}."
        )


def width_of(text: str, size: float, *, bold: bool = False) -> float:
    return ems(text) * size * (_BOLD if bold else 1)


def short(label: str, longest: int = 18, widest: float = math.inf) -> str:
    """widest: in points, at a label's size."""
    label = " ".join(label.split())
    while width_of(label[:longest], LABEL_SIZE) > widest:
        longest -= 1
    return label if len(label) <= longest else f"{label[: longest - 1]}…"


def wrapped(
    text: str, width: float, size: float, most: int | None = None, *, bold: bool = False
) -> tuple[str, ...]:
    """In as few lines as fit the width, and those of about equal length."""

    def lines(characters: int) -> list[str]:
        return textwrap.wrap(text, characters, max_lines=most, placeholder="…") or [""]

    characters = len(text)
    if (whole := width_of(text, size, bold=bold)) > width:
        characters = max(int(len(text) * width / whole), 2)
    while characters > 2 and max(width_of(t, size, bold=bold) for t in lines(characters)) > width:
        characters -= 1
    fitting = lines(max(characters, 2))
    for fewer in range(len(text) // len(fitting), characters) if len(fitting) > 1 else ():
        if len(even := textwrap.wrap(text, fewer or 1, break_long_words=False)) == len(fitting):
            return tuple(even if max(map(ems, even)) <= max(map(ems, fitting)) else fitting)
    return tuple(fitting)


@lru_cache(4096)
def title_lines(name: str, width: float, size: float, *, bold: bool) -> tuple[str, ...]:
    """A long name widens its lines rather than break a word or tower over its module."""
    words = name.replace("-", "- ").split() or [""]
    needed = [width_of(part, size, bold=bold) + 6 for part in words]
    least = min(max(*needed, sum(needed) / 3.3), _WIDEST_TITLE)
    return wrapped(name, max(width, least), size, bold=bold)
