"""What can be played in Smol Batl, and its notation.

A malformed argument raises ``ValidationError``. Whether an action is legal is for ``apply`` to say.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

import attrs

from boardrules._core.errors import ValidationError, invalid, unreadable
from boardrules._core.events import Concede
from boardrules._core.language import quoted
from boardrules._core.notation import Verb, choose, parse_player, parse_with
from boardrules._core.player import Player, as_player
from boardrules._core.speed import maker
from boardrules.smolbatl._pieces import (
    FIELD_NAMES,
    FIELDS,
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
        raise _too_many_dice()
    return tuple(sorted(map(as_die, dice)))


def _too_many_dice() -> ValidationError:
    return invalid("too_many_dice", "no field holds over {most} dice", most=_MOST_DICE)


@attrs.frozen
class Start:
    """The action that opens a game: the result of the draw for the first leader (SB-3).

    The draw counts as a roll, so :func:`sample_chance` makes it. Build one to choose the
    leader.

    Its text is like ``start p2``.

    :param leader: The player who leads round 1.
    """

    leader: Player = attrs.field(converter=as_player)

    def __str__(self) -> str:
        return f"start {self.leader}"


@attrs.frozen
class Place:
    """The decision to put a die from the supply in a field, showing a cross (SB-5, SB-7).

    The leader may choose any field with room. The follower must use the assigned field.

    Its text is like ``place red sword``.

    :param name: The die's name: ``red``, ``green`` or that of a special die.
    :param target: The field of the player's own board where the die goes.
    """

    name: str = attrs.field(converter=as_die_name)
    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"place {self.name} {self.target}"


@attrs.frozen
class Move:
    """The decision to move a die to another field, where it shows a cross (SB-12, SB-19).

    In the second phase, a player may move a die instead of placing one. Under
    ``other_moves="one"``, moving a die out of a front field also ends a training, in either phase.

    Its text is like ``move green:aa arrow training``.

    :param die: The die, with the face that it shows before the move.
    :param source: The field where the die lies.
    :param target: The field where the die goes.
    """

    die: Die = attrs.field(converter=as_die)
    source: Field = attrs.field(converter=as_field)
    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"move {self.die} {self.source} {self.target}"


@attrs.frozen
class Assign:
    """The leader's decision to name the field where the follower must put a die (SB-6).

    Its text is like ``assign training``.

    :param target: A field of the follower's board.
    """

    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"assign {self.target}"


@attrs.frozen
class Reroll:
    """The decision to pick the two fields whose dice will be rolled (SB-9).

    A :class:`Roll` then gives the new faces, unless both fields are empty.

    Its text is like ``reroll sword training``.

    :param fields: Two different fields of the player's own board, in either order. They are
        kept in the order sword, arrow, training.
    """

    fields: tuple[Field, Field] = attrs.field(converter=_as_pair)

    def __str__(self) -> str:
        return f"reroll {self.fields[0]} {self.fields[1]}"


@attrs.frozen
class Roll:
    """The action that gives a new face to every die in the two picked fields (SB-9).

    Get one from :func:`sample_chance`, or build one to enter a roll of real dice. Leave out the
    field that was not picked. Dice may be given in any order, and are kept sorted.

    Its text is like ``roll sword red:s red:x training green:aa``.

    :param sword: The dice of the sword field, with their new faces.
    :param arrow: The dice of the arrow field, with their new faces.
    :param training: The dice of the training field, with their new faces.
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


sorted_roll = maker(Roll)
"""Builds a roll from the engine's own sorted dice, which need no checking."""


@attrs.frozen
class Promote:
    """The decision to move a die from the training field to a front field (SB-10).

    By default the die must be red or green, be just rolled, and show no cross. It arrives
    showing a cross.

    Its text is like ``promote green:a sword``.

    :param die: The die, with the face that it shows in the training field.
    :param target: The field where the die goes, sword or arrow.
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

    Its text is like ``trade green:aa arrow``.

    :param die: A red or green die, with the face that it shows in the training field.
    :param target: The field where the token goes.
    """

    die: Die = attrs.field(converter=as_die)
    target: Field = attrs.field(converter=as_field)

    def __str__(self) -> str:
        return f"trade {self.die} {self.target}"


@attrs.frozen
class Done:
    """The decision to stop training while something else is still legal (SB-12).

    That is a promotion, a trade, or under ``other_moves="one"`` a :class:`Move`. Training ends by
    itself when none is legal, and after such a move.

    Its text is like ``done``.
    """

    def __str__(self) -> str:
        return "done"


Action: TypeAlias = Start | Place | Move | Assign | Reroll | Roll | Promote | Trade | Done | Concede
"""Every action. The union is closed, so mypy can check a ``match`` on it."""
Decisions = tuple[Action, ...]


_ROLL_EXAMPLE = "roll sword red:s red:x training green:aa"


def parse_field(word: str) -> Field:
    return choose(word, "field", FIELD_NAMES)


@lru_cache(maxsize=256)  # Checking the same few dice again took a sixth of reading a record.
def parse_die(word: str) -> Die:
    name, colon, face = word.partition(":")
    if not colon:
        raise unreadable(
            "not_a_die", "expected a die and its face, such as red:ss, not {found}", found=word
        )
    return as_die(Die(name, face))


def _parse_roll(*words: str) -> Roll:
    results: dict[Field, list[Die]] = {}
    dice = None
    for word in words:
        if ":" not in word:
            dice = results.setdefault(parse_field(word), [])
        elif dice is None:
            raise unreadable(
                "dice_without_field",
                "name the field before its dice, as in {example}",
                example=quoted(_ROLL_EXAMPLE),
            )
        else:
            dice.append(parse_die(word))
    if not results or not all(results.values()):
        raise unreadable(
            "field_without_dice",
            "list each rolled field with its dice, and leave out empty fields: {example}",
            example=quoted(_ROLL_EXAMPLE),
        )
    if max(map(len, results.values())) > _MOST_DICE:
        raise _too_many_dice()
    return sorted_roll(*(tuple(sorted(results.get(field, ()))) for field in FIELDS))


VERBS: dict[str, Verb[Action]] = {
    "start": ("start p2", lambda leader: Start(parse_player(leader))),
    "place": ("place red sword", lambda name, target: Place(name, parse_field(target))),
    "move": (
        "move green:aa arrow training",
        lambda die, source, target: Move(parse_die(die), parse_field(source), parse_field(target)),
    ),
    "assign": ("assign training", lambda target: Assign(parse_field(target))),
    "reroll": (
        "reroll sword training",
        lambda a, b: Reroll((parse_field(a), parse_field(b))),
    ),
    "roll": (f"{_ROLL_EXAMPLE} ...", _parse_roll),
    "promote": (
        "promote green:a sword",
        lambda die, target: Promote(parse_die(die), parse_field(target)),
    ),
    "trade": (
        "trade green:aa arrow",
        lambda die, target: Trade(parse_die(die), parse_field(target)),
    ),
    "done": ("done", Done),
    "concede": ("concede p1", lambda player: Concede(parse_player(player))),
    "forfeit": ("forfeit p1", lambda player: Concede(parse_player(player), is_forfeit=True)),
}


def parse_action(text: str) -> Action:
    """Read an action from text. ``str(action)`` writes it back.

    Each action's class shows its text, such as ``reroll sword training`` for :class:`Reroll`. A
    die on the board is written as its name and its face: ``red:ss`` shows two swords,
    ``green:a`` one arrow and ``red:x`` a cross. This function does not check that the action is
    legal: :func:`why_illegal` does.

    :param text: One action, in any case and with any spacing.
    :returns: The action.
    :raises NotationError: If the text is not an action of this game.

    >>> from boardrules import smolbatl
    >>> smolbatl.parse_action("Place Red Sword")
    Place(name='red', target=<Field.SWORD: 'sword'>)
    """
    return parse_with(VERBS, text)
