"""The bot that thinks a little, in either game."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core._game import GameState
from boardrules._registry import game_of
from boardrules.bots import _smalte, _smolbatl
from boardrules.bots._random import pick

# Any: each function takes the states of the game that is its key, and returns that game's actions.
_CHOOSERS: dict[str, Callable[[Any, Sequence[Any], Random], Any]] = {
    smalte.NAME: _smalte.choose,
    smolbatl.NAME: _smolbatl.choose,
}


@overload
def careful(state: smalte.State, rng: Random) -> smalte.Action: ...
@overload
def careful(state: smolbatl.State, rng: Random) -> smolbatl.Action: ...
@overload
def careful(state: GameState, rng: Random) -> Any: ...
def careful(state: GameState, rng: Random) -> Any:  # Any: an action of the state's game.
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
