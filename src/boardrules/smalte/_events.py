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
        received = f"{self.player} receives {counted(self.points, 'point')}"
        touched = f"it touches {listed(self.neighbors, 'and')}, so " if self.neighbors else ""
        return self._credited(touched + received)


@attrs.frozen
class SquareCompleted(Event):
    """``player`` completed the winning block of these four ``cells``."""

    player: Player
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return self._credited(
            f"{self.player} completes the square {' '.join(map(str, self.cells))}"
        )
