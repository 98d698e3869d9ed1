"""Telling what an action did, from the state before it and the state after."""

from collections.abc import Iterator

from boardrules._core import Event, credit, game_ended, house_rule
from boardrules.smalte._engine.events import Painted, PointsReceived, Rolled, SquareCompleted
from boardrules.smalte._model.actions import Action, Cell, Paint, Roll
from boardrules.smalte._model.reasons import Reason
from boardrules.smalte._rulebook import squares_among, whose_turn
from boardrules.smalte._rules import Rules, layout_of
from boardrules.smalte._state import State


def narrate(before: State, action: Action, after: State) -> Iterator[Event]:
    if isinstance(action, Roll):
        yield Rolled("SM-3", whose_turn(before._grid), action.color)
    elif isinstance(action, Paint) and before.rolled:
        yield from _painting(before, action.cell, before.rolled, after)
    if after.outcome:
        yield game_ended(after.outcome)


def block_credit(cells: tuple[Cell, ...], rules: Rules) -> str | None:
    """Name the house rule, if these cells are no standard block."""
    ruling = house_rule(rules, "blocks")
    return ruling if ruling and tuple(sorted(cells)) not in Rules.blocks(rules) else None


def _painting(before: State, cell: Cell, color: int, after: State) -> Iterator[Event]:
    rules, player = before.rules, whose_turn(before._grid)
    place = layout_of(rules).places[cell]
    squares = (
        squares_among(place.blocks, after._grid, rules)
        if after.outcome or rules._overridden
        else []
    )
    yield Painted("SM-4", player, cell, color)

    if given := after.points[player.opponent] - before.points[player.opponent]:
        around = zip(place.neighbors.cells, place.neighbors.colors(before._grid), strict=True)
        touched = tuple(neighbor for neighbor, pips in around if pips == color)
        if set(touched) <= set(Rules.neighbors(rules, cell)):
            ruling = credit(rules, "points_given", len(touched))
        else:
            ruling = house_rule(rules, "neighbors")
        clause = "SM-7" if after.outcome and after.outcome.reason is Reason.SQUARE else "SM-5"
        yield PointsReceived(clause, player.opponent, given, touched, house_rule=ruling)
    for square in squares:
        colors = square.colors(after._grid)
        ruling = block_credit(square.cells, rules) or credit(rules, "is_square", colors)
        yield SquareCompleted("SM-6", player, square.cells, house_rule=ruling)
    if earned := after.points[player] - before.points[player]:
        ruling = house_rule(rules, "square_points")
        yield PointsReceived("SM-6", player, earned, (), house_rule=ruling)
