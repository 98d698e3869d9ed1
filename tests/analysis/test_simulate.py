from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from boardrules import ValidationError, analysis, smalte, smolbatl
from tests.house_rules.examples import HardPromotion
from tests.spec.examples.scenes import table

GOD = smolbatl.SpecialDie("god", "ssssss ssssss ssssss aaaaaa aaaaaa aaaaaa")


def values(*arguments, **keywords):
    result = analysis.simulate(*arguments, **{"p1": "careful", "p2": "careful"} | keywords)
    return {name: figure.value for name, figure in result.figures.items()}


def test_each_bot_takes_its_seat_and_the_shares_add_up():
    found = values(smalte.Rules(), p1="random", games=40)
    assert found["p2_wins"] > 0.8
    assert found["p1_wins"] + found["p2_wins"] + found["draws"] == pytest.approx(1)
    assert found["action_paint"] == found["action_roll"] == found["length"]
    assert found["clause_SM-6"] == found["ended_by_square"]


def test_every_clause_can_come_up():
    def quits(state, rng):
        return smalte.Concede(state.to_move)

    dwindling = {
        "red_dice": 1,
        "green_dice": 0,
        "traded_die": "removed",
        "attack_tokens": "with_dice",
    }
    runs = [
        values(rules, p1=bot, p2="random", games=60)
        for bot in ("random", quits)
        for rules in (
            smalte.Rules(rows=2, columns=2, colors=2),
            smolbatl.Rules(life=5, red_dice=2, green_dice=0),
            smolbatl.Rules(**dwindling, round_limit=40),
        )
    ]
    seen = {name for run in runs for name, value in run.items() if value}
    assert seen >= {f"clause_{clause.id}" for clause in smalte.CLAUSES + smolbatl.CLAUSES}


def test_it_goes_on_from_a_state_with_200_more_rounds():
    result = analysis.simulate(table("round: 300", "p2 life: 1", "p1 sword: red:ss"), games=20)
    assert (result.options, result.figures["p1_wins"].value) == (("round_limit=499",), 1)
    assert "p2 life: 1" in result.position
    for wrong in (table("conceded: p1"), "smalte"):
        with pytest.raises(ValidationError):
            analysis.simulate(wrong)


@pytest.mark.slow
def test_it_plays_the_games_that_compare_does_on_any_executor():
    rules, done, how = HardPromotion(life=5), [], {"games": 30, "seed": 3}
    alone = analysis.simulate(rules, **how)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert alone == analysis.simulate(rules, **how, executor=pool, progress=done.append)
    assert sum(done) == 30
    for figure in analysis.compare(smolbatl.Rules(life=5), rules, **how).figures[1:-1]:
        assert figure.changed == alone.figures[figure.name]


def test_compare_shows_a_seats_advantage():
    changed = smolbatl.Rules(special_dice=((GOD,), ()))
    result = analysis.compare(smolbatl.Rules(), changed, bot="careful", games=80)
    names = [figure.name for figure in result.figures]
    assert result.figures[names.index("p1_wins")].verdict == "differs"


@pytest.mark.parametrize(
    ("changed", "verdict"),
    [
        ({"special_training": "promote"}, "never came into play"),
        ({"double_knockout": "leader_wins"}, "rarely came into play"),
        ({"traded_die": "removed"}, "within noise"),
    ],
)
def test_no_difference_found_says_why(changed, verdict):
    sides = smolbatl.Rules(life=6), smolbatl.Rules(life=6, **changed)
    assert analysis.compare(*sides, games=60, bot="random", seed=2).figures[1].verdict == verdict


def test_a_panel_says_where_its_bots_disagree():
    sides = (
        smalte.Rules(rows=4, columns=4),
        smalte.Rules(rows=4, columns=4, full_board="fewer_received"),
    )
    result = analysis.panel(*sides, ["random", "careful"], games=100)
    assert [one.bot for one in result.comparisons] == ["random", "careful"]
    assert "length" in result.disagreements
    assert analysis.panel(*sides, ["careful"] * 2, games=40).disagreements == ()
    for wrong in ("careful", [], ["careful", "carefull"]):
        with pytest.raises(ValidationError):
            analysis.panel(*sides, wrong)


def test_a_change_that_never_came_into_play_shows_no_effects():
    result = analysis.compare(
        smolbatl.Rules(), smolbatl.Rules(double_knockout="leader_wins"), games=2
    )
    assert result.figures[0].base.value == 0
    assert all(f.base == f.changed and f.difference is None for f in result.figures[1:])


def test_a_reading_for_special_dice_leaves_the_expert_alone_without_them():
    sides = smolbatl.Rules(), smolbatl.Rules(special_training="promote")
    base, changed = (analysis.simulate(rules, games=6).figures for rules in sides)
    assert base == changed


def test_the_figures_show_which_dice_and_fields_were_used():
    def reds_in_sword(state, rng):
        actions = smolbatl.legal_actions(state)
        return max(actions, key=lambda action: ("red" in str(action), "sword" in str(action)))

    rules = smolbatl.Rules(special_dice=((), (GOD,)), round_limit=3)
    result = analysis.simulate(rules, p1=reds_in_sword, p2=reds_in_sword, games=3)
    used = {k: v.value for k, v in result.figures.items() if k.startswith(("die_p2", "field_p2"))}
    assert used == {
        "die_p2_god": 0,
        "die_p2_green": 0,
        "die_p2_red": 3,
        "field_p2_sword": 3,
        "field_p2_arrow": 0,
        "field_p2_training": 0,
    }
    assert result.notes == ("p2's die god nearly always stayed in the supply.",)


@pytest.mark.parametrize(
    ("how", "precision", "stopped_by"),
    [
        ({}, 0.02, "precision"),
        ({"games": 7}, None, "games"),
        ({"precision": 0.3}, 0.3, "precision"),
    ],
)
def test_games_and_precision_say_when_to_stop(how, precision, stopped_by):
    rules = smalte.Rules(rows=2, columns=2)
    result = analysis.simulate(rules, p1="random", p2="random", **how)
    assert (result.precision, result.stopped_by) == (precision, stopped_by)
    assert ("p1_score_adjusted" in result.figures) == (precision is not None)
    run = {"games": how.get("games", result.games), "p1": "random", "p2": "random", "seed": 0}
    assert all(row.items() >= (run | {"stopped_by": stopped_by}).items() for row in result.rows())


def test_auto_takes_the_luck_out_however_play_stops():
    rules = smalte.Rules(rows=3, columns=3)
    counted, precise = (analysis.simulate(rules, games=20, precision=p) for p in (None, 0.001))
    assert "p1_score_adjusted" in counted.figures
    assert counted.figures == precise.figures
    named = analysis.simulate(rules, p1="random", p2="random", games=20)
    assert "p1_score_adjusted" not in named.figures
