import copy
import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python.observation import make_observation

from boardrules import BoardRulesError, IllegalActionError, ValidationError, smalte, smolbatl
from boardrules._registry import game_of_rules
from boardrules.adapters.openspiel import load_game
from tests.adapters.frameworks.cases import RULES, positions
from tests.helpers import EXAMPLES
from tests.spec.examples.scenes import HERO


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


@pytest.mark.skipif(pyspiel.__version__ != "2.0.2", reason="the manual's warning names 2.0.2")
@pytest.mark.parametrize("name", ["boardrules_smalte", "python_tic_tac_toe"])
def test_the_cpp_mcts_bot_crashes_on_openspiels_own_python_game_too(name, tmp_path):
    program = f"""
import pyspiel, boardrules.adapters.openspiel, open_spiel.python.games.tic_tac_toe
game = pyspiel.load_game({name!r})
state = game.new_initial_state().child(0)
bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 10, 10, False, 1, False)
bot.step(state)
"""
    # Any core dump lands in the temporary folder.
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=tmp_path)
    assert run.returncode not in (0, 1), run.stderr


def test_undo_is_refused_and_changes_nothing():
    state = load_game(smalte.Rules()).new_initial_state().child(2)
    before = state.serialize()
    with pytest.raises(BoardRulesError, match=r"cannot be undone.*child\(action\)"):
        state.undo_action(pyspiel.PlayerId.CHANCE, 2)
    assert (state.serialize(), state.history(), state.move_number()) == (before, [2], 1)


def test_openspiel_refuses_no_round_limit_before_the_adapter_is_asked():
    with pytest.raises(pyspiel.SpielError, match="Wrong type for parameter round_limit"):
        pyspiel.load_game("boardrules_smol_batl(round_limit=none)")
    assert load_game(smolbatl.Rules(round_limit=None)).get_parameters()["round_limit"] == 200


@pytest.mark.parametrize("case", RULES)
def test_every_position_is_a_start(case):
    game = load_game(RULES[case])
    for position in positions(RULES[case]):
        state = game.new_initial_state(position)
        again = game.new_initial_state(str(state))
        assert again.position == state.position == position
        assert (again.history(), again.move_number()) == ([], 0)
        assert again.is_terminal() != bool(again.legal_actions())


COPIES = {
    "clone": lambda state: state.clone(),
    "deepcopy": copy.deepcopy,
    "pickle": lambda state: pickle.loads(pickle.dumps(state)),
    "serialize": lambda state: state.get_game().deserialize_state(state.serialize()),
    "serialize with the game": lambda state: pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(state.get_game(), state)
    )[1],
}


@pytest.mark.parametrize("how", COPIES)
@pytest.mark.parametrize("case", RULES)
def test_a_copy_keeps_its_start(case, how):
    position = list(positions(RULES[case]))[3]
    state = load_game(RULES[case]).new_initial_state(position)
    state.apply_action(number := state.legal_actions()[0])
    again = COPIES[how](state)
    assert (again.position, again.history(), again.move_number()) == (state.position, [number], 1)
    assert again.information_state_string(0) == state.information_state_string(0)
    assert again.starting_state().position == position
    assert again.starting_state_str() == str(state.starting_state())
    again.apply_action(np.int64(again.legal_actions()[0]))
    assert again.position != state.position


def test_a_start_is_judged_under_the_games_rules():
    late = smolbatl.parse_position("round: 250")
    state = load_game(smolbatl.Rules(round_limit=300)).new_initial_state(late)
    assert (state.position.round, state.position.rules.round_limit) == (250, 300)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("round: 201", "stops after round 200"),
        ("p1 lief: 3", "line 1: unknown key"),
        (smalte.new_game(), "a state of Smol Batl"),
        ({"round": 2}, "expected a position text"),
    ],
)
def test_a_wrong_start_is_refused(position, cause):
    with pytest.raises(ValidationError, match=cause):
        load_game(smolbatl.Rules()).new_initial_state(position)


def test_the_information_state_tells_starts_apart():
    game = load_game(smolbatl.Rules())
    states = [game.new_initial_state(text) for text in (None, "", "p1 life: 3")]
    assert len({state.information_state_string(0) for state in states}) == 3
    assert (states[0].starting_state(), states[0].starting_state_str()) == (None, "")


@pytest.mark.parametrize("private", pyspiel.PrivateInfoType.__members__.values())
@pytest.mark.parametrize("recall", [False, True])
@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("rules", [smalte.Rules(), smolbatl.Rules()])
def test_each_observer_sees_what_its_type_allows(rules, public, recall, private):
    game = load_game(rules)
    state = game.new_initial_state().child(1)
    kind = pyspiel.IIGObservationType(
        public_info=public, perfect_recall=recall, private_info=private
    )
    if not public:
        text, tensor = "", []
    elif recall:
        text, tensor = "1", None
    else:
        text, tensor = str(state), state.observation_tensor(1)
    seen = make_observation(game, kind)
    seen.set_from(state, 1)
    assert seen.string_from(state, 1) == text
    assert (None if seen.tensor is None else seen.tensor.tolist()) == tensor
    assert bool(seen.dict) == bool(tensor)
    through_cpp = pyspiel._Observation(game, game.make_observer(kind, {}))
    through_cpp.set_from(state, 1)
    assert through_cpp.string_from(state, 1) == text


def test_observers_take_no_parameters():
    game = load_game(smalte.Rules())
    assert game.make_observer({})
    with pytest.raises(ValidationError, match="no parameters"):
        game.make_observer({"side": 1})
    with pytest.raises(ValidationError, match="no parameters"):
        make_observation(game, params={"side": 1})


def test_no_player_has_a_legal_action_while_a_roll_is_due():
    state = load_game(smalte.Rules()).new_initial_state()
    assert (state.legal_actions(0), state.legal_actions()) == ([], [0, 1, 2, 3, 4, 5])
    assert [len(state.child(0).legal_actions(player)) for player in (0, 1)] == [36, 0]
