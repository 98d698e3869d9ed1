"""All that a front end shows of a Smalte state."""

from typing import NamedTuple

from boardrules.smalte._engine.play import winning_cells
from boardrules.smalte._model.actions import Cell
from boardrules.smalte._state import State


class Table(NamedTuple):
    grid: tuple[tuple[int | None, ...], ...]
    points: tuple[int, int]
    rolled: int | None
    winning_cells: tuple[Cell, ...]
    """Where the rolled color would win."""


def table(state: State) -> Table:
    wins = winning_cells(state, state.rolled) if state.rolled else ()
    return Table(state.grid, state.points, state.rolled, wins)
