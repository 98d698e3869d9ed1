"""What can be played in Smalte."""

from typing import NamedTuple, SupportsIndex, TypeAlias

import attrs

from boardrules._core import Concede, whole
from boardrules._errors import invalid

COLUMN_LETTERS = "abcdefghijklmnopqrstuvwxyz"
LARGEST_NUMBER = 9999


class Cell(NamedTuple):
    """A place on the grid. Its color is ``state.grid[cell.row][cell.column]``.

    In text, a cell is its column's letter and then its row's number. The top left is ``a1``.

    :param row: The row, from 0 at the top.
    :param column: The column, from 0 at the left.

    >>> from boardrules import smalte
    >>> print(smalte.Cell(row=0, column=2))
    c1
    """

    row: int
    column: int

    def __str__(self) -> str:
        return f"{COLUMN_LETTERS[self.column]}{self.row + 1}"


def _as_color(value: SupportsIndex) -> int:
    if (pips := whole(value)) is None or not 0 <= pips <= LARGEST_NUMBER:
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

    :param color: The number that the die shows, from 1. Colors are known by these numbers.
    :raises ValidationError: If ``color`` is not a whole number from 0 to 9999.

    >>> from boardrules import smalte
    >>> print(smalte.Roll(4))
    roll 4
    """

    color: int = attrs.field(converter=_as_color)

    def __str__(self) -> str:
        return f"roll {self.color}"


@attrs.frozen
class Paint:
    """The decision to give an empty cell the color that was rolled (SM-4).

    :param cell: The cell to paint.
    :raises ValidationError: If ``cell`` is not a row and a column that text can spell.

    >>> from boardrules import smalte
    >>> print(smalte.Paint(smalte.Cell(row=2, column=2)))
    paint c3
    """

    cell: Cell = attrs.field(converter=_as_cell)

    def __str__(self) -> str:
        return f"paint {self.cell}"


Action: TypeAlias = Roll | Paint | Concede
"""Every action. The union is closed, so mypy can check a ``match`` on it."""
