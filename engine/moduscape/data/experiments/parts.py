"""One comparison's rows and columns, and its numbers on a common scale."""

import math
import re
from dataclasses import dataclass, field

import numpy as np

from moduscape.core.arrays import Array
from moduscape.core.errors import InputError
from moduscape.data.columns.contents import numbers_in
from moduscape.data.columns.statistics import Statistic
from moduscape.data.experiments.contrasts import Contrast
from moduscape.data.experiments.options import Scale
from moduscape.data.parsing.tables import Table, once_a_table
from moduscape.data.parsing.titles import Idea

_TO_LOG2 = {"log2": 1.0, "log10": math.log2(10), "ln": 1 / math.log(2)}
# Seurat wrote natural logarithms under this title, before it wrote avg_log2FC.
_NATURAL = re.compile(r"(?<![a-z])ln(?![a-z])|^lnfc|^avg_logfc$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Part:
    """proteins: for each of `rows`, its place among the experiment's names.
    scale: of the ratios, if the user has said.
    is_bait: the comparison is a pull-down.
    """

    name: str
    table: Table
    rows: Array
    proteins: Array = field(default_factory=lambda: np.zeros(0, int))
    columns: Contrast = field(default_factory=lambda: Contrast(""))
    scale: Scale | None = None
    is_bait: bool = False

    def written(self, column: int) -> Array:
        numbers: Array = numbers_in(self.table, column)[self.rows]
        return numbers

    @property
    def ratio_scale(self) -> Scale | None:
        ratio = self.columns.ratio
        return (self.scale or _scale_of(self.table, ratio)) if ratio else None

    def ratios(self) -> Array | None:
        """As log2."""
        if (ratio := self.columns.ratio) is None:
            return None
        numbers, scale = self.written(ratio.column), self.ratio_scale
        if scale in _TO_LOG2:
            return numbers * _TO_LOG2[scale]
        if scale == "plain" and (below := np.flatnonzero(numbers < 0)).size:
            problem = f"{numbers[below[0]]:g} under {self.table.names[ratio.column]} is negative"
            raise self.table.error(self.rows[below[0]], f"{problem}, so it is no plain ratio.")
        with np.errstate(divide="ignore"):
            logs: Array = np.log2(abs(numbers)) * np.where(numbers < 0, -1, 1)
        return np.where((numbers == 0) & (scale == "signed"), 0, logs)

    def changes(self) -> Array | None:
        """The ratios, or else whatever has the sign of each change."""
        if self.columns.ratio:
            return self.ratios()
        if self.columns.statistic:
            return self.written(self.columns.statistic.column)
        if falls := self.columns.falls:
            rises = self.columns.p or self.columns.adjusted_p
            fell = falls.p or falls.adjusted_p
            assert rises
            assert fell
            up, down = (self._plain(each).clip(1e-300) for each in (rises, fell))
            return np.where(down < up, np.log10(down), -np.log10(up))
        return None

    def p(self, role: str | None = None) -> Array | None:
        """From 0 to 1. By default the unadjusted ones, if there are both."""
        role = role or ("p" if self.columns.p else "adjusted_p")
        if (statistic := self.columns.roles.get(role)) is None:
            return None
        p, falls, changes = self._plain(statistic), self.columns.falls, None
        if falls and role in falls.roles and (changes := self.changes()) is not None:
            return np.where(changes < 0, self._plain(falls.roles[role]), p)
        return p

    def p_to_rank_by(self) -> Array | None:
        """Beside a ratio, a t or a z stands in for missing p-values, as if it were normal."""
        columns = self.columns
        if columns.p or not (columns.ratio and columns.statistic) or columns.adjusted_p:
            return self.p()
        from scipy.special import ndtr

        p: Array = 2 * ndtr(-abs(self.written(columns.statistic.column)))
        return p

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.table.source} {problem}")

    def _plain(self, p: Statistic) -> Array:
        numbers = self.written(p.column)
        if p.scale in ("log", "-log"):
            is_binary = re.search(r"log\W?2", self.table.names[p.column], re.IGNORECASE)
            return (2.0 if is_binary else 10.0) ** -abs(numbers)
        return numbers / 100 if p.scale == "percent" else numbers


@once_a_table
def _scale_of(table: Table, ratio: Statistic) -> Scale:
    title, name = table.titles[ratio.column], table.names[ratio.column]
    if _NATURAL.search(name):
        return "ln"
    if title.has(Idea.LOG):
        return "log10" if re.search(r"log\W?10", name, re.IGNORECASE) else "log2"
    if ratio.scale == "plain":
        return "plain"
    # Fold changes that are negated when they fall leave a gap from -1 to 1.
    is_fold = any(words.startswith(("fold", "fc")) for words, _ in title.phrases)
    has_gap = not (abs(numbers_in(table, ratio.column)) < 1).any()
    return "signed" if is_fold and has_gap else "log2"
