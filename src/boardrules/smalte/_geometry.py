"""The shape of a grid, worked out once for each size."""

from functools import lru_cache
from typing import NamedTuple

from boardrules.smalte._actions import Cell, Paint


class Spot(NamedTuple):
    """A cell's surroundings, as offsets into a state's row-by-row storage."""

    offset: int
    neighbors: tuple[int, ...]
    """The cells that share an edge with it (SM-5)."""
    blocks: tuple[tuple[int, int, int], ...]
    """The other three cells of each 2 by 2 block that holds it (SM-6)."""


class Geometry(NamedTuple):
    spots: dict[Cell, Spot]
    paints: tuple[Paint, ...]
    """One shared action for each cell, by offset."""


@lru_cache(maxsize=16)
def geometry(rows: int, columns: int) -> Geometry:
    cells = [Cell(row, column) for row in range(rows) for column in range(columns)]
    offsets: dict[tuple[int, int], int] = {cell: offset for offset, cell in enumerate(cells)}

    def spot(row: int, column: int) -> Spot:
        edges = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
        corners = [(r, c) for r in (row - 1, row + 1) for c in (column - 1, column + 1)]
        return Spot(
            offsets[row, column],
            tuple(offsets[edge] for edge in edges if edge in offsets),
            tuple(
                (offsets[r, c], offsets[r, column], offsets[row, c])
                for r, c in corners
                if (r, c) in offsets
            ),
        )

    return Geometry({cell: spot(*cell) for cell in cells}, tuple(map(Paint, cells)))
