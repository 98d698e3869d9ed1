import pickle

import pytest

from boardrules import combine
from boardrules.adapters import openspiel, pettingzoo
from tests.house_rules.with_options import Capped, Misere, MostLife, Toll


@pytest.mark.parametrize("toll", [-3, 0, 2**40])
def test_openspiel_keeps_them_as_parameters(toll):
    rules = combine(Toll, Misere)(toll=toll, charged="each_cell", waived=True)
    game = openspiel.load_game(rules)
    assert str(game.get_parameters()["toll"]) == str(toll)
    assert pickle.loads(pickle.dumps(game)).new_initial_state().position.rules == rules


def test_in_pettingzoo_a_win_at_the_limit_is_no_truncation():
    env = pettingzoo.env("smol-batl", combine(Capped, MostLife)(cap=0, round_limit=1))
    env.reset(seed=1, options={"position": "p1_life: 3\np2_life: 2"})
    while not any(env.last()[2:4]):
        env.step(int(env.last()[0]["action_mask"].argmax()))
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert env.last()[2:4] == (True, False)
