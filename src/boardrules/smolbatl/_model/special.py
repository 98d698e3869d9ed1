"""Dice that users describe themselves: the options for faces and special dice."""

from collections.abc import Sequence

import attrs

from boardrules._core import PLAYERS, Domain, replaced
from boardrules._errors import invalid
from boardrules._language import as_name
from boardrules.smolbatl._model.pieces import COLOR_NAMES, as_die_name, as_faces

MAX_SPECIAL_DICE = 2


def _as_special_name(value: str) -> str:
    if (name := as_die_name(value)) in COLOR_NAMES:
        raise invalid(
            "reserved_die_name",
            "a special die cannot be named {value}; set {value}_faces instead",
            value=value,
        )
    return name


def _as_special_faces(value: str) -> str:
    return as_faces(value)  # Wrapped so that mypy wants a str of the constructor.


@attrs.frozen(repr=False)
class SpecialDie:
    """An extra die with faces of your choice, for the option ``special_dice`` (SB-1).

    :param name: One lower-case word of up to 40 letters, digits, ``_`` and ``-``. It starts
        with a letter, and is neither ``red`` nor ``green``.
    :param faces: Six faces with spaces between them, not all crosses. A face is ``x`` for a
        cross, or up to 6 symbols: an ``s`` for each sword and then an ``a`` for each arrow.
    :raises ValidationError: If the name or the faces are not of that form.

    >>> from boardrules import Player, smolbatl
    >>> hero = smolbatl.SpecialDie("hero", "x s a ss aa sa")
    >>> state = smolbatl.new_game(smolbatl.Rules(special_dice=((hero,), ())))
    >>> "hero" in state.supply(Player.P1), "hero" in state.supply(Player.P2)
    (True, False)
    """

    name: str = attrs.field(converter=_as_special_name)
    faces: str = attrs.field(converter=_as_special_faces)

    def __repr__(self) -> str:
        return f"smolbatl.SpecialDie({self.name!r}, {self.faces!r})"


SpecialDice = tuple[tuple[SpecialDie, ...], tuple[SpecialDie, ...]]


def _are_special(dice: object) -> bool:
    return isinstance(dice, tuple | list) and all(type(die) is SpecialDie for die in dice)


class Faces(Domain):
    def check(self, value: object) -> object:
        return as_faces(value)


class SpecialDiceByPlayer(Domain):
    """A header gives each die a line of its own: ``p1_special: hero x s a ss aa sa``."""

    def check(self, value: object) -> SpecialDice:
        if (
            not isinstance(value, tuple | list)
            or len(value) != 2
            or not all(map(_are_special, value))
        ):
            raise invalid(
                "not_special_dice",
                "expected a tuple of SpecialDie for each player, such as ((hero,), ()), "
                "not {found}",
                found=value,
            )
        first, second = map(tuple, value)
        if max(len(first), len(second)) > MAX_SPECIAL_DICE:
            raise invalid(
                "too_many_special_dice",
                "a player has up to {most} special dice",
                most=MAX_SPECIAL_DICE,
                clause="SB-1",
            )
        faces: dict[str, list[str]] = {}
        for die in first + second:
            sides = sorted(die.faces.split())
            if faces.setdefault(die.name, sides) != sides:
                raise invalid(
                    "conflicting_faces", "two dice named {name} have different faces", name=die.name
                )
        return first, second

    def keys(self, name: str) -> tuple[str, ...]:
        return tuple(f"{player}_special" for player in PLAYERS)

    def read(self, key: str, text: str, before: object, repeats: int) -> object:
        player = PLAYERS[self.keys("").index(key)]
        both = self.check(before)
        dice = both[player] if repeats else ()
        if repeats and (as_name(text) == "none" or not dice):
            raise invalid(
                "none_beside_die", "none cannot stand beside another line for the same player"
            )
        if as_name(text) != "none":
            name, _, faces = " ".join(text.lower().split()).partition(" ")
            dice += (SpecialDie(name, faces),)
        return self.check(replaced(both, player, dice))

    def write(self, name: str, value: object) -> Sequence[tuple[str, str]]:
        return [
            (key, text)
            for key, dice in zip(self.keys(name), self.check(value), strict=True)
            for text in [f"{die.name} {die.faces}" for die in dice] or ["none"]
        ]
