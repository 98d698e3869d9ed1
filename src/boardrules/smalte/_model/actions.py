"""What can be played in Smalte."""

from typing import NamedTuple, SupportsIndex, TypeAlias

import attrs

from boardrules._core import Concede, whole
from boardrules._errors import invalid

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


def _as_color(value: SupportsIndex) -> int:
    if (pips := whole(value)) is None or not 0 <= pips <= LARGEST_NUMBER:
        raise invalid("not_a_color", "expected a color's pips, such as 4, not {found}", found=value)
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
