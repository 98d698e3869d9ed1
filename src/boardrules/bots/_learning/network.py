"""A small neural network in whole numbers, so that it gives the same answers everywhere.

It is pure Python and still quick: each row of weights is packed into one large integer, a lane to
a weight, so that one addition adds a whole row.
"""

import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress, repeat
from math import exp
from operator import mul
from typing import Literal

import attrs

from boardrules.bots._features import FORMAT

SCALE = 1024
"""The whole number that stands for a weight of 1."""
LARGEST_WEIGHT = 8 * SCALE

Row = tuple[int, ...]


class _Lanes:
    """Packs rows of one length. The lanes are too wide for any sum to spill over."""

    def __init__(self, code: Literal["i", "q"], length: int) -> None:
        self._code, size = code, array(code).itemsize
        self._bytes, self._top = size * length, 8 * size - 1
        self._ones = int.from_bytes(array(code, [1] * length), sys.byteorder)
        self.signs = self._ones << self._top

    def pack(self, row: Iterable[int]) -> int:
        return (int.from_bytes(array(self._code, row), sys.byteorder) ^ self.signs) - self.signs

    def rectified(self, total: int) -> Sequence[int]:
        """Unpack a sum of rows and ``signs``, with each negative lane as 0."""
        kept = total & self.signs
        lanes = total & (kept - (kept >> self._top))
        return array(self._code, lanes.to_bytes(self._bytes, sys.byteorder))


@attrs.frozen(slots=False, getstate_setstate=True)
class Network:
    """Two rectified layers, and a chance. The last row of a layer is its bias."""

    features: Mapping[str, Row] = attrs.field(hash=False)
    """The first layer's row for each named feature, ``bias`` among them."""
    hidden: tuple[Row, ...]
    output: Row
    format: int = FORMAT

    @cached_property
    def _packed(self) -> tuple[_Lanes, dict[str, int], _Lanes, list[int], int]:
        first, second = _Lanes("i", len(self.hidden) - 1), _Lanes("q", len(self.output) - 1)
        rows = {name: first.pack(row) for name, row in self.features.items()}
        *hidden, bias = map(second.pack, self.hidden)
        return first, rows, second, hidden, bias * SCALE + second.signs

    def chance(self, features: Iterable[str]) -> float:
        """Weigh the features that hold. One that it never met counts for nothing."""
        first, rows, second, hidden, bias = self._packed
        units = first.rectified(sum(map(rows.get, features, repeat(0)), rows["bias"] + first.signs))
        units = second.rectified(sum(map(mul, filter(None, units), compress(hidden, units)), bias))
        total: float = sum(map(mul, units, self.output)) / SCALE**3 + self.output[-1] / SCALE
        return 1 / (1 + exp(-max(-30, min(30, total))))
