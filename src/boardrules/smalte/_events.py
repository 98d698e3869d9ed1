"""What can happen in Smalte."""

import attrs

from boardrules._core._events import Event
from boardrules._core._phrases import Words, all_of, plural, words
from boardrules._core._player import Player
from boardrules.smalte._actions import Cell


@attrs.frozen
class Rolled(Event):
    """``player`` rolled ``color``."""

    player: Player
    color: int

    def _words(self) -> Words:
        return words("{player} rolls {color}", player=self.player, color=self.color)


@attrs.frozen
class Painted(Event):
    """``player`` gave ``cell`` its ``color``."""

    player: Player
    cell: Cell
    color: int

    def _words(self) -> Words:
        return words(
            "{player} paints {cell} with {color}",
            player=self.player,
            cell=self.cell,
            color=self.color,
        )


@attrs.frozen
class PointsReceived(Event):
    """``player`` received ``points``, because the new cell touches ``neighbors`` of its color."""

    player: Player
    points: int
    neighbors: tuple[Cell, ...]

    def _words(self) -> Words:
        said = plural(
            "{player} receives {count} point",
            "{player} receives {count} points",
            self.points,
            player=self.player,
        )
        if self.neighbors:
            said = words(
                "it touches {cells}, so {result}", cells=all_of(self.neighbors), result=said
            )
        return self._credited(said)


@attrs.frozen
class SquareCompleted(Event):
    """``player`` completed the winning block of these four ``cells``."""

    player: Player
    cells: tuple[Cell, ...]

    def _words(self) -> Words:
        cells = " ".join(map(str, self.cells))
        return self._credited(
            words("{player} completes the square {cells}", player=self.player, cells=cells)
        )
