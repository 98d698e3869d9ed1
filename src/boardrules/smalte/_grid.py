"""How a grid is stored: a byte for each cell, row by row, with tables to find things in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from boardrules.smalte._actions import Cell, Paint

EMPTY = 0
_AS_BYTE = [bytes([color]) for color in range(10)]
IS_EMPTY = bytes(color == EMPTY for color in range(256))
"""For ``cells.translate``."""

Block = tuple[int, int, int, int]
"""The offsets of 2 by 2 cells, in reading order."""


@lru_cache(maxsize=16)
def _paints(rows: int, columns: int) -> tuple[Paint, ...]:
    return tuple(Paint(Cell(row, column)) for row in range(rows) for column in range(columns))


class Tables:
    """Where things are under one set of rules. An offset is a cell's place in the storage."""

    def __init__(
        self, rows: int, columns: int, neighbors: Callable[[Cell], Iterable[Cell]]
    ) -> None:
        self.paints = _paints(rows, columns)
        self.cells = tuple(paint.cell for paint in self.paints)
        self.offsets = {cell: offset for offset, cell in enumerate(self.cells)}
        self.neighbors_at = [self._offsets_of(neighbors(cell)) for cell in self.cells]
        corners = (self.offsets[Cell(r, c)] for r in range(rows - 1) for c in range(columns - 1))
        self.blocks = [(at, at + 1, at + columns, at + columns + 1) for at in corners]
        self.blocks_at: list[list[Block]] = [[] for _ in self.cells]
        for block in self.blocks:
            for offset in block:
                self.blocks_at[offset].append(block)

    def cells_at(self, offsets: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(self.cells[offset] for offset in offsets)

    def _offsets_of(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        """Find those that are on the grid, each once and in reading order."""
        return tuple(sorted({self.offsets[cell] for cell in cells if cell in self.offsets}))

    def last_gaps(self, cells: bytes) -> Sequence[int]:
        """Find the offsets of the empty cells that would complete a block, in reading order."""
        return _last_gaps(self, cells.translate(IS_EMPTY))


@lru_cache(maxsize=64)  # Bots ask about each color in turn.
def _last_gaps(tables: Tables, is_empty: bytes) -> Sequence[int]:
    gaps = ([offset for offset in block if is_empty[offset]] for block in tables.blocks)
    return sorted({empty[0] for empty in gaps if len(empty) == 1})


def painted(cells: bytes, offset: int, color: int) -> bytes:
    return cells[:offset] + _AS_BYTE[color] + cells[offset + 1 :]
