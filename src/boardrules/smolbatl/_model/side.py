"""One player's board and supply. Like pieces are interchangeable, so everything is sorted."""

from functools import lru_cache
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

import attrs

from boardrules._core import Player, thawed
from boardrules.smolbatl._model.pieces import (
    ARROW,
    SWORD,
    TRAINING,
    Color,
    Dice,
    Die,
    Field,
    Pieces,
)

T = TypeVar("T", bound=Die | str)


@attrs.frozen(eq=False)
class Pile:
    """What lies in one field. ``pile_of`` makes each only once, so they compare by identity."""

    dice: Dice
    tokens: tuple[Color, ...]
    names: str
    """Those of the dice."""
    pieces: Pieces
    """The same, as a ruling sees it."""

    def __reduce__(self) -> tuple[object, ...]:
        return pile_of, (self.dice, self.tokens)


_PILES, _LOCK = WeakValueDictionary[object, Pile](), Lock()


@lru_cache(maxsize=16384)
def pile_of(dice: Dice, tokens: tuple[Color, ...]) -> Pile:
    pile = Pile(dice, tokens, " ".join([die.name for die in dice]), Pieces(dice, tokens))
    with _LOCK:
        return _PILES.setdefault((dice, tokens), pile)


@lru_cache(maxsize=16384)
def _with_die(pile: Pile, die: Die) -> Pile:
    return pile_of(_with(pile.dice, die), pile.tokens)


@lru_cache(maxsize=16384)
def _without_die(pile: Pile, die: Die) -> Pile:
    return pile_of(_without(pile.dice, die), pile.tokens)


def _with(pieces: tuple[T, ...], piece: T) -> tuple[T, ...]:
    return tuple(sorted((*pieces, piece)))


@lru_cache(maxsize=4096)
def _without(pieces: tuple[T, ...], piece: T) -> tuple[T, ...]:
    place = pieces.index(piece)
    return pieces[:place] + pieces[place + 1 :]


@attrs.frozen(weakref_slot=False)
class Side:
    """``side[field]`` is what lies in a field. Methods return a changed copy, and check no rule."""

    player: Player
    sword: Pile
    arrow: Pile
    training: Pile
    supply: tuple[str, ...]

    def __getitem__(self, field: Field) -> Pile:
        return self.sword if field is SWORD else self.arrow if field is ARROW else self.training

    @property
    def dice(self) -> tuple[Dice, Dice, Dice]:
        return self.sword.dice, self.arrow.dice, self.training.dice

    def has_dice_outside(self, field: Field) -> bool:
        return len(self.sword.dice + self.arrow.dice + self.training.dice) > len(self[field].dice)

    def has_dice(self) -> bool:
        return bool(self.supply or self.sword.dice or self.arrow.dice or self.training.dice)

    def tokens_on_board(self, color: Color) -> int:
        return (self.sword.tokens + self.arrow.tokens + self.training.tokens).count(color)

    def place_die(self, die: Die, target: Field) -> "Side":
        """Take a die from the supply."""
        return self._but(target, _with_die(self[target], die), _without(self.supply, die.name))

    def move_die(self, die: Die, source: Field, target: Field, showing: Die) -> "Side":
        left, joined = _without_die(self[source], die), _with_die(self[target], showing)
        return self._but(target, joined, self.supply, source, left)

    def remove_die(self, die: Die, source: Field) -> "Side":
        return self._but(source, _without_die(self[source], die), self.supply)

    def add_token(self, color: Color, target: Field) -> "Side":
        old = self[target]
        return self._but(target, pile_of(old.dice, _with(old.tokens, color)), self.supply)

    def add_to_supply(self, name: str) -> "Side":
        return self._but(SWORD, self.sword, _with(self.supply, name))

    def with_piles(self, first: Field, pile: Pile, second: Field, other: Pile) -> "Side":
        return self._but(first, pile, self.supply, second, other)

    def _but(
        self,
        a: Field,
        in_a: Pile,
        supply: tuple[str, ...],
        b: Field | None = None,
        in_b: Pile | None = None,
    ) -> "Side":
        side: Side = (blank := _blank())
        blank.player = self.player
        blank.sword = in_a if a is SWORD else in_b if b is SWORD else self.sword
        blank.arrow = in_a if a is ARROW else in_b if b is ARROW else self.arrow
        blank.training = in_a if a is TRAINING else in_b if b is TRAINING else self.training
        blank.supply = supply
        blank.__class__ = Side
        return side


_blank = thawed(Side)
