"""What lets one network serve under every option: its features, and the rules that it meets."""

from random import Random

import pytest

from boardrules import smalte, smolbatl
from boardrules.bots._evaluation import features_of
from boardrules.bots._trained import shipped, value_by
from boardrules.bots._training import drawn_rules
from tests.benchmarks.bots import drawn_start

each_game = pytest.mark.parametrize("game", [smalte, smolbatl], ids=lambda game: game.NAME)
NO_SQUARE_LEFT = ".12.21\n121212\n21.12.\n.21212\n212121\n12.212"


def draws(game):
    rng = Random(0)
    return [drawn_rules(game, rng) for _ in range(400)]


def with_die(name, faces):
    rules = smolbatl.Rules(special_dice=((smolbatl.SpecialDie(name, faces),), ()))
    return features_of(smolbatl.parse_position(f"leader: p1\np1 sword: {name}:s", rules)).features


def chance(state):
    return value_by(
        shipped("smalte" if isinstance(state, smalte.State) else "smol-batl"), state, searches=False
    )


@each_game
def test_training_varies_every_option_and_often_meets_the_defaults(game):
    drawn = draws(game)
    assert drawn.count(game.Rules()) > len(drawn) / 5
    for option in game.OPTIONS:
        seen = {getattr(rules, option.name) for rules in drawn}
        assert seen == set(option.values) if option.is_reading else len(seen) > 2


def test_the_benchmark_uses_no_grid_that_training_draws():
    def sizes(many):
        return {(rules.rows, rules.columns, rules.colors) for rules in many}

    assert not sizes(draws(smalte)) & sizes(drawn_start(smalte, seed).rules for seed in range(100))


@each_game
def test_each_reading_shows_in_the_features(game):
    def seen(**options):
        return features_of(game.new_game(game.Rules(**options))).features

    readings = [(o.name, value) for o in game.OPTIONS if o.is_reading for value in o.values[1:]]
    assert len({seen(), *(seen(**{name: value}) for name, value in readings)}) == len(readings) + 1


def test_a_die_is_known_by_its_faces_and_not_its_name():
    hero = with_die("hero", "s s s ss ss ss")
    assert hero == with_die("ace", "ss s ss s ss s") != with_die("hero", "x x x x x s")


@pytest.mark.parametrize(
    ("reading", "halves"), [("passive", 0), ("with_dice", 0), ("unblockable", 2)]
)
def test_the_damage_in_the_features_follows_the_reading(reading, halves):
    position = "leader: p1\np1 sword: +red\np2 arrow: +red"
    state = smolbatl.parse_position(position, smolbatl.Rules(attack_tokens=reading))
    assert sum(name.startswith("own deals") for name in features_of(state).features) == halves


def test_the_expert_knows_the_round_limit():
    position = "round: 49\nleader: p1\np2 life: 12"
    assert chance(smolbatl.parse_position(position)) > 0.7
    limited = smolbatl.parse_position(position, smolbatl.Rules(round_limit=50))
    assert chance(limited) == pytest.approx(0.5, abs=0.05)


def test_the_expert_knows_the_tiebreak():
    first, draw, second = (
        chance(smalte.parse_position(NO_SQUARE_LEFT + "\npoints: 0 0", smalte.Rules(tie=tie)))
        for tie in ("first_wins", "draw", "second_wins")
    )
    assert first - 0.15 > draw > second + 0.15
