"""Telling a player where a game stands."""

from boardrules._core import ENGLISH, Voice, require_rules
from boardrules._language import message
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import State


def status(state: State, *, voice: Voice = ENGLISH) -> str:
    """Say who must do what, or how the game ended."""
    State._require(state)
    if state.outcome:
        return voice.say(state.outcome)
    if state.is_chance:
        return voice.say(message("{player} to roll", player=state.roller))
    return voice.say(
        message("{player} to paint with {color}", player=state.to_move, color=state.rolled)
    )


def score(state: State) -> tuple[int, int]:
    """Return the points that each player has received."""
    State._require(state)
    return state.points


def caveat(rules: Rules, *, voice: Voice = ENGLISH) -> str | None:
    """Return ``None``: no result of Smalte rests on an assumed component."""
    require_rules(rules, Rules)
    return None
