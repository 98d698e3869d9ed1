"""How a field is stored. Piles are shared, and each remembers the piles that it can become."""

from collections.abc import Callable
from functools import lru_cache, partial
from sys import intern
from typing import Any, TypeVar

import attrs

from boardrules._core import Memo
from boardrules.smolbatl._model.pieces import Color, Dice, Die, Pieces

T = TypeVar("T", bound=Die | str)

_MOST_LINKS = 50_000


@attrs.frozen(repr=False, cache_hash=True)
class Pile:
    """Like pieces are interchangeable, so they are sorted."""

    dice: Dice
    tokens: tuple[Color, ...]
    pieces: Pieces = attrs.field(eq=False)
    """The same, as a ruling sees them."""
    distinct_dice: frozenset[Die] = attrs.field(eq=False)
    names: str = attrs.field(eq=False)
    """Those of the dice, such as ``green red red``."""
    text: str = attrs.field(eq=False)
    """The dice in notation, which is quicker to look up than they are."""
    token_text: str = attrs.field(eq=False)
    with_die: Callable[[Die], "Pile"] = attrs.field(eq=False)
    without_die: Callable[[Die], "Pile"] = attrs.field(eq=False)
    with_dice: Callable[[Dice], "Pile"] = attrs.field(eq=False)
    """Returns the pile of those dice, and the same tokens."""

    def __reduce__(self) -> tuple[object, ...]:
        return pile_of, (self.dice, self.tokens)


def pile_of(dice: Dice, tokens: tuple[Color, ...]) -> Pile:
    return _piles_with(tokens)[dice]


@lru_cache(maxsize=256)
def _piles_with(tokens: tuple[Color, ...]) -> Memo[Dice, Pile]:
    return Memo(partial(_new_pile, tokens))


_distinct = lru_cache(maxsize=4096)(frozenset[Die])
_links: list[Memo[Any, Pile]] = []  # Any: some are by a die, and some by dice.


def _new_pile(tokens: tuple[Color, ...], dice: Dice) -> Pile:
    if len(_links) >= _MOST_LINKS:  # Cutting the links frees the piles that no state holds.
        while _links:
            _links.pop().clear()
    by_dice = _piles_with(tokens)
    with_die: Memo[Die, Pile] = Memo(lambda die: by_dice[plus(dice, die)])
    without_die: Memo[Die, Pile] = Memo(lambda die: by_dice[minus(dice, die)])
    _links.extend((by_dice, with_die, without_die))
    return Pile(
        dice,
        tokens,
        Pieces(dice, tokens),
        distinct_dice=_distinct(dice),
        names=intern(" ".join([die.name for die in dice])),
        text=intern(" ".join(map(":".join, dice))),
        token_text=intern(" ".join(tokens)),
        with_die=with_die.__getitem__,
        without_die=without_die.__getitem__,
        with_dice=by_dice.__getitem__,
    )


def plus(pieces: tuple[T, ...], piece: T) -> tuple[T, ...]:
    return tuple(sorted((*pieces, piece)))


def minus(pieces: tuple[T, ...], piece: T) -> tuple[T, ...]:
    place = pieces.index(piece)
    return pieces[:place] + pieces[place + 1 :]
