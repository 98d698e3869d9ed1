from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from boardrules import ValidationError, analysis, bots, smalte, smolbatl
from tests.house_rules.examples import HardPromotion
from tests.spec.examples.scenes import table

GOD = smolbatl.SpecialDie("god", "ssssss ssssss ssssss aaaaaa aaaaaa aaaaaa")


def values(*arguments, **keywords):
    return {k: v.value for k, v in analysis.simulate(*arguments, **keywords).figures.items()}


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


def test_it_plays_the_games_that_compare_does_on_any_executor():
    rules, done = HardPromotion(life=5), []
    alone = analysis.simulate(rules, games=30, seed=3)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert alone == analysis.simulate(
            rules, games=30, seed=3, executor=pool, progress=done.append
        )
    assert sum(done) == 30
    for figure in analysis.compare(smolbatl.Rules(life=5), rules, games=30, seed=3).figures[1:]:
        assert figure.changed == alone.figures[figure.name]


def test_the_expert_says_when_its_values_were_learned_without_the_rules():
    assert analysis.simulate(smolbatl.Rules(life=3), p1="expert", games=1).notes == ()
    assert analysis.simulate(HardPromotion(), p1=bots.expert, games=1).notes == (
        "Under house_rules=HardPromotion, expert searches with the real rules, but its values were "
        "learned without them.",
    )


def test_careful_with_special_dice_is_told_and_points_to_the_expert():
    rules = smolbatl.Rules(life=3, special_dice=((), (GOD,)))
    (note,) = analysis.simulate(rules, games=1).notes
    assert note.startswith("careful misplays special dice")
    assert "Use expert" in note
    assert analysis.simulate(rules, p1="expert", p2="random", games=1).notes == ()


def test_compare_shows_a_seats_advantage_after_its_older_figures():
    result = analysis.compare(smolbatl.Rules(), smolbatl.Rules(special_dice=((GOD,), ())), games=80)
    names = [figure.name for figure in result.figures]
    assert names[names.index("cut_short") :][:3] == ["cut_short", "p1_wins", "p2_wins"]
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
    assert analysis.compare(*sides, games=60, bot="random", seed=1).figures[1].verdict == verdict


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
