"""Cells, and the grid: a byte for each cell, row by row, and the groups of cells in it."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

COLUMN_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Cell(NamedTuple):
    """A place on the grid. Its color is ``state.grid[cell.row][cell.column]``.

    In text, a cell is its column's letter and then its row's number. The top left is ``a1``.

    :param row: The row, from 0 at the top.
    :param column: The column, from 0 at the left.
    """

    row: int
    column: int

    def __str__(self) -> str:
        return f"{COLUMN_LETTERS[self.column]}{self.row + 1}"


Grid = bytes
EMPTY = 0
IS_EMPTY = bytes(color == EMPTY for color in range(256))


class Group:
    """Some cells of the grid, such as a block or the neighbors of a cell."""

    __slots__ = ("cells", "colors", "offsets")

    colors: Callable[[Grid], Sequence[int]]

    def __init__(self, cells: tuple[Cell, ...], offsets: dict[Cell, int]) -> None:
        self.cells = cells
        self.offsets = places = tuple(offsets[cell] for cell in cells)
        # An itemgetter is far quicker, but gives no tuple for fewer than two.
        self.colors = itemgetter(*places) if places[1:] else lambda grid: [grid[p] for p in places]


class Place:
    """One cell, and what lies around it."""

    __slots__ = ("blocks", "cell", "neighbors", "offset")

    def __init__(self, cell: Cell, offset: int, neighbors: Group) -> None:
        self.cell, self.offset, self.neighbors = cell, offset, neighbors
        self.blocks: list[Group] = []

    def painted(self, grid: Grid, color: int) -> Grid:
        return grid[: self.offset] + color.to_bytes() + grid[self.offset + 1 :]
