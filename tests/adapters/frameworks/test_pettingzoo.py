import pickle
from functools import partial
from zlib import crc32

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state_space as state_space_test

from boardrules import IllegalActionError, ValidationError, smalte, smolbatl
from boardrules._registry import game_of_rules
from boardrules.adapters.pettingzoo import env
from tests.adapters.frameworks.cases import RULES, positions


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
    state_space_test(make())
    assert "Passed API test" in capsys.readouterr().out


def endings(game, seed=1, position=None):
    game.reset(seed=seed, options={"position": position})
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


def digest(name, seed, as_action=int):
    game, seen = env(name), b""
    game.reset(seed=seed)
    for _ in game.agent_iter():
        observation, _, terminated, truncated, _ = game.last()
        seen += observation["observation"].astype("<f4").tobytes()
        over = terminated or truncated
        game.step(None if over else as_action(observation["action_mask"].argmax()))
    return crc32(seen)


@pytest.mark.parametrize(
    ("name", "seed", "frozen"),
    [
        ("smalte", 0, 4135331919),
        ("smalte", 1, 1044798020),
        ("smalte", 2**70, 3644420708),
        ("smol-batl", 0, 2526317333),
        ("smol-batl", 1, 355736673),
        ("smol-batl", 2**70, 48439783),
    ],
)
def test_seeds_from_zero_up_keep_their_games(name, seed, frozen):
    assert digest(name, seed) == frozen


@pytest.mark.parametrize("name", ["smalte", "smol-batl"])
def test_a_negative_seed_has_its_own_game(name):
    assert len({digest(name, seed) for seed in (-2, -1, 0, 1, 2, -1)}) == 5


@pytest.mark.parametrize("seed", [1, -1])
@pytest.mark.parametrize("kind", [np.int8, np.int64, np.array])
def test_numpy_integers_are_seeds_and_actions(kind, seed):
    assert digest("smalte", kind(seed), kind) == digest("smalte", seed)


@pytest.mark.parametrize("case", RULES)
def test_every_running_position_is_a_start_and_has_a_state(case):
    module = game_of_rules(RULES[case])
    game = env(module.NAME, RULES[case])
    for position in list(positions(RULES[case]))[:-1]:
        text, starts = module.format_position(position), []
        for given in (position, text):
            game.reset(seed=1, options={"position": given, "other": 1})
            starts.append(game.unwrapped.position)
        assert starts[0] == starts[1]
        assert position.is_chance or module.format_position(starts[0]) == text
        assert game.state_space.contains(game.state())
        assert np.array_equal(game.state(), game.observe("player_0")["observation"])


@pytest.mark.parametrize("number", [1, 200, 201, 5000])
def test_the_default_limit_counts_from_the_start_of_one_game(number):
    game = env("smol-batl")
    assert len(endings(game, position=f"round: {number}")) == 2
    assert game.unwrapped.position.rules.round_limit == number + 199
    assert game.state_space.contains(game.state())
    game.reset()
    assert (game.unwrapped.position.round, game.unwrapped.position.rules.round_limit) == (1, 200)


def test_the_roll_that_is_due_may_end_the_game():
    last_roll = "step: roll\nturn: p2\npicked: sword arrow\np2 sword: red:x"
    game = env("smol-batl", smolbatl.Rules(round_limit=1))
    assert list(endings(game, position=last_roll).values()) == [(0, False, True)] * 2


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("p1 lief: 3", "line 1: unknown key"),
        ("round: 301", "stops after round 300"),
        ("conceded: p1", "a game that is over"),
        ("round: 300\nstep: battle", "a game that is over"),
        (list(positions(smolbatl.Rules(round_limit=1)))[-1], "a game that is over"),
        (smolbatl.new_game(smolbatl.Rules(life=30)), "life starts at 20"),
        (smalte.new_game(), "a state of Smol Batl"),
        (5, "expected a position text"),
    ],
)
def test_a_wrong_start_is_refused_and_changes_nothing(position, cause):
    game = env("smol-batl", smolbatl.Rules(round_limit=300))
    for _ in ("before the first reset", "after it"):
        before = pickle.dumps(vars(game))
        with pytest.raises(ValidationError, match=cause):
            game.reset(seed=2, options={"position": position})
        assert pickle.dumps(vars(game)) == before
        game.reset(seed=1)


def test_the_environment_prints_as_its_name():
    assert str(env("smalte")) == "boardrules_smalte_v0"


def test_copies_of_an_unseeded_environment_roll_their_own_dice():
    def first_rolls(game):
        return tuple(game.reset() or game.unwrapped.position.rolled for _ in range(30))

    (unseeded := env("smalte")).reset()
    saved = pickle.dumps(unseeded)
    assert len({first_rolls(pickle.loads(saved)) for _ in range(4)}) == 4
