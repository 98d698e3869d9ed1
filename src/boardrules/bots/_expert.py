"""The strongest built-in player."""

from random import Random
from typing import overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import ActionOfGame, GameState
from boardrules._registry import game_of
from boardrules.bots._careful import careful
from boardrules.bots._learning.evaluation import best_action, endgame_action
from boardrules.bots._learning.trained_bot import shipped


@overload
def expert(state: smalte.State, rng: Random) -> smalte.Action: ...
@overload
def expert(state: smolbatl.State, rng: Random) -> smolbatl.Action: ...
@overload
def expert(state: GameState, rng: Random) -> ActionOfGame: ...
def expert(state: GameState, rng: Random) -> ActionOfGame:
    """Choose by a short search on what it learned of the default rules, and end Smalte exactly.

    Under rules that it did not learn, it plays as ``careful`` does but for those endgames. It uses
    only ``rng.random()``.

    :raises BoardRulesError: if no decision is due.
    """
    learned = shipped(game_of(state).NAME)
    if learned.knows(state.rules):
        return best_action(learned._network, state, rng, looks_ahead=True)
    return unlearned(state, rng)


def unlearned(state: GameState, rng: Random) -> ActionOfGame:
    """Choose as the expert does under rules that it did not learn."""
    return endgame_action(state, rng) or careful(state, rng)
