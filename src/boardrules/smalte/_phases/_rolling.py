"""The first half of a turn: the roll (SM-3)."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from boardrules._errors import BoardRulesError, IllegalActionError, Refusal, illegal, refusal
from boardrules.smalte._actions import Action, Roll
from boardrules.smalte._events import Rolled
from boardrules.smalte._refusals import RefusalCode as Code
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import State, make_state, whose_turn

if TYPE_CHECKING:
    from collections.abc import Iterator
    from fractions import Fraction
    from random import Random

    from boardrules._core import Log

_ROLLS = tuple(map(Roll, range(1, 10)))


def chance_outcomes(state: State) -> Iterator[tuple[Action, Fraction]]:
    """Yield each result of the roll that is due with its exact odds, or nothing if none is."""
    from fractions import Fraction  # Only searches need it, and it slows every import.

    State._require(state)
    if state.is_chance:  # SM-3: every color is equally likely.
        for result in _ROLLS[: state.rules.colors]:
            yield result, Fraction(1, state.rules.colors)


def sample_chance(state: State, rng: Random) -> Action:
    """Draw the result of the roll that is due, using only ``rng.random()``.

    :raises BoardRulesError: if no roll is due.
    """
    try:
        if not state.is_chance:
            raise BoardRulesError("no roll is due; check state.is_chance first (SM-3)")
        return _ROLLS[floor(rng.random() * state.rules.colors)]
    except AttributeError:
        State._require(state)
        raise


def no_such_color(rules: Rules, color: int) -> Refusal | None:
    """SM-1: the die has a side for each color. SM-2: colors are known by their pips."""
    if 1 <= color <= rules.colors:
        return None
    return refusal(Code.NO_SUCH_COLOR, colors=rules.colors, color=color)


def roll(state: State, action: Roll, log: Log) -> State:
    """SM-3: a turn opens with a roll, and the player must use its color."""
    if state.rolled is not None:
        raise illegal(Code.NO_ROLL_DUE, player=state.to_move, color=state.rolled)
    if impossible := no_such_color(state.rules, action.color):
        raise IllegalActionError(impossible)
    if log is not None:
        log.append(Rolled("SM-3", whose_turn(state._cells), action.color))
    return make_state(state.rules, state._cells, action.color, state.points, None)
