"""A small neural network in whole numbers, so that it gives the same answers everywhere.

It is pure Python and still quick: each row of weights is packed into one large integer, a lane to
a weight, so that one addition adds a whole row.
"""

import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress, repeat
from math import exp
from operator import mul
from typing import Literal, NamedTuple

import attrs

from boardrules._core.player import Player

Features = tuple[str, ...]

FORMAT = 2
"""Of new bots. A bot's format says which features it reads."""


Example = tuple[Features, float]
"""A state's features, and the chance that the network should give them."""


class Inputs(NamedTuple):
    player: Player
    """From whose side the features describe the state."""
    features: Features
    sure: float = 0.0
    """The chance that the roll that is due wins for them outright. The network judges the rest."""


@lru_cache(maxsize=8192)
def steps_up_to(name: str, number: int, most: int) -> Features:
    """Spell a number as a feature for each step up to it, so that near numbers look alike."""
    return tuple(f"{name}>={step}" for step in range(1, min(number, most) + 1))


def signed_steps(name: str, number: int, most_below: int, most_above: int) -> Features:
    """Spell a difference from the usual, so that the usual has no feature."""
    if number < 0:
        return steps_up_to(f"{name} fewer", -number, most_below)
    return steps_up_to(f"{name} more", number, most_above) if number else ()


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
