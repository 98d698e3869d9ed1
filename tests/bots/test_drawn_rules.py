"""What lets one network serve under every option: its features, and the rules that it meets."""

from collections import Counter
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from boardrules import analysis, game_of, smalte, smolbatl, testing
from boardrules.bots._evaluation import best_first, inputs_of, value
from boardrules.bots._features_smalte import surveyor
from boardrules.bots._features_smolbatl import MIRRORED
from boardrules.bots._network import FEATURES_OF
from boardrules.bots._trained import shipped
from boardrules.bots._training import _batch, drawn_rules
from docs.examples.gallery import FourInALine
from tests.benchmarks.bots import drawn_start
from tests.helpers import play
from tests.house_rules.examples import POISONED
from tests.spec.examples.scenes import HEROES

each_game = pytest.mark.parametrize("game", [smalte, smolbatl], ids=lambda game: game.NAME)
NO_SQUARE_LEFT = ".12.21\n121212\n21.12.\n.21212\n212121\n12.212"


def draws(game):
    rng = Random(0)
    return [drawn_rules(game, rng) for _ in range(400)]


def features_of(state):
    facts = inputs_of(state).facts
    return {name: share for fact in facts for name, share in FEATURES_OF[fact].items()}


def with_die(name, faces):
    rules = smolbatl.Rules(special_dice=((smolbatl.SpecialDie(name, faces),), ()))
    return features_of(smolbatl.parse_position(f"leader: p1\np1 sword: {name}:s", rules))


def chance(state):
    return value(shipped(game_of(state).NAME)._network, state)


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
    needed = HEROES if game is smolbatl else {}

    def seen(**options):
        return frozenset(features_of(game.new_game(game.Rules(**options, **needed))))

    readings = [(o.name, v) for o in game.OPTIONS if o.is_reading for v in o.values[1:]]
    assert len({seen(), *(seen(**{name: v}) for name, v in readings)}) == len(readings) + 1


def test_a_die_is_known_by_its_faces_and_not_its_name():
    hero = with_die("hero", "s s s ss ss ss")
    assert hero == with_die("ace", "ss s ss s ss s") != with_die("hero", "x x x x x s")


@pytest.mark.parametrize(
    ("reading", "halves"), [("passive", 0), ("with_dice", 0), ("unblockable", 2)]
)
def test_the_damage_in_the_features_follows_the_reading(reading, halves):
    position = "leader: p1\np1 sword: +red\np2 arrow: +red"
    state = smolbatl.parse_position(position, smolbatl.Rules(attack_tokens=reading))
    assert sum(name.startswith("own deals") for name in features_of(state)) == halves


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


def test_the_damage_in_the_features_follows_a_house_rule():
    state = smolbatl.parse_position("p1 training: poison:x", POISONED)
    assert sum(s for name, s in features_of(state).items() if name.startswith("own deals")) == 4


def test_heavy_dice_look_like_the_default_ones_with_less_life():
    heavy = smolbatl.Rules(life=40, red_faces="x x ss ss ss ssss", green_faces="x x aa aa aa aaaa")
    features = features_of(smolbatl.parse_position("p1 sword: red:ss\np2 life: 14", heavy))
    usual = features_of(smolbatl.parse_position("p1 sword: red:s\np2 life: 7"))
    assert {k: v for k, v in features.items() if "doubles" not in k and "heavy" not in k} == usual


def test_in_a_long_game_the_network_sees_no_life_and_the_lead_still_counts():
    rules = smolbatl.Rules(life=300)
    level, ahead = (smolbatl.parse_position(f"p2 life: {life}", rules) for life in (300, 280))
    assert features_of(level) == features_of(ahead)
    assert chance(level) + 0.1 < chance(ahead)


@pytest.mark.parametrize("reading", ["free", "same_fields"])
@pytest.mark.parametrize("life", [8, 300])
def test_the_lead_expects_the_mean_of_what_a_roll_leads_to(life, reading):
    position = "step: reroll\nleader: p1\np1 sword: red:x red:s\np2 arrow: red:ss"
    state = smolbatl.parse_position(position, smolbatl.Rules(life=life, follower_reroll=reading))
    rolling = smolbatl.apply(state, smolbatl.parse_action("reroll sword training"))
    rolls = smolbatl.chance_outcomes(rolling)
    leads = [(odds, inputs_of(smolbatl.apply(rolling, roll)).lead) for roll, odds in rolls]
    assert len({lead for _, lead in leads}) > 1
    # After the roll it is p2's step, and so p2's lead.
    assert inputs_of(rolling).lead == pytest.approx(-sum(odds * lead for odds, lead in leads))


def test_a_promotion_is_judged_at_the_same_step_as_done():
    position = "step: train\nleader: p1\npicked: sword training\np1 training: red:s red:s"
    state, network = smolbatl.parse_position(position), shipped(smolbatl.NAME)._network
    scores = {str(option.action): option.score for option in best_first(network, state)}
    promoted = smolbatl.apply(state, smolbatl.parse_action("promote red:s sword"))
    ended = smolbatl.apply(promoted, smolbatl.Done())
    assert scores["promote red:s sword"] == chance(ended) != chance(promoted)


@pytest.mark.parametrize(
    ("reading", "step", "decision", "forced"),
    [
        ("free", "assign", "assign arrow", []),
        ("same_field", "place", "place red arrow", ["assign arrow"]),
    ],
)
def test_a_decision_that_settles_the_assignment_is_judged_after_the_response(
    reading, step, decision, forced
):
    state = smolbatl.parse_position(f"step: {step}", smolbatl.Rules(assignment=reading))
    scores = {str(o.action): o.score for o in best_first(shipped(smolbatl.NAME)._network, state)}
    due = play(state, decision, *forced)
    responses = [chance(play(due, f"place {name} arrow")) for name in ("red", "green")]
    assert scores[decision] == min(responses) != chance(due)


def test_the_mirrored_features_are_those_of_the_mirrored_game():
    one = smolbatl.parse_position(
        "p1 sword: red:sa +red\np2 arrow: green:a +red\np2 training: red:ss",
        smolbatl.Rules(red_dice=2, red_faces="x s s ss sa sss"),
    )
    other = smolbatl.parse_position(
        "p1 arrow: green:sa +green\np2 sword: red:s +green\np2 training: green:aa",
        smolbatl.Rules(green_dice=2, green_faces="x a a aa sa aaa"),
    )
    mirrored = {MIRRORED[name]: share for name, share in features_of(one).items()}
    assert mirrored == pytest.approx(features_of(other)) != features_of(one)


def test_only_drawn_rules_teach_the_mirrored_game_too():
    def is_balanced(drawn):
        examples = _batch(shipped(smolbatl.NAME)._network, smolbatl.Rules(), drawn, "seed", 1)
        seen = Counter(
            (name, share, lead, score)
            for parts, lead, score in examples
            for part in parts
            for name, share in part.items()
        )
        return seen == {(MIRRORED[name], *rest): n for (name, *rest), n in seen.items()}

    assert (is_balanced(drawn=True), is_balanced(drawn=False)) == (True, False)


@pytest.mark.slow
def test_the_expert_beats_careful_in_a_long_game():
    rules, how = smolbatl.Rules(life=150), {"games": 60, "swap_seats": True}
    figures = analysis.simulate(rules, p1="expert", p2="careful", **how).figures
    assert figures["first_bot_score"].low > 0.5


@given(testing.states(testing.rules(smalte.Rules) | st.just(FourInALine(rows=4, columns=5))))
def test_a_survey_agrees_with_painting_every_cell(state):
    rules, colors = state.rules, range(1, state.rules.colors + 1)
    assume(state.is_chance and rules.rows * rules.columns <= 25)
    survey = surveyor(rules).survey(state._grid)
    for color in colors:
        rolled = smalte.apply(state, smalte.Roll(color))
        for paint in smalte.legal_actions(rolled):
            cell, after = (
                paint.cell.row * rules.columns + paint.cell.column,
                smalte.apply(rolled, paint),
            )
            wins = paint.cell in smalte.winning_cells(state, color)
            assert bool(survey.threats.get(cell, 0) >> color - 1 & 1) == wins
            risk = sum(bool(smalte.winning_cells(after, other)) for other in colors)
            assert survey.risks[color - 1][cell] == risk
