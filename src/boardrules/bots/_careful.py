"""The bot that thinks a little, in either game."""

from collections.abc import Callable, Sequence
from random import Random
from typing import overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import ActionOfGame, GameState, StateOfGame
from boardrules._registry import game_of
from boardrules.bots._random import pick
from boardrules.bots._smalte import careful as in_smalte
from boardrules.bots._smolbatl import careful as in_smolbatl

_CHOOSERS: dict[str, Callable[[StateOfGame, Sequence[ActionOfGame], Random], ActionOfGame]] = {
    smalte.NAME: in_smalte.choose,
    smolbatl.NAME: in_smolbatl.choose,
}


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
    game = game_of(state)
    actions = game.legal_actions(state)
    if len(actions) < 2:
        return pick(actions, rng)
    return _CHOOSERS[game.NAME](state, actions, rng)
