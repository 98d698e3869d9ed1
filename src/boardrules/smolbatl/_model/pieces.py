"""Fields, dice and tokens (SB-1, SB-2)."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

import attrs

from boardrules._errors import ValidationError, invalid
from boardrules._language import Message, respell, suggestion, unknown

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
THIRD_FIELD: dict[tuple[Field, ...], Field] = {
    (SWORD, ARROW): TRAINING,
    (SWORD, TRAINING): ARROW,
    (ARROW, TRAINING): SWORD,
}
OTHER_FIELDS = {field: pair for pair, field in THIRD_FIELD.items()}
FIELD_NAMES: dict[str, Field] = {field.value: field for field in Field}
COLOR_NAMES: dict[str, Color] = {color.value: color for color in Color}


class Die(NamedTuple):
    """A die on the board, with the face that it shows. Dice sort by name, and then by face.

    :param name: ``red``, ``green`` or the name of a special die.
    :param face: ``x`` for a cross, or an ``s`` for each sword and then an ``a`` for each arrow.

    >>> from boardrules import smolbatl
    >>> die = smolbatl.Die("red", "ss")
    >>> print(die, die.swords, die.is_double)
    red:ss 2 True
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


@attrs.frozen(weakref_slot=False)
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

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "swords", sum([die.swords for die in self.dice]))
        object.__setattr__(self, "arrows", sum([die.arrows for die in self.dice]))
        object.__setattr__(self, "red_tokens", self.tokens.count(Color.RED))
        object.__setattr__(self, "green_tokens", self.tokens.count(Color.GREEN))


class Slot(NamedTuple):
    """One place in a field, as :meth:`State.slots` lays it out for drawing (SB-13).

    :ivar die: The die in the slot, or ``None``.
    :ivar token: The color of the token in the slot, or ``None``. A token lies under any die.
    """

    die: Die | None
    token: Color | None


# Equal dice are shared: that saves memory, and the very same objects compare faster.
shared_die = lru_cache(maxsize=256)(Die)


@lru_cache(maxsize=64)
def crossed(name: str) -> Die:
    """Return the die of this name, showing a cross."""
    return shared_die(name, CROSS)


def color_of(die: Die) -> Color:
    return COLOR_NAMES[die.name]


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
    name = unicodedata.normalize("NFC", "".join(value)) if isinstance(value, str) else ""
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
    return shared_die(as_die_name(value[0]), as_face(value[1]))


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
