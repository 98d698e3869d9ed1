"""The bot that thinks a little, in either game."""

from random import Random
from typing import overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import ActionOfGame, GameState
from boardrules._registry import game_of
from boardrules.bots._random import pick
from boardrules.bots._smalte import careful as in_smalte
from boardrules.bots._smolbatl import careful as in_smolbatl


@overload
def careful(state: smalte.State, rng: Random) -> smalte.Action: ...
@overload
def careful(state: smolbatl.State, rng: Random) -> smolbatl.Action: ...
@overload
def careful(state: GameState, rng: Random) -> ActionOfGame: ...
def careful(state: GameState, rng: Random) -> ActionOfGame:
    """Choose a good action under the state's rules, using only ``rng.random()`` to break ties.

    In Smalte it wins when it can, leaves the opponent the fewest colors that complete a square,
    and then minds the points. In Smol Batl it weighs the exact expected damage of this battle
    and the next few, and values tokens.

    :raises BoardRulesError: if no decision is due.
    """
    actions = game_of(state).legal_actions(state)
    if len(actions) < 2:
        return pick(actions, rng)
    if isinstance(state, smalte.State):
        return in_smalte.choose(state, actions, rng)
    assert isinstance(state, smolbatl.State)
    return in_smolbatl.choose(state, actions, rng)
