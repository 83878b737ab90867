"""SVG elements. Every value and text is escaped here, so users' names stay text."""

import re
from functools import lru_cache
from typing import Any
from xml.sax.saxutils import escape

import numpy as np

from moduscape.core.arrays import Array

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# From the top of a line of text to its baseline, in ems.
_ASCENT = 0.94


def element(tag: str, content: str = "", /, **attributes: Any) -> str:
    """`content` is markup already. An underscore in an attribute's name is a hyphen."""
    written = "".join(
        f' {name.strip("_").replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def text(words: str, top: complex, size: float, **attributes: Any) -> str:
    x, y = top.real, top.imag + _ASCENT * size
    return element("text", escaped(words), x=x, y=y, font_size=size, **attributes)


def line(start: complex, end: complex, **attributes: Any) -> str:
    return element("line", x1=start.real, y1=start.imag, x2=end.real, y2=end.imag, **attributes)


def disc(centre: complex, radius: float, **attributes: Any) -> str:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **attributes)


def polygon(corners: Array, **attributes: Any) -> str:
    return element("polygon", points=" ".join(map(_point, corners.tolist())), **attributes)


def slice_of(centre: complex, radius: float, number: int, count: int, **attributes: Any) -> str:
    """Clockwise from the top."""
    if count == 1:
        return disc(centre, radius, **attributes)
    start, end = centre - 1j * radius * np.exp(2j * np.pi * np.array([number, number + 1]) / count)
    arc = f"M{_point(centre)}L{_point(start)}A{radius:g},{radius:g} 0 0 1 {_point(end)}Z"
    return element("path", d=arc, **attributes)


# A module's lines repeat its ids thousands of times.
@lru_cache(4096)
def escaped(words: str) -> str:
    return escape(NOT_XML.sub("?", words), {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


def _value(value: Any) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escaped(str(value))


def _point(place: complex) -> str:
    return f"{place.real:.2f},{place.imag:.2f}"
