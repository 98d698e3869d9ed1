"""How one player's pieces are stored. Like ones are interchangeable, so every pile is sorted."""

from collections.abc import Mapping
from typing import TypeVar

import attrs

from boardrules._core import thawed
from boardrules.smolbatl._caches import shared_pieces
from boardrules.smolbatl._pieces import (
    ARROW,
    INDEX,
    SWORD,
    Color,
    Dice,
    Die,
    Field,
    Pieces,
)

Piece = TypeVar("Piece", bound=str | Die)
ByField = tuple[tuple[Piece, ...], ...]


@attrs.frozen(weakref_slot=False)
class Side:
    """A board and a supply. The methods return a changed copy, and check no rule."""

    dice: ByField[Die]
    tokens: ByField[Color]
    supply: tuple[str, ...]

    def dice_in(self, field: Field) -> Dice:
        return self.dice[INDEX[field]]

    def front(self) -> Mapping[Field, Pieces]:
        dice, tokens = self.dice, self.tokens
        return {
            SWORD: shared_pieces[dice[0], tokens[0]],
            ARROW: shared_pieces[dice[1], tokens[1]],
        }

    def has_dice(self) -> bool:
        return bool(self.supply) or any(self.dice)

    def tokens_on_board(self, color: Color) -> int:
        return sum(self.tokens, ()).count(color)

    def taking_from_supply(self, die: Die, target: Field) -> "Side":
        dice, supply = [*self.dice], [*self.supply]
        supply.remove(die.name)
        _put(dice, die, target)
        return make_side(tuple(dice), self.tokens, tuple(supply))

    def moving(self, leaving: Die, source: Field, arriving: Die, target: Field) -> "Side":
        dice = [*self.dice]
        _take(dice, leaving, source)
        _put(dice, arriving, target)
        return make_side(tuple(dice), self.tokens, self.supply)

    def without_die(self, die: Die, source: Field) -> "Side":
        dice = [*self.dice]
        _take(dice, die, source)
        return make_side(tuple(dice), self.tokens, self.supply)

    def with_token(self, token: Color, target: Field) -> "Side":
        tokens = [*self.tokens]
        _put(tokens, token, target)
        return make_side(self.dice, tuple(tokens), self.supply)

    def with_die_in_supply(self, name: str) -> "Side":
        return make_side(self.dice, self.tokens, tuple(sorted((*self.supply, name))))


_blank = thawed(Side)


def make_side(dice: ByField[Die], tokens: ByField[Color], supply: tuple[str, ...]) -> Side:
    blank = _blank()
    blank.dice = dice
    blank.tokens = tokens
    blank.supply = supply
    blank.__class__ = Side
    side: Side = blank
    return side


def _put(piles: list[tuple[Piece, ...]], piece: Piece, field: Field) -> None:
    index = INDEX[field]
    pile = [*piles[index], piece]
    pile.sort()
    piles[index] = tuple(pile)


def _take(piles: list[tuple[Piece, ...]], piece: Piece, field: Field) -> None:
    index = INDEX[field]
    pile = [*piles[index]]
    pile.remove(piece)
    piles[index] = tuple(pile)
