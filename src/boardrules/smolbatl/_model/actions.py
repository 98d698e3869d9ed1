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
    """The action that opens a game: the result of the draw for the first leader (SB-3).

    The draw counts as a roll, so :func:`sample_chance` makes it. Build one to choose the
    leader.

    :param leader: The player who leads round 1.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules import Player, smolbatl
    >>> print(smolbatl.Start(Player.P2))
    start p2
    """

    leader: Player = attrs.field(converter=as_player)

    def __str__(self) -> str:
        return f"start {self.leader}"


@attrs.frozen
class Place:
    """The decision to put a die from the supply in a field, showing a cross (SB-5, SB-7).

    The leader may choose any field with room. The follower must use the assigned field.

    :param name: The die's name: ``red``, ``green`` or that of a special die.
    :param target: The field of the player's own board where the die goes.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules import smolbatl
    >>> print(smolbatl.Place("red", smolbatl.Field.SWORD))
    place red sword
    """

    name: str = attrs.field(converter=as_die_name)
    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"place {self.name} {self.target}"


@attrs.frozen
class Move:
    """The decision to move a die to another field, instead of placing one (SB-19).

    It is legal only in the second phase. The die is turned to a cross.

    :param die: The die, with the face that it shows before the move.
    :param source: The field where the die lies.
    :param target: The field where the die goes.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules.smolbatl import Die, Field, Move
    >>> print(Move(Die("green", "aa"), Field.ARROW, Field.TRAINING))
    move green:aa arrow training
    """

    die: Die = attrs.field(converter=as_die)
    source: Field = attrs.field(converter=as_field)
    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"move {self.die} {self.source} {self.target}"


@attrs.frozen
class Assign:
    """The leader's decision to name the field where the follower must put a die (SB-6).

    :param target: A field of the follower's board.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules import smolbatl
    >>> print(smolbatl.Assign(smolbatl.Field.TRAINING))
    assign training
    """

    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"assign {self.target}"


@attrs.frozen
class Reroll:
    """The decision to pick the two fields whose dice will be rolled (SB-9).

    A :class:`Roll` then gives the new faces, unless both fields are empty.

    :param fields: Two different fields of the player's own board, in either order. They are
        kept in the order sword, arrow, training.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules.smolbatl import Field, Reroll
    >>> print(Reroll((Field.TRAINING, Field.SWORD)))
    reroll sword training
    """

    fields: tuple[Field, Field] = attrs.field(converter=_as_pair)

    def __str__(self) -> str:
        return f"reroll {self.fields[0]} {self.fields[1]}"


@attrs.frozen
class Roll:
    """The action that gives a new face to every die in the two picked fields (SB-9).

    Get one from :func:`sample_chance`, or build one to enter a roll of real dice. Leave out the
    field that was not picked. Dice may be given in any order, and are kept sorted.

    :param sword: The dice of the sword field, with their new faces.
    :param arrow: The dice of the arrow field, with their new faces.
    :param training: The dice of the training field, with their new faces.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules.smolbatl import Die, Roll
    >>> print(Roll(sword=[Die("red", "x"), Die("red", "s")], training=[Die("green", "aa")]))
    roll sword red:s red:x training green:aa
    """

    sword: tuple[Die, ...] = attrs.field(default=(), converter=_as_dice)
    arrow: tuple[Die, ...] = attrs.field(default=(), converter=_as_dice)
    training: tuple[Die, ...] = attrs.field(default=(), converter=_as_dice)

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
    """The decision to move a die from the training field to a front field (SB-10).

    By default the die must be red or green, be just rolled, and show no cross. It arrives
    showing a cross.

    :param die: The die, with the face that it shows in the training field.
    :param target: The field where the die goes, sword or arrow.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules.smolbatl import Die, Field, Promote
    >>> print(Promote(Die("green", "a"), Field.SWORD))
    promote green:a sword
    """

    die: Die = attrs.field(converter=as_die)
    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"promote {self.die} {self.target}"


@attrs.frozen
class Trade:
    """The decision to give up a die in the training field for a token of its color (SB-11).

    By default the die must be just rolled and show two symbols or more. It returns to the
    supply.

    :param die: A red or green die, with the face that it shows in the training field.
    :param target: The field where the token goes.
    :raises ValidationError: If an argument is malformed. Whether the action is legal is for
        :func:`apply` to say.

    >>> from boardrules.smolbatl import Die, Field, Trade
    >>> print(Trade(Die("green", "aa"), Field.ARROW))
    trade green:aa arrow
    """

    die: Die = attrs.field(converter=as_die)
    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"trade {self.die} {self.target}"


@attrs.frozen
class Done:
    """The decision to stop training while a promotion or a trade is still legal (SB-12).

    Training ends by itself when neither is legal.

    >>> from boardrules import smolbatl
    >>> print(smolbatl.Done())
    done
    """

    def __str__(self) -> str:
        return "done"


Action: TypeAlias = Start | Place | Move | Assign | Reroll | Roll | Promote | Trade | Done | Concede
"""Every action. The union is closed, so mypy can check a ``match`` on it."""
