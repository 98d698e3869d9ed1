"""One player's pieces. Like pieces are interchangeable (SB-4), so every pile is kept sorted."""

from itertools import compress
from typing import TypeVar

import attrs

from boardrules._core._immutable import thawed
from boardrules.smolbatl._pieces import FIELDS, INDEX, Color, Die, Field

Piece = TypeVar("Piece", bound=str | Die)
ByField = tuple[tuple[Piece, ...], ...]


@attrs.frozen(weakref_slot=False)
class Side:
    dice: ByField[Die]
    tokens: ByField[Color]
    supply: tuple[str, ...]
    room: tuple[Field, ...] = attrs.field(eq=False)
    """``with_room`` of the dice, which nearly every step asks for."""


_blank = thawed(Side)


def with_dice(
    side: Side, dice: ByField[Die], supply: tuple[str, ...], room: tuple[Field, ...]
) -> Side:
    blank = _blank()
    blank.dice = dice
    blank.tokens = side.tokens
    blank.supply = supply
    blank.room = room
    blank.__class__ = Side
    changed: Side = blank
    return changed


def plus(pile: tuple[Piece, ...], piece: Piece) -> tuple[Piece, ...]:
    pieces = [*pile, piece]
    pieces.sort()
    return tuple(pieces)


def minus(pile: tuple[Piece, ...], piece: Piece) -> tuple[Piece, ...]:
    pieces = [*pile]
    pieces.remove(piece)
    return tuple(pieces)


def rearranged(
    side: Side,
    slots: int,
    supply: tuple[str, ...],
    source: Field | None,
    leaving: Die,
    target: Field | None,
    arriving: Die,
) -> Side:
    """Return the side with a die taken from ``source`` and one put in ``target``, where given."""
    piles = [*side.dice]
    if source:
        index = INDEX[source]
        piles[index] = minus(piles[index], leaving)
    if target:
        index = INDEX[target]
        piles[index] = plus(piles[index], arriving)
    dice = tuple(piles)
    return with_dice(side, dice, supply, with_room(dice, slots))


def with_token(side: Side, field: Field, token: Color) -> Side:
    piles = [*side.tokens]
    piles[INDEX[field]] = plus(piles[INDEX[field]], token)
    return attrs.evolve(side, tokens=tuple(piles))


_SUBSETS = [[[tuple(compress(FIELDS, (a, b, c))) for c in (0, 1)] for b in (0, 1)] for a in (0, 1)]


def with_room(piles: ByField[Piece], slots: int) -> tuple[Field, ...]:
    """List the fields with room for one more. Dice and tokens take none from each other (SB-4)."""
    sword, arrow, training = piles
    return _SUBSETS[len(sword) < slots][len(arrow) < slots][len(training) < slots]


def spare(tokens: ByField[Color], owned: int) -> tuple[Color, ...]:
    used = [token for pile in tokens for token in pile]
    return tuple(color for color in sorted(Color) for _ in range(owned - used.count(color)))
