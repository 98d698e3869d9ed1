"""How a game of Smalte ends (SM-6, SM-8 to SM-10)."""

from boardrules._core._concede import Concede
from boardrules._core._outcome import Outcome
from boardrules._core._player import Player
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import EMPTY, Reason, State, make_state, whose_turn

# SM-6: the square belongs to the player before the one whose turn it would be.
_SQUARE_BEFORE = [Outcome(player.opponent, Reason.SQUARE) for player in Player]
_TIE_WINNER = {"draw": None, "first_wins": Player.P1, "second_wins": Player.P2}


def judge(rules: Rules, cells: bytes, points: tuple[int, int], has_square: bool) -> Outcome | None:
    """Return the outcome of a grid that has just been painted, if it has one."""
    if has_square:
        return _SQUARE_BEFORE[whose_turn(cells)]
    if EMPTY in cells:
        return None
    if points[0] == points[1]:
        return Outcome(_TIE_WINNER[rules.tie], Reason.POINTS)
    # SM-8: what one player gave, the other received.
    gave_fewer = Player.P1 if points[0] > points[1] else Player.P2
    winner = gave_fewer if rules.full_board == "fewer_given" else gave_fewer.opponent
    return Outcome(winner, Reason.POINTS)


def concede(state: State, action: Concede) -> State:
    outcome = Outcome(action.player.opponent, Reason.CONCESSION)
    return make_state(state.rules, state._cells, None, state.points, outcome)


def ending_clause(state: State) -> str:
    """Return the id of the clause that ended a finished game."""
    assert state.outcome is not None
    if state.outcome.reason == Reason.POINTS:
        return "SM-9" if state.points[0] == state.points[1] else "SM-8"
    return "SM-6" if state.outcome.reason == Reason.SQUARE else "SM-10"
