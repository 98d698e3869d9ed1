import pickle
from functools import partial

import pytest
from pettingzoo.test import api_test, render_test, seed_test

from boardrules import IllegalActionError, ValidationError, smalte, smolbatl
from boardrules._registry import game_of_rules
from boardrules.adapters.pettingzoo import env
from tests.adapters.cases import RULES


# PettingZoo advises against dictionary observations, which its own masked games use too.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("case", RULES)
def test_pettingzoos_own_suites_pass(case, capsys):
    make = partial(env, game_of_rules(RULES[case]).NAME, RULES[case])
    api_test(make(), num_cycles=1000)
    seed_test(make, num_cycles=500)
    render_test(make)
    assert "Passed API test" in capsys.readouterr().out


def endings(game, seed=1):
    game.reset(seed=seed)
    found = {}
    for agent in game.agent_iter():
        observation, reward, terminated, truncated, _ = game.last()
        if terminated or truncated:
            found[agent] = (reward, terminated, truncated)
        game.step(None if agent in found else observation["action_mask"].argmax())
    return found


def test_a_game_cut_short_is_a_truncation():
    assert (
        list(endings(env("smol-batl", smolbatl.Rules(round_limit=1))).values())
        == [(0, False, True)] * 2
    )


def test_the_winner_gets_one_and_the_loser_minus_one():
    game = env("smalte")
    found, winner = endings(game), game.unwrapped.position.outcome.winner
    assert found == {
        f"player_{winner:d}": (1, True, False),
        f"player_{winner.opponent:d}": (-1, True, False),
    }


def test_the_seed_decides_the_dice():
    games = [env("smalte"), env("smalte"), pickle.loads(pickle.dumps(env("smalte").unwrapped))]
    for game, seed in zip(games, (1, 2, 1), strict=True):
        endings(game, seed)
    assert games[0].unwrapped.position == games[2].position != games[1].unwrapped.position


def test_an_illegal_action_is_refused_and_changes_nothing():
    game = env("smalte", render_mode="ansi")
    game.reset(seed=1)
    game.step(0)
    before = game.render()
    with pytest.raises(IllegalActionError, match="a1 is already painted"):
        game.step(0)
    assert game.render() == before


def test_wrong_arguments_are_refused():
    with pytest.raises(ValidationError, match="this game's Rules"):
        env("smol-batl", smalte.Rules())
    with pytest.raises(ValidationError, match="unknown render mode"):
        env("smalte", render_mode="rgb_array")
