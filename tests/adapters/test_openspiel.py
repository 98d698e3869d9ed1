import pickle
import subprocess
import sys

import pyspiel
import pytest

from boardrules import IllegalActionError, ValidationError, smolbatl
from boardrules._registry import game_of_rules
from boardrules.adapters.openspiel import load_game
from tests.adapters.cases import RULES
from tests.helpers import EXAMPLES
from tests.smolbatl.scenes import HERO


@pytest.mark.parametrize("case", RULES)
def test_openspiels_own_suite_passes_with_serialization(case):
    game = load_game(RULES[case])
    pyspiel.random_sim_test(
        game, num_sims=2 if case == "smol batl" else 8, serialize=True, verbose=False
    )
    for again in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        limited = game_of_rules(RULES[case]).with_limits(RULES[case])
        assert again.new_initial_state().position.rules == limited


def test_options_are_parameters():
    game = pyspiel.load_game("boardrules_smol_batl(life=3,attack_tokens=unblockable)")
    assert game.new_initial_state().position.rules == smolbatl.Rules(
        life=3, attack_tokens="unblockable", round_limit=200
    )
    with pytest.raises(ValidationError, match="unknown value 'never'"):
        pyspiel.load_game("boardrules_smalte(tie=never)")


def test_rolls_are_explicit_chance_nodes_with_the_engines_odds():
    state = pyspiel.load_game("boardrules_smol_batl").new_initial_state()
    for text in (
        "start p2",
        "place red sword",
        "assign arrow",
        "place red arrow",
        "reroll sword arrow",
    ):
        state.apply_action(state.string_to_action(text))
    assert {state.action_to_string(n): odds for n, odds in state.chance_outcomes()} == {
        "roll sword red:s": 1 / 2,
        "roll sword red:ss": 1 / 6,
        "roll sword red:x": 1 / 3,
    }
    assert state.clone().position is state.position
    with pytest.raises(ValidationError, match="results 0 to 2"):
        state.apply_action(3)
    with pytest.raises(IllegalActionError):
        state.child(0).apply_action(0)


def test_the_declared_chance_outcomes_follow_from_the_rules():
    assert load_game(smolbatl.Rules()).max_chance_outcomes() == 1296
    other = smolbatl.SpecialDie("other", "x s a ss aa sa")
    assert (
        load_game(smolbatl.Rules(special_dice=((HERO, other), ()))).max_chance_outcomes()
        == 1296 * 5 * 6
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"red_dice": 8, "slots": 8, "red_faces": "x s a ss aa sa"}, "one roll can have"),
        ({"round_limit": 10**9}, "too long"),
        ({"round_limit": 10**20}, "too long"),
    ],
)
def test_rules_too_large_for_openspiel_are_refused(options, cause):
    with pytest.raises(ValidationError, match=cause):
        load_game(smolbatl.Rules(**options))


def test_the_mcts_example_finishes_both_games():
    run = subprocess.run(
        [sys.executable, EXAMPLES / "mcts.py", "10"], capture_output=True, text=True
    )
    assert (run.returncode, [" by " in line for line in run.stdout.splitlines()]) == (
        0,
        [True, True],
    ), run.stderr
