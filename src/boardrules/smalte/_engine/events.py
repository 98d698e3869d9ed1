"""What can happen in Smalte."""

import attrs

from boardrules._core import Event, Player
from boardrules._language import Message, all_of, message, plural
from boardrules.smalte._model.actions import Cell


@attrs.frozen
class Rolled(Event):
    """The event of a player rolling the die.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who rolled.
    :ivar color: The number that the die shows.
    """

    player: Player
    color: int

    def _message(self) -> Message:
        return self._filled(message("{player} rolls {color}"))


@attrs.frozen
class Painted(Event):
    """The event of a player painting a cell.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who painted.
    :ivar cell: The cell that was painted.
    :ivar color: The number of the cell's new color.
    """

    player: Player
    cell: Cell
    color: int

    def _message(self) -> Message:
        return self._filled(message("{player} paints {cell} with {color}"))


@attrs.frozen
class PointsReceived(Event):
    """The event of a player receiving points for the cell that the opponent painted.

    Under a house rule's :meth:`Rules.square_points`, the painter can receive points too.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who received the points.
    :ivar points: How many points this paint gave.
    :ivar neighbors: The cells of the same color that the painted cell touches. There are none
        in the event for a square's points.
    """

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
    """The event of a player completing a square, which by the standard rules wins the game.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who completed the block.
    :ivar cells: The block's four cells, row by row, or as :meth:`Rules.blocks` orders them.
    """

    player: Player
    cells: tuple[Cell, ...]

    def _message(self) -> Message:
        cells = " ".join(map(str, self.cells))
        return self._credited(
            self._filled(message("{player} completes the square {cells}", cells=cells))
        )
