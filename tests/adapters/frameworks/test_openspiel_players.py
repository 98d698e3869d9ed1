"""Each method of an OpenSpiel state that takes a player, beside OpenSpiel's own game ``pig``."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import pyspiel
import pytest

from boardrules import ValidationError
from boardrules.adapters.openspiel import load_game
from tests.adapters.frameworks.cases import RULES

PLAYERS = (0, 1, 2, 99, -99, *map(int, pyspiel.PlayerId.__members__.values()))
# The arguments that follow the player.
METHODS = {
    "action_to_string": (0,),
    "action_to_struct": (0,),
    "actions_to_struct": ([0],),
    "observation_string": (),
    "observation_tensor": (),
    "player_return": (),
    "player_reward": (),
    "resample_from_infostate": (lambda: 0.5,),
    "string_to_action": ("no action",),
    "to_observation_struct": (),
}
NOT_IN_PIG = ("information_state_string", "information_state_tensor")


def states_of(game):
    """For chance, each player and the end, the state of a random game with the most actions."""
    rng, states = Random(1), [game.new_initial_state()]
    while not (state := states[-1]).is_terminal():
        states.append(state.child(rng.choice(state.legal_actions())))
    states.sort(key=lambda state: len(state.legal_actions()))
    return {int(state.current_player()): state for state in states}


def answers(state, method, *arguments):
    try:
        getattr(state, method)(*arguments)
    except (pyspiel.SpielError, ValidationError):
        return False
    return True


def ask_for_actions(game):
    for mover, state in states_of(game).items():
        assert state.legal_actions_mask() == state.legal_actions_mask(mover)
        for player in PLAYERS:
            legal = state.legal_actions() if player == mover else []
            is_chance = player == pyspiel.PlayerId.CHANCE
            size = game.max_chance_outcomes() if is_chance else game.num_distinct_actions()
            assert state.legal_actions(player) == legal, (mover, player)
            mask = [int(number in legal) for number in range(size)]
            assert state.legal_actions_mask(player) == mask, (mover, player)


def ask_everything(case):
    games = pyspiel.load_game("pig"), load_game(RULES[case])
    for game in games:
        ask_for_actions(game)
    pigs, ours = map(states_of, games)
    for mover, state in ours.items():
        for player in PLAYERS:
            for method, more in METHODS.items():
                call = method, player, *more
                assert answers(state, *call) == answers(pigs[mover], *call), (mover, call)
            for method in NOT_IN_PIG:
                assert answers(state, method, player) == (player in (0, 1)), (mover, method, player)
    return {*ours}


@pytest.mark.parametrize("case", RULES)
def test_any_player_is_answered_as_in_pig(case):
    with ProcessPoolExecutor(1, get_context("spawn")) as child:  # A fault here can be a crash.
        movers = child.submit(ask_everything, case).result()
    assert movers == {0, 1, int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)}
