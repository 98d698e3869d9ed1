"""Telling a player where a game stands."""

from boardrules._core._options import require_rules
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import State


def status(state: State) -> str:
    """Say who must do what, or how the game ended."""
    State._require(state)
    if state.outcome:
        return str(state.outcome)
    if state.is_chance:
        return f"{state.roller} to roll"
    return f"{state.to_move} to paint with {state.rolled}"


def score(state: State) -> tuple[int, int]:
    """Return the points that each player has received."""
    State._require(state)
    return state.points


def caveat(rules: Rules) -> str | None:
    """Return ``None``: no result of Smalte rests on an assumed component."""
    require_rules(rules, Rules)
    return None
