"""The network figure as scripts and notebooks get it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from moduscape.api.files import PathLike, save
from moduscape.core.errors import InputError
from moduscape.export.formats import FIGURE_EXTENSIONS


@dataclass(frozen=True, repr=False)
class NetworkFigure:
    """A notebook shows it."""

    svg: str

    def save(self, file: PathLike) -> None:
        """As SVG, PDF, PNG or HTML, by the extension."""
        from moduscape.export.drawings import drawing_bytes

        save(file, FIGURE_EXTENSIONS, partial(drawing_bytes, self.svg))

    def _repr_svg_(self) -> str:
        return self.svg


def cluster_positions(numbers: Iterable[int], count: int) -> list[int]:
    distinct = list(dict.fromkeys(numbers))
    for number in distinct:
        if number not in range(1, count + 1):
            raise InputError(f"There is no cluster {number}.")
    return [int(number) - 1 for number in distinct]
