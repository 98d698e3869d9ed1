"""What can be played in Smol Batl."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeAlias

import attrs

from boardrules._core import Concede, Player, as_player, thawed
from boardrules._errors import invalid
from boardrules.smolbatl._model.pieces import (
    FIELDS,
    Dice,
    Die,
    Field,
    as_die,
    as_die_name,
    as_field,
)

_MOST_DICE = 30


def _as_pair(value: tuple[Field, Field]) -> tuple[Field, Field]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise invalid(
            "not_two_fields",
            "a reroll picks exactly two fields, not {found}",
            found=value,
            clause="SB-9",
        )
    first, second = sorted(map(as_field, value), key=FIELDS.index)
    return first, second


def _as_dice(value: Iterable[Die]) -> tuple[Die, ...]:
    if not isinstance(value, Iterable):
        raise invalid("not_dice", "expected dice, not {found}", found=value)
    dice = list(islice(value, _MOST_DICE + 1))
    if len(dice) > _MOST_DICE:
        raise invalid("too_many_dice", "no field holds over {most} dice", most=_MOST_DICE)
    return tuple(sorted(map(as_die, dice)))


@attrs.frozen
class Start:
    """``start p2``: the result of the draw for the first leader (SB-3)."""

    leader: Player = attrs.field(converter=as_player)
    """Who leads round 1."""

    def __str__(self) -> str:
        return f"start {self.leader}"


@attrs.frozen
class Place:
    """``place red sword``: put a die from the supply in a field (SB-5, SB-7)."""

    name: str = attrs.field(converter=as_die_name)
    """The die's name."""
    target: Field = attrs.field(converter=as_field)
    """Where it goes."""

    def __str__(self) -> str:
        return f"place {self.name} {self.target}"


@attrs.frozen
class Move:
    """``move green:aa arrow training``: move a die in the second phase (SB-19)."""

    die: Die = attrs.field(converter=as_die)
    """The die as it lies now."""
    source: Field = attrs.field(converter=as_field)
    """Where it is."""
    target: Field = attrs.field(converter=as_field)
    """Where it goes."""

    def __str__(self) -> str:
        return f"move {self.die} {self.source} {self.target}"


@attrs.frozen
class Assign:
    """``assign training``: name the field where the follower must respond (SB-6)."""

    target: Field = attrs.field(converter=as_field)
    """A field of the follower's board."""

    def __str__(self) -> str:
        return f"assign {self.target}"


@attrs.frozen
class Reroll:
    """``reroll sword training``: pick the two fields to roll (SB-9)."""

    fields: tuple[Field, Field] = attrs.field(converter=_as_pair)
    """Given in either order, and kept in board order."""

    def __str__(self) -> str:
        return f"reroll {self.fields[0]} {self.fields[1]}"


@attrs.frozen
class Roll:
    """``roll sword red:s red:x training green:aa``: the new face of each die rolled (SB-9)."""

    sword: tuple[Die, ...] = attrs.field(default=(), converter=_as_dice)
    """The dice rolled in the sword field, given in any order and kept sorted."""
    arrow: tuple[Die, ...] = attrs.field(default=(), converter=_as_dice)
    """Those in the arrow field."""
    training: tuple[Die, ...] = attrs.field(default=(), converter=_as_dice)
    """Those on the training ground."""

    def __str__(self) -> str:
        words = ["roll"]
        for field, dice in zip(FIELDS, (self.sword, self.arrow, self.training), strict=True):
            if dice:
                words += (field, *map(str, dice))
        return " ".join(words)


_blank_roll = thawed(Roll)


def sorted_roll(sword: Dice, arrow: Dice, training: Dice) -> Roll:
    """Build a roll from the engine's own sorted dice, which need no checking."""
    blank = _blank_roll()
    blank.sword, blank.arrow, blank.training = sword, arrow, training
    blank.__class__ = Roll
    roll: Roll = blank
    return roll


@attrs.frozen
class Promote:
    """``promote green:a sword``: move a die from training to a front field (SB-10)."""

    die: Die = attrs.field(converter=as_die)
    """The die as it lies on the training ground."""
    target: Field = attrs.field(converter=as_field)
    """Where it goes."""

    def __str__(self) -> str:
        return f"promote {self.die} {self.target}"


@attrs.frozen
class Trade:
    """``trade green:aa arrow``: give up a double in training for a token (SB-11)."""

    die: Die = attrs.field(converter=as_die)
    """The die as it lies on the training ground."""
    target: Field = attrs.field(converter=as_field)
    """Where the token goes."""

    def __str__(self) -> str:
        return f"trade {self.die} {self.target}"


@attrs.frozen
class Done:
    """``done``: stop training (SB-12)."""

    def __str__(self) -> str:
        return "done"


Action: TypeAlias = Start | Place | Move | Assign | Reroll | Roll | Promote | Trade | Done | Concede
"""Every action. The union is closed, so mypy can check a ``match`` on it."""
