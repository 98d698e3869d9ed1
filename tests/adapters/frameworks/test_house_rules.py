import copy
import pickle

import pyspiel
import pytest
from pettingzoo.test import api_test

from boardrules import smolbatl
from boardrules.adapters import openspiel, pettingzoo
from tests.house_rules.examples import Diagonals


class AnyDieTrains(smolbatl.Rules):
    def may_promote(self, die):
        return True

    def may_trade(self, die):
        return True


@pytest.mark.parametrize("rules", [Diagonals(), AnyDieTrains(round_limit=30)], ids=repr)
def test_openspiel_plays_them_and_no_game_string_loses_them(rules):
    game = openspiel.load_game(rules)
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
    assert pickle.loads(pickle.dumps(game)).new_initial_state().clone().position.rules == rules
    with pytest.raises(pyspiel.SpielError, match="house_rules"):
        pyspiel.load_game(str(game))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_plays_them():
    env = pettingzoo.env("smol-batl", AnyDieTrains())
    api_test(env, num_cycles=200)
    assert type(env.unwrapped.position.rules) is AnyDieTrains


def test_an_openspiel_state_is_copied_under_a_house_rule():
    state = openspiel.load_game(Diagonals(rows=2, columns=2)).new_initial_state("1.\n..").child(2)
    for other in copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state)):
        assert (other.position, other.history()) == (state.position, [2])
        other.apply_action(1)
    assert state.history() == [2]
