"""The expert, and players that learn. Their strength is for the benchmark to measure."""

import json
import pickle
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from random import Random
from unittest.mock import ANY

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import (
    BoardRulesError,
    ValidationError,
    analysis,
    bots,
    game_of,
    smalte,
    smolbatl,
    testing,
)
from boardrules._registry import game_of_rules
from boardrules.bots._network import LARGEST_WEIGHT, SCALE, Network, flags
from boardrules.bots._trained import shipped
from tests.analysis.test_evaluate import brute_force, nearly_full
from tests.helpers import ROOT, play
from tests.house_rules.examples import ALL, HardPromotion
from tests.records.damage import damaged_data

SAMPLE = ROOT / "tests/release/samples/format-1-bot.json"


@pytest.mark.parametrize("size", [300, LARGEST_WEIGHT])
def test_the_packed_network_equals_plain_arithmetic(size):
    rng = Random(size)

    def rows(count, length):
        return tuple(tuple(rng.randint(-size, size) for _ in range(length)) for _ in range(count))

    names = ["bias", *map(str, range(40))]
    network = Network(dict(zip(names, rows(41, 7), strict=True)), rows(8, 5), rows(1, 6)[0])
    for _ in range(50):
        active = rng.sample(names[1:], rng.randrange(40))
        columns = zip(*(network.features[name] for name in ["bias", *active]), strict=True)
        units = [max(0, sum(column) / SCALE) for column in columns] + [1]
        columns = zip(*network.hidden, strict=True)
        units = [
            max(0, sum(map(float.__mul__, map(float, units), map(float, c))) / SCALE)
            for c in columns
        ] + [1]
        total = (
            sum(unit * weight for unit, weight in zip(units, network.output, strict=True)) / SCALE
        )
        assert network.weigh(
            [(flags, *active[:3]), (flags, *active[3:], "unknown")]
        ) == pytest.approx(total)


@given(
    testing.states(
        st.sampled_from([smalte.Rules(), smolbatl.Rules(), *ALL])
        | testing.rules(smalte.Rules)
        | testing.rules(smolbatl.Rules)
    )
)
def test_the_expert_is_legal_under_any_rules(state):
    if state.to_move is None:
        with pytest.raises(BoardRulesError, match="nothing to decide"):
            bots.expert(state, Random(0))
    else:
        assert bots.expert(state, Random(0)) in game_of(state).legal_actions(state)


@given(testing.rules(smalte.Rules) | testing.rules(smolbatl.Rules))
def test_the_expert_knows_every_built_in_option_of_its_own_game(rules):
    knows = [shipped(game.NAME).knows(rules) for game in (smalte, smolbatl)]
    assert knows == [isinstance(rules, smalte.Rules), isinstance(rules, smolbatl.Rules)]


@pytest.mark.parametrize("rules", ALL, ids=repr)
def test_the_expert_knows_no_house_rule(rules):
    assert not shipped(game_of_rules(rules).NAME).knows(rules)


def test_the_expert_ends_smalte_perfectly():
    for seed in range(10):
        state = play(nearly_full(smalte.Rules(rows=3, columns=3), 3, seed), "roll 1")
        assert brute_force(smalte.apply(state, bots.expert(state, Random(0)))) == brute_force(state)


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_the_expert_is_small_beats_random_and_needs_no_numpy(game):
    assert len((files(bots) / "trained" / f"{game.NAME}.json").read_bytes()) < 500_000
    code = (
        "import sys; sys.modules['numpy'] = None; from boardrules import analysis, get_game\n"
        f"rules = get_game('{game.NAME}').Rules()\n"
        "found = analysis.simulate(rules, p1='expert', p2='random', games=20)\n"
        "print(found.figures['p1_wins'].value)"
    )
    assert float(subprocess.check_output([sys.executable, "-c", code])) >= 0.8


@pytest.mark.slow
def test_it_learns_from_nothing():
    rules, done = smolbatl.Rules(life=4), []
    bot = bots.train(rules, games=400, fresh=True, progress=done.append)
    assert sum(done) == bot.games == 400
    assert analysis.simulate(rules, p1=bot, p2="random", games=100).figures["p1_wins"].low > 0.7


@pytest.mark.slow
@pytest.mark.parametrize("rules", [smalte.Rules(rows=3, colors=9), *ALL], ids=repr)
def test_a_bot_depends_on_its_seed_and_comes_back_from_a_file_or_a_pickle(rules, tmp_path):
    bot = bots.train(rules, games=5, seed=1)
    assert bot == bots.train(rules, games=5, seed=1) != bots.train(rules, games=5, seed=2)
    bot.save(path := tmp_path / "bot.json")
    assert bots.TrainedBot.load(path) == pickle.loads(pickle.dumps(bot)) == bot
    assert bot.knows(rules)
    by_file = analysis.simulate(rules, p1=str(path), p2="random", games=2)
    assert by_file.figures == analysis.simulate(rules, p1=bot, p2="random", games=2).figures


@pytest.mark.slow
def test_workers_change_nothing_that_a_bot_learns():
    rules = HardPromotion(life=2)
    with ProcessPoolExecutor(2) as pool:
        assert bots.train(rules, games=130, executor=pool) == bots.train(rules, games=130)


def test_a_bot_says_when_it_meets_other_rules():
    bot = bots.train(HardPromotion(), games=1)
    assert "other rules" in analysis.simulate(smolbatl.Rules(), p1=bot, games=1).notes[0]
    with pytest.raises(ValidationError, match="plays Smol Batl, not Smalte"):
        bot(smalte.new_game(), Random(0))


def test_a_file_of_format_1_still_opens_and_plays_alike():
    bot = bots.TrainedBot.load(SAMPLE)
    saved = json.loads(SAMPLE.read_text())
    saved["rules"]["other_moves"] = "none"  # A later reading takes its default.
    assert json.loads(bot.dumps()) | {"error": ANY} == saved
    state = smolbatl.parse_position("leader: p1", bot.rules)
    assert str(bot(state, Random(0))) == "place green training"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "$.format: this release reads format 3"),
        ({"games": -1}, "'games' must be >= 0"),
        ({"format": 2, "drawn_rules": 1}, "$.drawn_rules: expected"),
        ({"kind": "state"}, "$.kind: unknown kind"),
        ({"rules": {"life": 0}}, "$.rules.life: expected"),
        ({"output": [1, 2.5]}, "$.output[1]: expected a whole number"),
        ({"hidden": [[1], [10**6], [1]]}, "$.hidden: expected rows of 1 whole"),
        ({"features": {"a": [1, 1]}}, "$.features.bias: this key is missing"),
        ({"house_rules": "\x1b[2J"}, "the name of a class"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place(change, cause):
    with pytest.raises(ValidationError, match=re.escape(cause)):
        bots.TrainedBot.loads(json.dumps(json.loads(SAMPLE.read_text()) | change))


@settings(max_examples=3 * settings().max_examples)
@given(damaged_data(json.loads(SAMPLE.read_text())))
def test_a_damaged_file_is_refused_or_plays(data):
    try:
        bot = bots.TrainedBot.loads(json.dumps(data))
    except ValidationError:
        return
    state = smolbatl.parse_position("leader: p1")
    assert bot(state, Random(0)) in smolbatl.legal_actions(state)
