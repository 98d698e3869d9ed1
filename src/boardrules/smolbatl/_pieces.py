"""Fields, dice and tokens (SB-1, SB-2)."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from sys import intern
from typing import Literal, NamedTuple, TypeVar

import attrs

from boardrules._core.errors import ValidationError, invalid
from boardrules._core.language import Message, as_name, composed, respell, suggestion, unknown
from boardrules._core.options import Domain
from boardrules._core.player import PLAYERS, Player, replaced
from boardrules._core.speed import maker

Piece = Literal["die", "token"]

CROSS = "x"
MAX_SYMBOLS = 6
MAX_NAME_LENGTH = 40


class Field(StrEnum):
    """One of the three areas of a player's board, where dice and tokens lie.

    Sword and arrow are the *front* fields, which fight. Each member equals its name in lower
    case.
    """

    SWORD = "sword"
    """The front field where swords attack."""
    ARROW = "arrow"
    """The front field where arrows attack."""
    TRAINING = "training"
    """Where dice are promoted and traded."""


class Color(StrEnum):
    """A token's color. It equals the name of the dice that are traded for it."""

    RED = "red"
    """Counts as a sword."""
    GREEN = "green"
    """Counts as an arrow."""


SWORD, ARROW, TRAINING = FIELDS = tuple(Field)
FRONT_FIELDS = (SWORD, ARROW)
FACING = {SWORD: ARROW, ARROW: SWORD}
"""SB-14: each sword field faces the other player's arrow field. SB-15: training faces none."""
THIRD_FIELD: dict[tuple[Field, ...], Field] = {
    (SWORD, ARROW): TRAINING,
    (SWORD, TRAINING): ARROW,
    (ARROW, TRAINING): SWORD,
}
FIELD_NAMES: dict[str, Field] = {field.value: field for field in Field}
COLOR_NAMES: dict[str, Color] = {color.value: color for color in Color}


class Die(NamedTuple):
    """A die on the board, with the face that it shows. Dice sort by name, and then by face.

    :param name: ``red``, ``green`` or the name of a special die.
    :param face: ``x`` for a cross, or an ``s`` for each sword and then an ``a`` for each arrow.
    """

    name: str
    face: str

    @property
    def swords(self) -> int:
        """How many swords the die shows."""
        return self.face.count("s")

    @property
    def arrows(self) -> int:
        """How many arrows the die shows."""
        return self.face.count("a")

    @property
    def is_cross(self) -> bool:
        """Whether it shows no symbol (SB-2)."""
        return self.face == CROSS

    @property
    def is_double(self) -> bool:
        """Whether it shows two symbols or more (SB-2)."""
        return self.swords + self.arrows >= 2

    @property
    def is_special(self) -> bool:
        """Whether it is neither a red die nor a green one (SB-1)."""
        return self.name not in COLOR_NAMES

    def __str__(self) -> str:
        return f"{self.name}:{self.face}"


Dice = tuple[Die, ...]


@attrs.frozen(weakref_slot=False, cache_hash=True)
class Pieces:
    """What lies in one field, as :meth:`Rules.attack` and :meth:`Rules.damage_taken` see it.

    :param dice: The dice in the field.
    :param tokens: The color of each token, whether or not a die covers it (SB-13).
    :ivar swords: How many swords the dice show.
    :ivar arrows: How many arrows the dice show.
    :ivar red_tokens: How many tokens are red.
    :ivar green_tokens: How many tokens are green.

    >>> from boardrules.smolbatl import Color, Die, Pieces
    >>> pieces = Pieces((Die("red", "ss"), Die("green", "a")), (Color.RED,))
    >>> pieces.swords, pieces.arrows, pieces.red_tokens
    (2, 1, 1)
    """

    dice: tuple[Die, ...] = ()
    tokens: tuple[Color, ...] = ()
    swords: int = attrs.field(init=False, eq=False, repr=False)
    arrows: int = attrs.field(init=False, eq=False, repr=False)
    red_tokens: int = attrs.field(init=False, eq=False, repr=False)
    green_tokens: int = attrs.field(init=False, eq=False, repr=False)
    _names: str = attrs.field(init=False, eq=False, repr=False)
    """Those of the dice, such as ``green red red``."""
    _text: str = attrs.field(init=False, eq=False, repr=False)
    """The dice in notation, which is quicker to look up than they are."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "swords", sum([die.swords for die in self.dice]))
        object.__setattr__(self, "arrows", sum([die.arrows for die in self.dice]))
        object.__setattr__(self, "red_tokens", self.tokens.count(Color.RED))
        object.__setattr__(self, "green_tokens", self.tokens.count(Color.GREEN))
        object.__setattr__(self, "_names", intern(" ".join([die.name for die in self.dice])))
        object.__setattr__(self, "_text", intern(" ".join(map(str, self.dice))))


# A trick for speed: equal dice, and equal fields, are one object. Random play gains 60%.
_shared = lru_cache(maxsize=32768)
pieces_of, _die_of = _shared(Pieces), _shared(Die)
EMPTY = pieces_of((), ())


@_shared
def crossed(name: str) -> Die:
    """Return the die of this name, showing a cross."""
    return _die_of(name, CROSS)


def _with_die(pieces: Pieces, die: Die) -> Pieces:
    return pieces_of(_plus(pieces.dice, die), pieces.tokens)


def _without_die(pieces: Pieces, die: Die) -> Pieces:
    return pieces_of(_minus(pieces.dice, die), pieces.tokens)


@attrs.frozen(weakref_slot=False)
class Side:
    """One player's board and supply. ``side[field]`` is what lies in a field.

    Like pieces are interchangeable, so they are sorted. Methods return a changed copy, and check
    no rule.
    """

    player: Player
    sword: Pieces
    arrow: Pieces
    training: Pieces
    supply: tuple[str, ...]

    def __getitem__(self, field: Field) -> Pieces:
        return self.sword if field is SWORD else self.arrow if field is ARROW else self.training

    @property
    def board(self) -> dict[Field, Pieces]:
        return {SWORD: self.sword, ARROW: self.arrow, TRAINING: self.training}

    @property
    def dice(self) -> tuple[Dice, Dice, Dice]:
        return self.sword.dice, self.arrow.dice, self.training.dice

    @property
    def has_dice(self) -> bool:
        return bool(self.supply or self.sword.dice or self.arrow.dice or self.training.dice)

    def tokens_on_board(self, color: Color) -> int:
        return (self.sword.tokens + self.arrow.tokens + self.training.tokens).count(color)

    def place_die(self, die: Die, target: Field) -> "Side":
        """Take a die from the supply."""
        sword = _with_die(self.sword, die) if target is SWORD else self.sword
        arrow = _with_die(self.arrow, die) if target is ARROW else self.arrow
        training = _with_die(self.training, die) if target is TRAINING else self.training
        return _side_of(self.player, sword, arrow, training, _minus(self.supply, die.name))

    def move_die(self, die: Die, source: Field, target: Field, showing: Die) -> "Side":
        board = self.board
        board[source] = _without_die(board[source], die)
        board[target] = _with_die(board[target], showing)
        return _side_of(self.player, board[SWORD], board[ARROW], board[TRAINING], self.supply)

    def remove_die(self, die: Die, source: Field) -> "Side":
        return self._with(source, _without_die(self[source], die))

    def replace_dice(self, fields: tuple[Field, ...], dice: Mapping[Field, Dice]) -> "Side":
        """Give each of these fields other dice in place of its own."""
        sword, arrow, training = self.sword, self.arrow, self.training
        return _side_of(
            self.player,
            pieces_of(dice[SWORD], sword.tokens) if SWORD in fields else sword,
            pieces_of(dice[ARROW], arrow.tokens) if ARROW in fields else arrow,
            pieces_of(dice[TRAINING], training.tokens) if TRAINING in fields else training,
            self.supply,
        )

    def add_to_supply(self, name: str) -> "Side":
        return _side_of(
            self.player, self.sword, self.arrow, self.training, _plus(self.supply, name)
        )

    def add_token(self, color: Color, target: Field) -> "Side":
        return self._with(target, pieces_of(self[target].dice, _plus(self[target].tokens, color)))

    def _with(self, field: Field, pieces: Pieces) -> "Side":
        board = self.board | {field: pieces}
        return _side_of(self.player, board[SWORD], board[ARROW], board[TRAINING], self.supply)


_side_of = maker(Side)


def are_same_dice(one: Pieces, other: Pieces) -> bool:
    """Whether two fields hold the same dice, whatever those show."""
    return one._names == other._names


_T = TypeVar("_T", bound=Die | str)


def _plus(pieces: tuple[_T, ...], piece: _T) -> tuple[_T, ...]:
    return tuple(sorted((*pieces, piece)))


def _minus(pieces: tuple[_T, ...], piece: _T) -> tuple[_T, ...]:
    place = pieces.index(piece)
    return pieces[:place] + pieces[place + 1 :]


class Slot(NamedTuple):
    """One place in a field, as :meth:`State.slots` lays it out for drawing (SB-13).

    :ivar die: The die in the slot, or ``None``.
    :ivar token: The color of the token in the slot, or ``None``. A token lies under any die.
    """

    die: Die | None
    token: Color | None


def named(name: str, piece: Piece = "die", count: int = 1) -> Message | str:
    """Return a name for a message. A color is a word, whose form depends on what it describes."""
    if name not in COLOR_NAMES:
        return name
    return Message(str(name), {"count": count}, str(name), data=COLOR_NAMES[name], context=piece)


def as_field(value: Field) -> Field:
    if not isinstance(value, str) or value not in FIELD_NAMES:
        raise ValidationError(unknown(value, "field", FIELD_NAMES))
    return FIELD_NAMES[value]


# These return a plain str even for a subclass, whose str() may be something else.
def as_die_name(value: str) -> str:
    name = composed("".join(value)) if isinstance(value, str) else ""
    is_one_word = (
        name[:1].isalpha() and name.replace("-", "_").isidentifier() and name.isprintable()
    )
    # Text is respelled and lowered as it is read, and a name must come through that.
    if not is_one_word or len(name) > MAX_NAME_LENGTH or respell(name.lower()) != name:
        raise invalid(
            "bad_die_name",
            "a die's name is one lower-case word of up to {most} letters, digits, _ "
            "and -, such as 'dark_knight', not {found}",
            most=MAX_NAME_LENGTH,
            found=value,
        )
    return name


def as_face(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch("x|s{1,99}a{0,99}|a{1,99}", value):
        typed = "".join(sorted(value[:20], reverse=True)) if isinstance(value, str) else ""
        hint = suggestion(typed, ("x", "s", "ss", "a", "aa", "sa"))
        raise invalid(
            "bad_face",
            "a face is x, or its swords and then its arrows, not {found}{hint}",
            found=value,
            hint=hint,
        )
    return "".join(value)


def as_die(value: Die) -> Die:
    if not isinstance(value, tuple) or len(value) != 2:
        raise invalid(
            "not_a_die", "expected a die, such as Die('red', 'ss'), not {found}", found=value
        )
    return _die_of(as_die_name(value[0]), as_face(value[1]))


def as_faces(value: object) -> str:
    """Check a die's six faces, and return them with single spaces."""
    faces = value.lower().split() if isinstance(value, str) else []
    if len(faces) != 6:
        raise invalid(
            "not_six_faces", "expected six faces, such as 'x x s s s ss', not {found}", found=value
        )
    for face in faces:
        if len(as_face(face)) > MAX_SYMBOLS:
            raise invalid(
                "too_many_symbols",
                "a face has up to {most} symbols, unlike {found}",
                most=MAX_SYMBOLS,
                found=face,
            )
    if set(faces) == {CROSS}:
        raise invalid("only_crosses", "a die needs a face that is not a cross")
    return " ".join(faces)


MAX_SPECIAL_DICE = 2


def _as_special_name(value: str) -> str:
    name = as_die_name(value)
    if name in COLOR_NAMES:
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
            if faces.count(" ") == 4 and not name.strip("xsa"):
                raise invalid("no_die_name", "put a name before the faces: 'hero x s a ss aa sa'")
            dice += (SpecialDie(name, faces),)
        return self.check(replaced(both, player, dice))

    def write(self, name: str, value: object) -> Sequence[tuple[str, str]]:
        return [
            (key, text)
            for key, dice in zip(self.keys(name), self.check(value), strict=True)
            for text in [f"{die.name} {die.faces}" for die in dice] or ["none"]
        ]
