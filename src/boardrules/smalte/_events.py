"""What can happen in Smalte."""

import attrs

from boardrules._core._events import Event
from boardrules._core._player import Player
from boardrules._core._words import counted, listed
from boardrules.smalte._actions import Cell


@attrs.frozen
class Rolled(Event):
    """``player`` rolled ``color``."""

    player: Player
    color: int

    def __str__(self) -> str:
        return f"{self.player} rolls {self.color}"


@attrs.frozen
class Painted(Event):
    """``player`` gave ``cell`` its ``color``."""

    player: Player
    cell: Cell
    color: int

    def __str__(self) -> str:
        return f"{self.player} paints {self.cell} with {self.color}"


@attrs.frozen
class PointsReceived(Event):
    """``player`` received ``points``, because the new cell touches ``neighbors`` of its color."""

    player: Player
    points: int
    neighbors: tuple[Cell, ...]

    def __str__(self) -> str:
        touched = listed(self.neighbors, "and")
        return f"it touches {touched}, so {self.player} receives {counted(self.points, 'point')}"


@attrs.frozen
class SquareCompleted(Event):
    """``player`` completed the winning block of these four ``cells``."""

    player: Player
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.player} completes the square {' '.join(map(str, self.cells))}"
