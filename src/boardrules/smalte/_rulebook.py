"""The rules of Smalte, as pure functions, in the order of play: roll, paint, judge.

A function takes the state and returns the next one, or raises ``Illegal``. A method of ``rules``,
such as ``rules.is_square``, is a ruling, which a house rule may override. Its standard answer is
the body of that method, in ``_rules.py``.
"""

from collections.abc import Iterable, Iterator

from boardrules._core.errors import Illegal
from boardrules._core.events import Concede, Outcome
from boardrules._core.player import OPPONENT, PLAYERS, Player, replaced
from boardrules._core.rules import changed_by
from boardrules.smalte._actions import Paint, Roll
from boardrules.smalte._clauses import Reason
from boardrules.smalte._clauses import RefusalCode as Code
from boardrules.smalte._pieces import EMPTY, Grid, Group
from boardrules.smalte._rules import Rules, layout_of
from boardrules.smalte._state import State, state_of

Points = tuple[int, int]
"""What p1 and p2 have received."""


def set_up(rules: Rules) -> State:
    """SM-1: the grid is empty. SM-2: p1 starts."""
    return state_of(rules, bytes(rules.rows * rules.columns), Player.P1, None, (0, 0), None)


def whose_turn(grid: Grid) -> Player:
    """SM-2: turns alternate, and each paints one cell. So a grid tells whose turn it is."""
    painted = len(grid) - grid.count(EMPTY)
    return PLAYERS[painted % 2]


def roll(state: State, action: Roll) -> State:
    """SM-3: a turn opens with a roll, and the player must use its color."""
    rules = state.rules
    if state.rolled is not None:
        raise Illegal(Code.NO_ROLL_DUE, player=state._player, color=state.rolled)
    require_color(action.color, rules)
    return state_of(rules, state._grid, state._player, action.color, state.points, None)


def require_color(color: int, rules: Rules) -> None:
    """SM-1: the die has a side for each color. SM-2: colors are known by their pips."""
    if not 1 <= color <= rules.colors:
        raise Illegal(Code.NO_SUCH_COLOR, colors=rules.colors, color=color)


def paint(state: State, action: Paint) -> State:
    """SM-4: the player paints any one empty cell with the color that was rolled."""
    rules, grid, color, points = state.rules, state._grid, state.rolled, state.points
    painter, opponent, places = state._player, OPPONENT[state._player], layout_of(rules).places
    if color is None:
        raise Illegal(Code.ROLL_DUE, player=painter)
    place = places.get(action.cell)
    if place is None:
        raise Illegal(Code.OFF_GRID, cell=action.cell, corner=max(places))
    if grid[place.offset] != EMPTY:
        raise Illegal(Code.CELL_PAINTED, cell=action.cell)
    # SM-5: touching its own color gives the opponent points. SM-7: so does a winning move.
    touching = place.neighbors.colors(grid).count(color)
    given = rules.points_given(touching)
    if given:
        points = replaced(points, opponent, points[opponent] + given)
    grid = place.painted(grid, color)
    squares = squares_among(place.blocks, grid, rules)
    if squares:
        earned = rules.square_points(len(squares))  # SM-6: none, by default.
        points = replaced(points, painter, points[painter] + earned)
    outcome = judge(grid, points, squares, painter, rules)
    return state_of(rules, grid, opponent, None, points, outcome)  # SM-2: turns alternate.


def allowed(state: State, paints: Iterable[Paint]) -> Iterator[Paint]:
    """SM-4: a house rule may forbid some of the paints that the other rules offer."""
    allows = state.rules.allows
    return (paint for paint in paints if allows(state, paint))


def squares_among(blocks: Iterable[Group], grid: Grid, rules: Rules) -> list[Group]:
    """SM-6: the blocks that have no empty cell, and are squares."""
    squares = []
    for block in blocks:
        a, b, c, d = block.offsets
        is_complete = grid[a] and grid[b] and grid[c] and grid[d]
        if is_complete and rules.is_square((grid[a], grid[b], grid[c], grid[d])):
            squares.append(block)
    return squares


def judge(
    grid: Grid, points: Points, squares: list[Group], painter: Player, rules: Rules
) -> Outcome | None:
    """Return the outcome, if any, of a paint that completed these squares."""
    # SM-6: whoever completes a square wins at once, whatever the points, also with the last cell.
    winner = rules.square_winner(painter) if squares else None
    if winner:
        ruling = changed_by(rules, "square_winner", painter)
        return Outcome(winner, Reason.SQUARE, clause="SM-6", house_rule=ruling)
    return None if EMPTY in grid else tiebreak(points, rules)


def tiebreak(points: Points, rules: Rules) -> Outcome:
    """SM-8: a full grid goes to the player who gave away fewer points. SM-9: or it is a tie."""
    winner = rules.full_grid_winner(points)
    ruling = changed_by(rules, "full_grid_winner", points)
    clause = "SM-9" if points[0] == points[1] else "SM-8"
    return Outcome(winner, Reason.POINTS, clause=clause, house_rule=ruling)


def squares_end_the_game(rules: Rules) -> bool:
    """SM-6: they do by the standard ruling. ``Rules`` checks that both painters agree."""
    return rules.square_winner(Player.P1) is not None


def concede(state: State, action: Concede) -> State:
    """SM-10: either player may concede at any moment, and the other wins."""
    reason = Reason.FORFEIT if action.is_forfeit else Reason.CONCESSION
    outcome = Outcome(action.player.opponent, reason, clause="SM-10")
    return state_of(state.rules, state._grid, state._player, None, state.points, outcome)
