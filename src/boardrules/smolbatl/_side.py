"""One player's pieces. Like pieces are interchangeable (SB-4), so every tuple is kept sorted."""

from typing import NamedTuple, TypeVar

from boardrules.smolbatl._pieces import INDEX, Color, Dice, Die, Field

T = TypeVar("T")
Piece = TypeVar("Piece", bound=str | Die)


def _with(pieces: tuple[Piece, ...], piece: Piece) -> tuple[Piece, ...]:
    return tuple(sorted((*pieces, piece)))


def _without(pieces: tuple[T, ...], piece: T) -> tuple[T, ...]:
    index = pieces.index(piece)
    return pieces[:index] + pieces[index + 1 :]


def _replaced(by_field: tuple[T, ...], field: Field, value: T) -> tuple[T, ...]:
    changed = list(by_field)
    changed[INDEX[field]] = value
    return tuple(changed)


class Side(NamedTuple):
    dice: tuple[Dice, ...]
    """By field."""
    tokens: tuple[tuple[Color, ...], ...]
    """By field."""
    supply: tuple[str, ...]

    def dice_in(self, field: Field) -> Dice:
        return self.dice[INDEX[field]]

    def tokens_in(self, field: Field) -> tuple[Color, ...]:
        return self.tokens[INDEX[field]]

    def tokens_used(self, color: Color) -> int:
        return sum(tokens.count(color) for tokens in self.tokens)

    def with_die(self, field: Field, die: Die) -> "Side":
        dice = _replaced(self.dice, field, _with(self.dice_in(field), die))
        return Side(dice, self.tokens, self.supply)

    def without_die(self, field: Field, die: Die) -> "Side":
        dice = _replaced(self.dice, field, _without(self.dice_in(field), die))
        return Side(dice, self.tokens, self.supply)

    def with_token(self, field: Field, color: Color) -> "Side":
        tokens = _replaced(self.tokens, field, _with(self.tokens_in(field), color))
        return Side(self.dice, tokens, self.supply)

    def with_supply(self, name: str) -> "Side":
        return Side(self.dice, self.tokens, _with(self.supply, name))

    def without_supply(self, name: str) -> "Side":
        return Side(self.dice, self.tokens, _without(self.supply, name))
