"""Shared values, so that listing an action does not mean building and checking it again.

No rule is here: each table combines whatever it is given, and none sees a ``Rules``.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import compress, product
from typing import Generic, TypeVar, TypeVarTuple

from boardrules.smolbatl._actions import Action, Move, Place, Promote, Trade
from boardrules.smolbatl._pieces import CROSS, FIELDS, Dice, Field, Pieces, shared_die

K = TypeVar("K")
V = TypeVar("V")
Parts = TypeVarTuple("Parts")
Fields = tuple[Field, ...]

_MOST_KEPT = 16384


class _Kept(dict[K, V]):
    def keep(self, key: K, value: V) -> V:
        if len(self) >= _MOST_KEPT:
            self.clear()
        self[key] = value
        return value


class _Table(_Kept[tuple[*Parts], V], Generic[*Parts, V]):
    """``table[a, b]`` is ``build(a, b)``. When it is large, this beats ``lru_cache``."""

    def __init__(self, build: Callable[[*Parts], V]) -> None:
        self._build = build

    def __missing__(self, key: tuple[*Parts]) -> V:
        return self.keep(key, self._build(*key))


class Tables:
    """What one set of rules keeps."""

    def __init__(self, faces: Mapping[str, str]) -> None:
        self.sides = {
            name: tuple(shared_die(name, face) for face in sorted(text.split()))
            for name, text in faces.items()
        }
        self.results = frozenset(side for sides in self.sides.values() for side in sides)
        self.answers = _Kept[object, object]()
        self.decisions = _Kept[object, tuple[Action, ...]]()


FIELDS_WHERE = {flags: tuple(compress(FIELDS, flags)) for flags in product((False, True), repeat=3)}
"""``FIELDS_WHERE[True, False, True]`` is the first field and the third."""

shared_pieces = _Table(Pieces)
crossed = lru_cache(maxsize=64)(lambda name: shared_die(name, CROSS))
_move = lru_cache(maxsize=1024)(Move)
shared_promote = lru_cache(maxsize=256)(Promote)
shared_trade = lru_cache(maxsize=256)(Trade)


@lru_cache(maxsize=4096)
def names_of(dice: Dice) -> str:
    return " ".join([die.name for die in dice])


@_Table
def fields_other_than(field: Field, fields: Fields) -> Fields:
    return tuple(other for other in fields if other is not field)


@_Table
def every_place(names: tuple[str, ...], targets: Fields) -> tuple[Place, ...]:
    return tuple(Place(name, target) for name in dict.fromkeys(names) for target in targets)


@_Table
def every_move(dice: Dice, source: Field, targets: Fields) -> tuple[Move, ...]:
    return tuple(_move(die, source, target) for die in dict.fromkeys(dice) for target in targets)
