"""The rules of Smalte, as pure functions, in the order of a turn: roll, paint, judge.

Each action has one function, which returns what it changes or raises ``Illegal``. A method of
``rules``, such as ``rules.is_square``, is a ruling that a house rule may override, and stands in
``_rules.py``.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from boardrules._core import OPPONENT, PLAYERS, Concede, Outcome, Player, replaced
from boardrules._errors import Illegal
from boardrules.smalte._model.actions import Paint, Roll
from boardrules.smalte._model.grid import EMPTY, Grid, Group, complete_among
from boardrules.smalte._model.reasons import Reason
from boardrules.smalte._model.refusals import RefusalCode as Code
from boardrules.smalte._rules import Rules, layout_of

if TYPE_CHECKING:
    from boardrules.smalte._state import State

Points = tuple[int, int]
"""What p1 and p2 have received."""

WIN_BY_SQUARE = [Outcome(player, Reason.SQUARE, clause="SM-6") for player in PLAYERS]


def whose_turn(grid: Grid) -> Player:
    """SM-2: p1 starts, and turns alternate. Every turn paints one cell."""
    painted = len(grid) - grid.count(EMPTY)
    return PLAYERS[painted % 2]


def roll(grid: Grid, rolled: int | None, action: Roll, rules: Rules) -> int:
    """SM-3: a turn opens with a roll, and the player must use its color."""
    if rolled is not None:
        raise Illegal(Code.NO_ROLL_DUE, player=whose_turn(grid), color=rolled)
    require_color(action.color, rules)
    return action.color


def require_color(color: int, rules: Rules) -> None:
    """SM-1: the die has a side for each color. SM-2: colors are known by their pips."""
    if not 1 <= color <= rules.colors:
        raise Illegal(Code.NO_SUCH_COLOR, colors=rules.colors, color=color)


def paint(
    grid: Grid, rolled: int | None, points: Points, action: Paint, rules: Rules
) -> tuple[Grid, Points, Outcome | None]:
    """SM-4: the player paints any one empty cell with the color that was rolled."""
    places = layout_of(rules).places
    if rolled is None:
        raise Illegal(Code.ROLL_DUE, player=whose_turn(grid))
    if (place := places.get(action.cell)) is None:
        raise Illegal(Code.OFF_GRID, cell=action.cell, corner=max(places))
    if not place.is_empty(grid):
        raise Illegal(Code.CELL_PAINTED, cell=action.cell)

    # SM-5: touching its own color gives the opponent points. SM-7: so does a winning move.
    touching = place.neighbors.colors(grid).count(rolled)
    if given := rules.points_given(touching):
        opponent = OPPONENT[whose_turn(grid)]
        points = replaced(points, opponent, points[opponent] + given)

    grid = place.painted(grid, rolled)
    squares = squares_among(place.blocks, grid, rules)
    if squares and (earned := rules.square_points(len(squares))):  # SM-6: none, by default.
        painter = whose_turn(grid).opponent
        points = replaced(points, painter, points[painter] + earned)
    return grid, points, judge(grid, points, squares, rules)


def allowed(state: State, paints: Iterable[Paint]) -> Iterator[Paint]:
    """SM-4: a house rule may forbid some of the paints that the other rules offer."""
    allows = state.rules.allows
    return (paint for paint in paints if allows(state, paint))


def judge(grid: Grid, points: Points, squares: list[Group], rules: Rules) -> Outcome | None:
    """Return the outcome, if any, of a paint that completed these squares."""
    # SM-6: whoever completes a square wins at once, whatever the points, also with the last cell.
    if squares and (winner := rules.square_winner(whose_turn(grid).opponent)):
        return WIN_BY_SQUARE[winner]
    if EMPTY in grid:
        return None
    # SM-8, SM-9: a full grid goes by the points.
    clause = "SM-9" if points[0] == points[1] else "SM-8"
    return Outcome(rules.full_grid_winner(points), Reason.POINTS, clause=clause)


def squares_end_the_game(rules: Rules) -> bool:
    """SM-6: they do by the standard ruling. ``Rules`` checks that both painters agree."""
    return rules.square_winner(Player.P1) is not None


def squares_among(blocks: Iterable[Group], grid: Grid, rules: Rules) -> list[Group]:
    """SM-6: the blocks that are complete, and are squares."""
    squares = []
    for block, colors in complete_among(blocks, grid):
        if rules.is_square(colors):
            squares.append(block)
    return squares


def concede(action: Concede) -> Outcome:
    """SM-10: either player may concede at any moment, and the other wins."""
    return Outcome(action.player.opponent, Reason.CONCESSION, clause="SM-10")
