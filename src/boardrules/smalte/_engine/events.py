"""What can happen in Smalte."""

import attrs

from boardrules._core import Event, Player
from boardrules._language import Message, all_of, message, plural
from boardrules.smalte._model.actions import Cell


@attrs.frozen
class Rolled(Event):
    """``player`` rolled ``color``."""

    player: Player
    color: int

    def _message(self) -> Message:
        return self._filled(message("{player} rolls {color}"))


@attrs.frozen
class Painted(Event):
    """``player`` gave ``cell`` its ``color``."""

    player: Player
    cell: Cell
    color: int

    def _message(self) -> Message:
        return self._filled(message("{player} paints {cell} with {color}"))


@attrs.frozen
class PointsReceived(Event):
    """``player`` received ``points``, because the new cell touches ``neighbors`` of its color."""

    player: Player
    points: int
    neighbors: tuple[Cell, ...]

    def _message(self) -> Message:
        said = plural(
            "{player} receives {count} point",
            "{player} receives {count} points",
            self.points,
            player=self.player,
        )
        if self.neighbors:
            said = message(
                "it touches {cells}, so {result}", cells=all_of(self.neighbors), result=said
            )
        return self._credited(said)


@attrs.frozen
class SquareCompleted(Event):
    """``player`` completed the winning block of these four ``cells``."""

    player: Player
    cells: tuple[Cell, ...]

    def _message(self) -> Message:
        cells = " ".join(map(str, self.cells))
        return self._credited(
            self._filled(message("{player} completes the square {cells}", cells=cells))
        )
