"""Sampling a roll, and its exact odds (SM-3)."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from boardrules._errors import BoardRulesError
from boardrules.smalte._model.actions import Action, Roll
from boardrules.smalte._state import State

if TYPE_CHECKING:
    from collections.abc import Iterator
    from fractions import Fraction
    from random import Random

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
