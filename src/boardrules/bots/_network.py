"""A small neural network in whole numbers, so that it gives the same answers everywhere.

It is pure Python and still quick: each row of weights is packed into one large integer, a lane to
a weight, so that one addition adds a whole row. A state is a dozen or so *facts*, such as what
lies in one field. Each fact stands for some named *features*, and the sum of their rows is kept.
Saved bots know features by name, so the names never change.
"""

import sys
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from math import ceil, exp
from operator import mul
from typing import Any, Literal, NamedTuple

import attrs

from boardrules._core.player import Player
from boardrules._core.speed import Cache, Memo

FORMAT = 3
"""Of new bots. A bot's format says which features it reads."""


SCALE = 1024
"""The whole number that stands for a weight of 1."""
LARGEST_WEIGHT = 8 * SCALE

Weights = tuple[int, ...]


_PARTS = 16
"""A feature may hold in part, in steps of one in this many."""

Features = dict[str, float]
"""How far each holds, up to 1."""
Fact = tuple[Any, ...]  # Any: a function that returns features, and then its arguments.
Example = tuple[Sequence[Features], float, float]
"""A state, log odds to add to the network's output, and the chance that the sum should give."""


class Inputs(NamedTuple):
    player: Player
    """From whose side the facts describe the state."""
    facts: Sequence[Fact]
    sure: float = 0.0
    """The chance that the roll that is due wins for them outright. The network judges the rest."""
    lead: float = 0.0
    """What is known without the network, on the scale of its output. The two are added."""
    spread: float | None = None
    """The sum is log odds. In a long game it is a lead in life, which this turns into log odds."""

    def chance(self, output: float) -> float:
        """Turn the network's output into the player's chance."""
        return self.sure + (1 - self.sure) * chance_of((self.lead + output) / (self.spread or 1))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-max(-30, min(30, log_odds))))


def flags(*names: str) -> Features:
    return dict.fromkeys(names, 1)


def steps(name: str, number: float, most: int) -> Features:
    """Spell a number as a feature for each step up to it, so that near numbers look alike."""
    return {f"{name}>={n + 1}": min(1, number - n) for n in range(min(ceil(number), most))}


def signed_steps(name: str, number: float, most_below: int, most_above: int) -> Features:
    """Spell a difference from the usual, so that the usual has no feature."""
    return steps(f"{name} fewer", -number, most_below) | steps(f"{name} more", number, most_above)


FEATURES_OF = Memo[Fact, Features](lambda fact: fact[0](*fact[1:]))


class _Lanes:
    """Packs rows of one length. The lanes are too wide for any sum to spill over."""

    def __init__(self, code: Literal["i", "q"], length: int) -> None:
        self._code, size = code, array(code).itemsize
        self._bytes, self._top = size * length, 8 * size - 1
        self._ones = int.from_bytes(array(code, [1] * length), sys.byteorder)
        self.signs, self.zeros = self._ones << self._top, (0,) * length

    def pack(self, row: Iterable[int]) -> int:
        return (int.from_bytes(array(self._code, row), sys.byteorder) ^ self.signs) - self.signs

    def rectified(self, total: int) -> Sequence[int]:
        """Unpack a sum of rows and ``signs``, with each negative lane as 0."""
        kept = total & self.signs
        lanes = total & (kept - (kept >> self._top))
        return array(self._code, lanes.to_bytes(self._bytes, sys.byteorder))


@attrs.frozen(slots=False, getstate_setstate=True)
class Network:
    """Two rectified layers, and a sum. The last row of a layer is its bias."""

    features: Mapping[str, Weights] = attrs.field(hash=False)
    """The first layer's row for each named feature, ``bias`` among them."""
    hidden: tuple[Weights, ...]
    output: Weights
    format: int = FORMAT

    @cached_property
    def weigh(self) -> Callable[[Iterable[Fact]], float]:
        """Weigh some facts. A feature that it never met counts for nothing."""
        first, second = _Lanes("i", len(self.hidden) - 1), _Lanes("q", len(self.output) - 1)
        rows = Memo[str, int](lambda name: first.pack(self.features.get(name, first.zeros)))
        sums = Memo[Fact, int](
            lambda fact: sum([rows[k] * round(_PARTS * v) for k, v in FEATURES_OF[fact].items()])
        ).__getitem__
        *hidden, last = map(second.pack, self.hidden)
        bias, hidden_bias = (
            rows["bias"] * _PARTS + first.signs,
            last * SCALE * _PARTS + second.signs,
        )
        output, scale = self.output, SCALE**3 * _PARTS

        def weigh(facts: Iterable[Fact]) -> float:
            units = first.rectified(sum(map(sums, facts), bias))
            active = map(mul, filter(None, units), compress(hidden, units))
            units = second.rectified(sum(active, hidden_bias))
            total: float = sum(map(mul, units, output)) / scale + output[-1] / SCALE
            return total

        return weigh

    @cached_property
    def recent(self) -> Cache[object, Any]:  # Any: for those who ask the network to keep.
        return Cache(2000)
