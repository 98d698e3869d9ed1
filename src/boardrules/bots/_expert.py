"""The strongest built-in player."""

from random import Random
from typing import overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import ActionOfGame, GameState
from boardrules._registry import game_of
from boardrules.bots._learning.evaluation import best_action
from boardrules.bots._learning.trained_bot import shipped


@overload
def expert(state: smalte.State, rng: Random) -> smalte.Action: ...
@overload
def expert(state: smolbatl.State, rng: Random) -> smolbatl.Action: ...
@overload
def expert(state: GameState, rng: Random) -> ActionOfGame: ...
def expert(state: GameState, rng: Random) -> ActionOfGame:
    r"""Choose a decision as the strongest built-in bot.

    The expert learned the built-in options by playing against itself, and adds a short search. It
    searches the last few cells of Smalte to the end. Under a house rule the search follows that
    rule, but the values of states were learned without it. :func:`train` makes a bot that knows it.

    :param state: A state of either game, in which a player must decide.
    :param rng: The source of any random choice. Only its ``random()`` is called, so a seed gives
        the same choice in every version of Python.
    :returns: A legal decision, and never a concession.
    :raises BoardRulesError: If a roll is due, or the game is over.

    >>> from random import Random
    >>> from boardrules import bots, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . .", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> print(bots.expert(state, Random(1)))
    paint b2
    """
    return best_action(shipped(game_of(state).NAME)._network, state, rng, looks_ahead=True)
