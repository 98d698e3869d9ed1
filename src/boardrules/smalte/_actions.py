"""What can be played in Smalte."""

from typing import NamedTuple, TypeAlias

import attrs

from boardrules._core._concede import Concede
from boardrules._core._errors import ValidationError
from boardrules._core._words import quote

COLUMN_LETTERS = "abcdefghijklmnopqrstuvwxyz"
LARGEST_NUMBER = 9999


class Cell(NamedTuple):
    """A place on the grid: ``state.grid[cell.row][cell.column]``. ``Cell(0, 2)`` is ``c1``."""

    row: int
    """From 0 at the top."""
    column: int
    """From 0 at the left."""

    def __str__(self) -> str:
        return f"{COLUMN_LETTERS[self.column]}{self.row + 1}"


def _as_color(value: int) -> int:
    if type(value) is not int or not 0 <= value <= LARGEST_NUMBER:
        raise ValidationError(f"expected a color's pips, such as 4, not {quote(value)}")
    return value


def _as_cell(value: tuple[int, int]) -> Cell:
    # Any cell that notation can spell is an action. Whether it is on the grid is for SM-1.
    if isinstance(value, tuple) and list(map(type, value)) == [int, int]:
        row, column = value
        if 0 <= row + 1 <= LARGEST_NUMBER and 0 <= column < len(COLUMN_LETTERS):
            return Cell(row, column)
    raise ValidationError(f"expected a cell, such as Cell(row=0, column=2), not {quote(value)}")


@attrs.frozen
class Roll:
    """``roll 4``: the die's result (SM-3)."""

    color: int = attrs.field(converter=_as_color)
    """The pips, from 1."""

    def __str__(self) -> str:
        return f"roll {self.color}"


@attrs.frozen
class Paint:
    """``paint c3``: give a cell the color that was rolled (SM-4)."""

    cell: Cell = attrs.field(converter=_as_cell)
    """Where to paint."""

    def __str__(self) -> str:
        return f"paint {self.cell}"


Action: TypeAlias = Roll | Paint | Concede
"""Every action. The union is closed, so mypy can check a ``match`` on it."""
