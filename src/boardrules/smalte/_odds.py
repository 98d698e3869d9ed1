"""Sampling a roll, and its exact odds (SM-3)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules._core.errors import BoardRulesError
from boardrules.smalte._actions import Action, Roll
from boardrules.smalte._state import State

if TYPE_CHECKING:
    from collections.abc import Iterator
    from fractions import Fraction
    from random import Random

_ROLLS = tuple(map(Roll, range(1, 10)))


def chance_outcomes(state: State) -> Iterator[tuple[Action, Fraction]]:
    """Yield every distinct result of the roll that is due, with its exact probability.

    Use this in a search. To get one result at random, use :func:`sample_chance`.

    :returns: A lazy iterator of pairs: an action and its probability. The probabilities add up
        to 1. The iterator is empty if no roll is due.

    >>> from boardrules import smalte
    >>> state = smalte.new_game(smalte.Rules(colors=2))
    >>> for action, probability in smalte.chance_outcomes(state):
    ...     print(action, probability)
    roll 1 1/2
    roll 2 1/2
    """
    from fractions import Fraction  # Only searches need it, and it slows every import.

    State._require(state)
    if state.is_chance:  # SM-3: every color is equally likely.
        for result in _ROLLS[: state.rules.colors]:
            yield result, Fraction(1, state.rules.colors)


def sample_chance(state: State, rng: Random) -> Action:
    """Roll the die, when ``state.is_chance`` is true.

    The engine has no random generator of its own. If the players roll real dice, build the
    :class:`Roll` yourself instead.

    :param state: A state in which a roll is due.
    :param rng: The source of randomness. Only its ``random()`` is called, so a seed gives the
        same rolls on every version of Python.
    :returns: The result, as an action that you still have to pass to :func:`apply`.
    :raises BoardRulesError: If no roll is due.

    >>> from random import Random
    >>> from boardrules import smalte
    >>> print(smalte.sample_chance(smalte.new_game(), Random(1)))
    roll 1
    """
    State._require(state)
    if not state.is_chance:
        raise BoardRulesError("no roll is due; check state.is_chance first (SM-3)")
    return _ROLLS[int(rng.random() * state.rules.colors)]
