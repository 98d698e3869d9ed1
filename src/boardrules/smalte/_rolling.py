"""The first half of a turn: the roll (SM-3)."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from boardrules._core._errors import BoardRulesError, IllegalActionError
from boardrules.smalte import _refusals as refusals
from boardrules.smalte._actions import Action, Roll
from boardrules.smalte._events import Rolled
from boardrules.smalte._state import State, make_state, whose_turn

if TYPE_CHECKING:
    from collections.abc import Iterator
    from fractions import Fraction
    from random import Random

    from boardrules._core._events import Log

_ROLLS = tuple(map(Roll, range(1, 10)))


def chance_outcomes(state: State) -> Iterator[tuple[Action, Fraction]]:
    """Yield each result of the roll that is due with its exact odds, or nothing if none is."""
    from fractions import Fraction  # Only searches need it, and it slows every import.

    if state.is_chance:
        for result in _ROLLS[: state.rules.colors]:
            yield result, Fraction(1, state.rules.colors)


def sample_chance(state: State, rng: Random) -> Action:
    """Draw the result of the roll that is due, using only ``rng.random()``.

    :raises BoardRulesError: if no roll is due.
    """
    if not state.is_chance:
        raise BoardRulesError("no roll is due; check state.is_chance first (SM-3)")
    return _ROLLS[floor(rng.random() * state.rules.colors)]


def roll(state: State, action: Roll, log: Log) -> State:
    color = action.color
    if state.rolled is not None:
        raise IllegalActionError(refusals.NO_ROLL_DUE(player=state.to_move, color=state.rolled))
    if not 1 <= color <= state.rules.colors:
        raise IllegalActionError(refusals.NO_SUCH_COLOR(colors=state.rules.colors, color=color))
    if log is not None:
        log.append(Rolled("SM-3", whose_turn(state._cells), color))
    return make_state(state.rules, state._cells, color, state.points, None)
