"""The objects in an R package's .rdb file, without R.

The rdata package stops at the calls that these networks carry, so this reads R's XDR format itself.
"""

import bz2
import gzip
import io
import lzma
import struct
import zlib
from dataclasses import dataclass, field
from typing import Any

_SYMBOL, _PAIRS, _TEXT, _LOGICALS, _INTEGERS, _REALS = 1, 2, 9, 10, 13, 14
_TEXTS, _LIST, _NULL, _REFERENCE = 16, 19, 254, 255
_HAS_ATTRIBUTES = 1 << 9


@dataclass(frozen=True)
class Vector:
    values: list[Any]
    attributes: dict[str, Any] = field(default_factory=dict)

    def by_name(self) -> dict[str, Any]:
        """A named vector's or list's members, or a data frame's columns."""
        return dict(zip(self.attributes["names"].values, self.values, strict=True))


def stored_object(index: bytes, data: bytes, name: str) -> Vector:
    """`index` is the .rdx file, which has each object's place in the .rdb."""
    places = _Reader(gzip.decompress(index)).read().by_name()["variables"].by_name()
    start, length = places[name].values
    packed = data[start + 5 : start + length]
    match data[start + 4 : start + 5]:
        case b"Z":
            unpacked = lzma.decompress(packed, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
        case b"2":
            unpacked = bz2.decompress(packed)
        case _:  # A file that is all zlib has no byte for the kind.
            unpacked = zlib.decompress(data[start + 4 : start + length])
    found: Vector = _Reader(unpacked).read()
    return found


class _Reader:
    def __init__(self, content: bytes) -> None:
        self._stream = io.BytesIO(content.removeprefix(b"X\n"))
        self._symbols: list[str] = []
        version, _, _ = self._numbers("i", 3)
        if version == 3:
            self._stream.read(self._integer())  # The name of the encoding.

    def read(self) -> Any:
        flags = self._integer()
        kind = flags & 0xFF
        if kind == _NULL:
            return {}
        if kind == _REFERENCE:
            return self._symbols[(flags >> 8) - 1]
        if kind == _SYMBOL:
            self._symbols.append(self.read())
            return self._symbols[-1]
        if kind == _TEXT:
            return "" if (size := self._integer()) < 0 else self._stream.read(size).decode()
        if kind == _PAIRS:
            tag = self.read()
            # A network ends with the R code that made it.
            return {} if tag == "call" else {tag: self.read()} | self.read()
        if kind in (_TEXTS, _LIST):
            values = [self.read() for _ in range(self._integer())]
        else:
            code = {_LOGICALS: "i", _INTEGERS: "i", _REALS: "d"}[kind]
            values = self._numbers(code, self._integer())
        return Vector(values, self.read() if flags & _HAS_ATTRIBUTES else {})

    def _integer(self) -> int:
        return int(self._numbers("i", 1)[0])

    def _numbers(self, code: str, count: int) -> list[Any]:
        layout = f">{count}{code}"
        return list(struct.unpack(layout, self._stream.read(struct.calcsize(layout))))
