"""The bot that does not think."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar, overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import BoardRulesError
from boardrules._core.game import ActionOfGame, GameState
from boardrules._registry import game_of

T = TypeVar("T")


def pick(choices: Sequence[T], rng: Random) -> T:
    """Choose uniformly with ``rng.random()``, the one method whose results Python keeps stable."""
    if not choices:
        raise BoardRulesError("there is nothing to decide: a roll is due, or the game is over")
    return choices[int(rng.random() * len(choices))]


@overload
def random(state: smalte.State, rng: Random) -> smalte.Action: ...
@overload
def random(state: smolbatl.State, rng: Random) -> smolbatl.Action: ...
@overload
def random(state: GameState, rng: Random) -> ActionOfGame: ...
def random(state: GameState, rng: Random) -> ActionOfGame:
    """Choose any legal decision, each as likely as the next.

    :param state: A state of either game, in which a player must decide.
    :param rng: The source of any random choice. Only its ``random()`` is called, so a seed gives
        the same choice in every version of Python.
    :returns: A legal decision, and never a concession.
    :raises BoardRulesError: If a roll is due, or the game is over.

    >>> from random import Random
    >>> from boardrules import bots, smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.Roll(3))
    >>> bots.random(state, Random(1)) in smalte.legal_actions(state)
    True
    """
    return pick(game_of(state).legal_actions(state), rng)
