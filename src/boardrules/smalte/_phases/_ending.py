"""How a game of Smalte ends (SM-6, SM-8 to SM-10)."""

from typing import TypeVar

from boardrules._core import PLAYERS, Concede, Outcome, require_rules
from boardrules.smalte._grid import EMPTY
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import Reason, State, make_state, whose_turn

R = TypeVar("R", bound=Rules)

_WIN_BY_SQUARE = [Outcome(player, Reason.SQUARE, clause="SM-6") for player in PLAYERS]


def judge(rules: Rules, cells: bytes, points: tuple[int, int], has_square: bool) -> Outcome | None:
    """Return the outcome of a grid that has just been painted, if it has one."""
    # SM-6: a square wins at once, whatever the points, also with the last cell.
    if has_square:
        painter = whose_turn(cells).opponent
        return _WIN_BY_SQUARE[painter]
    if EMPTY in cells:
        return None
    clause = "SM-9" if points[0] == points[1] else "SM-8"
    winner, ruled = rules.full_grid_winner(points), rules._departure("full_grid_winner", points)
    return Outcome(winner, Reason.POINTS, clause=clause, house_rule=ruled)


def concede(state: State, action: Concede) -> State:
    """SM-10: either player may concede at any moment, and the other wins."""
    outcome = Outcome(action.player.opponent, Reason.CONCESSION, clause="SM-10")
    return make_state(state.rules, state._cells, None, state.points, outcome)


def with_limits(rules: R, *, start: State | None = None) -> R:
    """Return the same rules: from any ``start``, the grid fills and the game ends."""
    return require_rules(rules, Rules)
