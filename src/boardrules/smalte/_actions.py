"""What can be played in Smalte, and its notation."""

import re
from typing import SupportsIndex, TypeAlias

import attrs

from boardrules._core.errors import invalid, unreadable
from boardrules._core.events import Concede
from boardrules._core.notation import Verb, parse_number, parse_player, parse_with
from boardrules._core.numbers import whole
from boardrules.smalte._pieces import COLUMN_LETTERS, Cell

LARGEST_NUMBER = 9999


def _as_color(value: SupportsIndex) -> int:
    pips = whole(value)
    if pips is None or not 0 <= pips <= LARGEST_NUMBER:
        raise invalid(
            "not_a_color", "expected a color's number, such as 4, not {found}", found=value
        )
    return pips


def _as_cell(value: tuple[SupportsIndex, SupportsIndex]) -> Cell:
    # Any cell that notation can spell is an action. Whether it is on the grid is for SM-1.
    match tuple(map(whole, value)) if isinstance(value, tuple) else None:
        case int(row), int(column) if -1 <= row < LARGEST_NUMBER and 0 <= column < len(
            COLUMN_LETTERS
        ):
            return Cell(row, column)
    raise invalid(
        "not_a_cell", "expected a cell, such as Cell(row=0, column=2), not {found}", found=value
    )


@attrs.frozen
class Roll:
    """The action that opens a turn: the result of rolling the die (SM-3).

    Get one from :func:`sample_chance`, or build one to enter the roll of a real die.

    Its text is like ``roll 4``.

    :param color: The number that the die shows, from 1. Colors are known by these numbers.
    :raises ValidationError: If ``color`` is not a whole number from 0 to 9999.
    """

    color: int = attrs.field(converter=_as_color)

    def __str__(self) -> str:
        return f"roll {self.color}"


@attrs.frozen
class Paint:
    """The decision to give an empty cell the color that was rolled (SM-4).

    Its text is like ``paint c3``.

    :param cell: The cell to paint.
    :raises ValidationError: If ``cell`` is not a row and a column that text can spell.
    """

    cell: Cell = attrs.field(converter=_as_cell)

    def __str__(self) -> str:
        return f"paint {self.cell}"


Action: TypeAlias = Roll | Paint | Concede
"""Every action. The union is closed, so mypy can check a ``match`` on it."""


def _parse_cell(word: str) -> Cell:
    if not re.fullmatch("[a-z][0-9]{1,4}", word):
        raise unreadable(
            "not_a_cell",
            "expected a column's letter and a row, such as c3, not {found}",
            found=word,
        )
    return Cell(int(word[1:]) - 1, COLUMN_LETTERS.index(word[0]))


VERBS: dict[str, Verb[Action]] = {
    "roll": ("roll 4", lambda color: Roll(parse_number(color))),
    "paint": ("paint c3", lambda cell: Paint(_parse_cell(cell))),
    "concede": ("concede p2", lambda player: Concede(parse_player(player))),
    "forfeit": ("forfeit p2", lambda player: Concede(parse_player(player), is_forfeit=True)),
}


def parse_action(text: str) -> Action:
    """Read an action from text. ``str(action)`` writes it back.

    The actions look like ``roll 4``, ``paint c3`` and ``concede p2``. This function does not
    check that the action is legal: :func:`why_illegal` does.

    :param text: One action, in any case and with any spacing.
    :returns: The action.
    :raises NotationError: If the text is not an action of this game.

    >>> from boardrules import smalte
    >>> smalte.parse_action("Paint C3")
    Paint(cell=Cell(row=2, column=2))
    """
    return parse_with(VERBS, text)
