from itertools import count
from xml.etree import ElementTree

import attrs
import pytest

from boardrules import ValidationError, analysis, smalte, smolbatl
from boardrules.analysis._measuring.wording import is_uneven

QUICK = {"p1": "random", "p2": "random", "games": 4}
RUN = ("games", "p1", "p2", "seed", "stopped_by")
SHORT = smolbatl.Rules(life=2)


@attrs.frozen(kw_only=True)
class Capped(smolbatl.Rules):
    cap: int = 5
    low: bool = False

    def damage(self, dice, tokens, defense):
        return min(self.cap, super().damage(dice, tokens, defense))


def test_each_setting_gives_what_simulate_would():
    grid = {"columns": range(2, 4), "tie": ["draw", "First-Wins"]}
    result = analysis.sweep(smalte.Rules(rows=2), grid, p1="expert", p2="expert", games=10, seed=3)
    assert [tuple(setting.values()) for setting in result.settings] == [
        (2, "draw"),
        (2, "first_wins"),
        (3, "draw"),
        (3, "first_wins"),
    ]
    experts = {"p1": "expert", "p2": "expert", "games": 10, "seed": 3}
    for setting, simulation in zip(result.settings, result.simulations, strict=True):
        assert simulation == analysis.simulate(smalte.Rules(rows=2, **setting), **experts)


def test_rows_are_flat():
    hero = smolbatl.SpecialDie("hero", "x x s s a a")
    grid = {"special_dice": [((), ()), ((hero,), ())], "round_limit": [None, 9]}
    result = analysis.sweep(SHORT, grid, **QUICK)
    rows = result.rows()
    assert len(rows) == sum(len(simulation.figures) for simulation in result.simulations)
    assert {tuple(row) for row in rows} == {(*grid, "figure", "value", "low", "high", *RUN)}
    assert rows[-1]["special_dice"] == "p1_special=hero x x s s a a; p2_special=none"
    assert {row["round_limit"] for row in rows} == {None, 9}
    score = result.simulations[0].figures["p1_score"]
    assert [*rows[0].values()][2:6] == ["p1_score", score.value, score.low, score.high]


def test_a_panels_rows_have_one_shape_even_without_an_estimate():
    rows = analysis.panel(
        SHORT, smolbatl.Rules(round_limit=1), ["random", "careful"], games=4
    ).rows()
    assert len({tuple(row) for row in rows}) == 1
    draws = [row for row in rows if row["figure"] == "draws"]
    assert [(row["bot"], row["changed_low"]) for row in draws] == [
        ("random", None),
        ("careful", None),
    ]
    assert all(row["base_low"] <= row["base"] <= row["base_high"] for row in draws)


def test_faces_special_dice_and_a_house_rules_option_vary():
    grid = {"red_faces": ["s s s s s s"], "p2_special": ["none", "Hero x x s s a a"], "cap": [1]}
    result = analysis.sweep(Capped(life=2), grid, **QUICK, keep=1)
    assert [setting["p2_special"] for setting in result.settings] == ["none", "hero x x s s a a"]
    rules = result.simulations[1].records[0].start.rules
    assert (type(rules), rules.cap, rules.life, len(rules.special_dice[1])) == (Capped, 1, 2, 1)


def test_a_position_is_kept():
    start = smolbatl.parse_position("p2 life: 1")
    result = analysis.sweep(start, {"traded_die": ["supply", "removed"]}, **QUICK, keep=1)
    assert [simulation.records[0].start.life for simulation in result.simulations] == [(20, 1)] * 2


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ({"life": [5, 0]}, "the setting life=0: life: expected a whole number"),
        ({"red_dice": [1, 0], "green_dice": [0]}, "red_dice=0, green_dice=0: .*cannot both be 0"),
        ({"lief": [5]}, "did you mean 'life'"),
        ({"life": 5}, "life: expected a list"),
        ({"traded_die": "supply"}, "traded_die: expected a list"),
        ({"life": []}, "life: expected a list"),
        ({"life": [5, "5"]}, "life=5 is given twice"),
        ({"life": count(1)}, "up to 1,000 settings"),
        ({"life": range(1, 101), "cap": range(11)}, "up to 1,000 settings"),
        ({"low": [True]}, "rename the option"),
        ({}, "the values to try"),
        (["life"], "the values to try"),
    ],
)
def test_every_setting_is_checked_before_the_first_game(grid, cause):
    with pytest.raises(ValidationError, match=cause):
        analysis.sweep(Capped(), grid, progress=lambda _: pytest.fail("a game was played"))


def test_the_chart_names_each_setting_and_its_share_cut_short(tmp_path):
    result = analysis.sweep(SHORT, {"round_limit": [1, 50]}, **QUICK, swap_seats=True)
    analysis.plot(result, path := tmp_path / "sweep.svg")
    ElementTree.parse(path)
    for label in (
        f"round_limit=1 ({result.simulations[0].figures['cut_short'].value:.1%} cut short)",
        "round_limit=50",
        "starter score",
        "first bot score",
    ):
        assert f"<!-- {label} -->" in path.read_text()


def test_the_mark_allows_for_the_number_of_settings():
    score = analysis.Estimate(0.525, 0.505, 0.545)
    assert [is_uneven(score, settings) for settings in (1, 10)] == [True, False]
