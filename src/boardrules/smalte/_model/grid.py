"""How a grid is stored: a byte for each cell, row by row, with a layout to find things in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from operator import itemgetter

from boardrules._core import Cache
from boardrules.smalte._model.actions import Cell, Paint

Grid = bytes
Colors = tuple[int, int, int, int]
EMPTY = 0
_AS_BYTE = [bytes([color]) for color in range(10)]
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

    __slots__ = ("_after", "_before", "_offset", "blocks", "cell", "neighbors")

    def __init__(self, cell: Cell, offset: int, neighbors: Group) -> None:
        self.cell, self._offset, self.neighbors = cell, offset, neighbors
        self._before, self._after = slice(offset), slice(offset + 1, None)
        self.blocks: list[Group] = []

    def is_empty(self, grid: Grid) -> bool:
        return grid[self._offset] == EMPTY

    def painted(self, grid: Grid, color: int) -> Grid:
        return grid[self._before] + _AS_BYTE[color] + grid[self._after]


def complete_among(blocks: Iterable[Group], grid: Grid) -> list[tuple[Group, Colors]]:
    """List the blocks that have no empty cell, each with its colors."""
    found = []
    for block in blocks:
        a, b, c, d = block.offsets
        if grid[a] and grid[b] and grid[c] and grid[d]:
            found.append((block, (grid[a], grid[b], grid[c], grid[d])))
    return found


class Layout:
    """Where things are under one set of rules."""

    def __init__(
        self,
        rows: int,
        columns: int,
        neighbors: Callable[[Cell], Iterable[Cell]],
        blocks: Iterable[tuple[Cell, ...]],
    ) -> None:
        self.paints, offsets = _shape(rows, columns)
        answers = Cache[object, object]()  # The layout is the rules' cache, so it keeps these too.
        self.get, self.keep = answers.get, answers.keep
        self.blocks = [
            Group(cells, offsets) for cells in dict.fromkeys(blocks) if offsets.keys() >= {*cells}
        ]
        self.places = {
            cell: Place(
                cell, offset, Group(tuple(sorted(offsets.keys() & neighbors(cell))), offsets)
            )
            for cell, offset in offsets.items()
        }
        for block in self.blocks:
            for cell in block.cells:
                self.places[cell].blocks.append(block)

    def last_gaps(self, grid: Grid) -> Sequence[Place]:
        """Find the empty cells that would complete a block, in reading order."""
        return _last_gaps(self, grid.translate(IS_EMPTY))


@lru_cache(maxsize=16)
def _shape(rows: int, columns: int) -> tuple[tuple[Paint, ...], dict[Cell, int]]:
    cells = [Cell(*place) for place in product(range(rows), range(columns))]
    return tuple(map(Paint, cells)), {cell: offset for offset, cell in enumerate(cells)}


@lru_cache(maxsize=16)
def two_by_two_blocks(rows: int, columns: int) -> tuple[tuple[Cell, ...], ...]:
    return tuple(
        tuple(Cell(row + down, column + right) for down in (0, 1) for right in (0, 1))
        for row, column in product(range(rows - 1), range(columns - 1))
    )


@lru_cache(maxsize=64)  # Bots ask about each color in turn.
def _last_gaps(layout: Layout, is_empty: bytes) -> Sequence[Place]:
    gaps = ((block.cells, block.colors(is_empty)) for block in layout.blocks)
    cells = {cells[empty.index(True)] for cells, empty in gaps if sum(empty) == 1}
    return [layout.places[cell] for cell in sorted(cells)]
