"""What can happen in Smalte, told from the state before an action and the state after."""

from collections.abc import Iterator

import attrs

from boardrules._core.events import Event, game_ended
from boardrules._core.language import Message, all_of, message, plural
from boardrules._core.player import Player
from boardrules._core.rules import changed_by, house_rule
from boardrules.smalte._actions import Action, Paint, Roll
from boardrules.smalte._clauses import Reason
from boardrules.smalte._pieces import Cell
from boardrules.smalte._rulebook import squares_among
from boardrules.smalte._rules import Rules, layout_of
from boardrules.smalte._state import State


@attrs.frozen
class Rolled(Event):
    """The event of a player rolling the die.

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


def narrate(before: State, action: Action, after: State) -> Iterator[Event]:
    if isinstance(action, Roll):
        yield Rolled("SM-3", before._player, action.color)
    elif isinstance(action, Paint) and before.rolled:
        yield from _painting(before, action.cell, before.rolled, after)
    if after.outcome:
        yield game_ended(after.outcome)


def block_changed_by(cells: tuple[Cell, ...], rules: Rules) -> str | None:
    """Name the house rule, if these cells are no standard block."""
    ruling = house_rule(rules, "blocks")
    return ruling if ruling and tuple(sorted(cells)) not in Rules.blocks(rules) else None


def _painting(before: State, cell: Cell, color: int, after: State) -> Iterator[Event]:
    rules, player = before.rules, before._player
    place = layout_of(rules).places[cell]
    yield Painted("SM-4", player, cell, color)

    given = after.points[player.opponent] - before.points[player.opponent]
    if given:
        around = zip(place.neighbors.cells, place.neighbors.colors(before._grid), strict=True)
        touched = tuple(neighbor for neighbor, pips in around if pips == color)
        if set(touched) <= set(Rules.neighbors(rules, cell)):
            ruling = changed_by(rules, "points_given", len(touched))
        else:
            ruling = house_rule(rules, "neighbors")
        clause = "SM-7" if after.outcome and after.outcome.reason is Reason.SQUARE else "SM-5"
        yield PointsReceived(clause, player.opponent, given, touched, house_rule=ruling)
    for square in squares_among(place.blocks, after._grid, rules):
        colors = square.colors(after._grid)
        ruling = block_changed_by(square.cells, rules) or changed_by(rules, "is_square", colors)
        yield SquareCompleted("SM-6", player, square.cells, house_rule=ruling)
    earned = after.points[player] - before.points[player]
    if earned:
        ruling = house_rule(rules, "square_points")
        yield PointsReceived("SM-6", player, earned, (), house_rule=ruling)
