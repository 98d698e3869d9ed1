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
    r"""Choose a good decision by rules of thumb, under any options and house rules.

    In Smalte it wins when it can, and avoids a square that loses. Otherwise it leaves the opponent
    the fewest colors that win, and then minds the points. In Smol Batl it weighs the expected
    damage of this battle and the next few, and values tokens. :func:`expert` is stronger.

    :param state: A state of either game, in which a player must decide.
    :param rng: The source of any random choice. Only its ``random()`` is called, so a seed gives
        the same choice in every version of Python.
    :returns: A legal decision, and never a concession.
    :raises BoardRulesError: If a roll is due, or the game is over.

    >>> from random import Random
    >>> from boardrules import bots, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . .", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> print(bots.careful(state, Random(1)))
    paint b2
    """
    actions = game_of(state).legal_actions(state)
    if len(actions) < 2:
        return pick(actions, rng)
    if isinstance(state, smalte.State):
        return in_smalte.choose(state, actions, rng)
    assert isinstance(state, smolbatl.State)
    return in_smolbatl.choose(state, actions, rng)
