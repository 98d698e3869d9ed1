"""The examples do what they say, and all that a player sees follows them."""

from itertools import count
from random import Random

import pytest
from hypothesis import Phase, find, settings

from boardrules import HouseRuleError, Record, ValidationError, bots, smalte, smolbatl, testing
from boardrules.adapters import Encoding
from boardrules.smolbatl import Die
from tests.helpers import P1, P2, clause, events, legal, play, refusal, told
from tests.house_rules.examples import (
    ALL,
    HEALERS,
    SNIPERS,
    Diagonals,
    HardPromotion,
    SameSmalte,
    ThreeOfAColor,
    house,
    name_of,
)
from tests.spec.examples.scenes import HEROES

BEFORE_BATTLE = "step: reroll\nturn: p2\n"
FIGHT = "reroll arrow training"


def grid(cls, text):
    return smalte.parse_position(text, cls(rows=2, columns=3))


@clause("SM-5")
def test_diagonals():
    state = grid(Diagonals, "1..\n...\nrolled: 1")
    assert told(state, "paint b2")[1] == (
        "SM-5 it touches a1, so p1 receives 1 point, by the house rule Diagonals.neighbors"
    )
    assert told(state, "paint b1")[1] == "SM-5 it touches a1, so p1 receives 1 point"


@clause("SM-5")
def test_points_are_owed_to_the_ruling_that_changed_them():
    class House(SameSmalte):
        def points_given(self, touching):
            return touching

    every_side = events(grid(House, ".1.\n1..\nrolled: 1"), "paint a1")[1]
    one_side = events(grid(House, ".1.\n2..\nrolled: 1"), "paint a1")[1]
    assert (every_side.house_rule, one_side.house_rule) == ("House.points_given", None)


@clause("SM-6")
def test_three_of_a_color():
    state = grid(ThreeOfAColor, "11.\n2..\nrolled: 1")
    assert smalte.winning_cells(state, 1) == (smalte.Cell(1, 1),)
    assert str(bots.careful(state, Random(0))) == "paint b2"
    assert told(state, "paint b2")[2].endswith("by the house rule ThreeOfAColor.is_square")
    assert grid(ThreeOfAColor, "11.\n21.").outcome.reason == "square"


@clause("SM-5", "SM-8")
def test_points_for_no_contact_and_another_winner_are_told():
    cls = house(smalte, points_given=lambda *_: 2, full_grid_winner=lambda *_: P2)
    assert told(grid(cls, "121\n21.\nrolled: 3"), "paint c2")[1:] == [
        "SM-5 p1 receives 2 points, by the house rule House.points_given",
        "SM-8 p2 wins by points, by the house rule House.full_grid_winner",
    ]


@clause("SB-10")
def test_a_promotion_that_needs_a_double():
    position = "step: train\np1 training: red:s red:x green:aa"
    state = smolbatl.parse_position(position, HardPromotion(tokens=0))
    assert legal(state) == ["promote green:aa sword", "promote green:aa arrow", "done"]
    assert refusal(state, "promote red:s sword") == (
        "house_rule: the house rule HardPromotion.may_promote does not let red:s be promoted "
        "(SB-10)"
    )
    assert refusal(state, "promote red:x sword").startswith("cross_promoted: a die that shows")


@clause("SB-11")
def test_a_refusal_keeps_its_code_but_not_a_message_that_has_become_false():
    cls = house(smolbatl, may_trade=lambda _, die: die.is_cross)
    state = smolbatl.parse_position("step: train\np1 training: red:s red:x red:ss", cls())
    message = "the house rule House.may_trade does not let red:{} be traded (SB-11)"
    assert refusal(state, "trade red:s sword") == f"not_a_double: {message.format('s')}"
    assert refusal(state, "trade red:ss sword") == f"house_rule: {message.format('ss')}"
    assert "by the house rule House.may_trade" in told(state, "trade red:x sword")[0]


@clause("SB-8")
def test_a_promoted_face_is_told_as_a_house_rule():
    cls = house(smolbatl, promoted=lambda _, die: Die(die.name, "ss"))
    state = smolbatl.parse_position("step: train\np1 training: red:s", cls())
    assert told(state, "promote red:s sword")[0].endswith("ss, by the house rule House.promoted")


@clause("SB-16")
def test_snipers_show_no_false_arithmetic():
    position = f"{BEFORE_BATTLE}p1 arrow: sniper:aa green:a\np2 sword: green:aa"
    state = smolbatl.parse_position(position, SNIPERS)
    assert "SB-16 p1's arrow field: 2 damage, by the house rule Snipers.attack" in told(
        state, FIGHT
    )
    assert "SB-16 p1's sword field: 0 swords = 0 damage" in told(state, FIGHT)
    assert (smolbatl.battle(state)[1].damage, play(state, FIGHT).life) == (2, (20, 18))
    assert "3\N{MINUS SIGN}2" not in smolbatl.draw_svg(state)


@clause("SB-15")
def test_tokens_that_count_otherwise_are_told_as_a_house_rule():
    cls = house(smolbatl, tokens_that_count=lambda _, dice, tokens: 2 * tokens)
    state = smolbatl.parse_position("p1 sword: +red", cls())
    assert smolbatl.battle(state)[0].house_rule == "House.tokens_that_count"


@pytest.mark.parametrize(("before", "blow", "after"), [(5, "x", 7), (19, "x", 20), (1, "ss", 1)])
@clause("SB-16")
def test_healers_never_pass_the_starting_life(before, blow, after):
    position = f"{BEFORE_BATTLE}p1 life: {before}\np1 training: healer:sa\np2 sword: red:{blow}"
    state = smolbatl.parse_position(position, HEALERS)
    assert play(state, FIGHT).life == (after, 20)
    change = f"SB-16 p1's life goes from {before} to {after}"
    assert f"{change}, by the house rule Healers.life_after_battle" in told(state, FIGHT)


@clause("SB-16")
def test_only_the_events_that_a_house_rule_changed_name_it():
    def ruled(position, rules):
        found = events(smolbatl.parse_position(BEFORE_BATTLE + position, rules), FIGHT)
        return [(type(event), event.house_rule) for event in found if event.house_rule]

    assert ruled("p1 arrow: sniper:aa\np2 sword: green:aa", SNIPERS) == [
        (smolbatl.Attacked, "Snipers.attack")
    ]
    armor = house(smolbatl, life_after_battle=lambda _, life, damage, dice: life - min(damage, 1))
    assert ruled("p1 sword: red:s", armor()) == []
    assert ruled("p1 sword: red:ss", armor()) == [(smolbatl.LifeLost, "House.life_after_battle")]


def test_careful_uses_the_abilities():
    def choices(position, rules):
        state = smolbatl.parse_position(position, rules)
        return {str(bots.careful(state, Random(seed))) for seed in range(20)}

    blocked = "step: respond\nassigned: arrow\np1 sword: +green +green +green"
    assert choices(blocked, SNIPERS) == {"place sniper arrow"}
    hurt = "step: reroll\np1 life: 5\np1 training: healer:{}"
    assert choices(hurt.format("sa"), HEALERS) == {"reroll sword arrow"}
    assert "reroll sword arrow" not in choices(hurt.format("x"), HEALERS)


def test_new_decisions_are_numbered_after_the_standard_ones():
    lax = house(smolbatl, may_promote=lambda *_: True)()
    standard, decisions = Encoding(smolbatl.Rules()).decisions, Encoding(lax).decisions
    assert decisions[: len(standard)] == standard == Encoding(HardPromotion()).decisions
    assert "promote red:x sword" in map(str, decisions[len(standard) :])


@pytest.mark.parametrize("rules", [*ALL, Diagonals, HardPromotion], ids=name_of)
def test_the_examples_keep_the_laws(rules):
    testing.check_laws(rules, examples=8)


@pytest.mark.slow
def test_the_laws_catch_an_impure_or_faulty_ruling():
    calls = count()
    with pytest.raises(AssertionError, match="always does the same"):
        testing.check_laws(house(smalte, points_given=lambda *_: next(calls) % 7))
    with pytest.raises(HouseRuleError, match=r"House\.life_after_battle"):
        testing.check_laws(house(smolbatl, life_after_battle=lambda _, life, *rest: life + 1))


def test_the_strategies_keep_the_class_and_the_given_options():
    rules = testing.rules(Diagonals, rows=3)
    unshrunk = settings(phases=[Phase.generate], max_examples=2000)
    state = find(testing.states(rules), lambda state: state.outcome is not None, settings=unshrunk)
    assert (type(state.rules), state.rules.rows) == (Diagonals, 3)
    for wrong in (testing.rules, testing.games):
        with pytest.raises(ValidationError, match="expected"):
            wrong("smalte")


@clause("SB-3")
def test_a_handicap_is_a_position_before_the_draw():
    start = smolbatl.parse_position("step: start\np1 life: 12\np2 sword: red:ss +red")
    assert (start.leader, start.roller) == (None, P1)
    state = play(start, "start p2")
    assert (state.life, state.to_move, state.tokens(P2, "sword")) == ((12, 20), P2, ("red",))
    for record in (Record(start).play(smolbatl.Start(P2)), Record(play(start, "concede p1"))):
        assert Record.loads(record.dumps()) == record


@pytest.mark.parametrize("end", ["never", "on_resupply"])
def test_a_handicap_with_an_empty_supply_starts_in_the_second_phase(end):
    rules = smolbatl.Rules(red_dice=1, green_dice=0, second_phase_end=end)
    state = play(smolbatl.parse_position("step: start\np1 sword: red:x", rules), "start p1")
    assert state.second_phase
    assert smolbatl.with_rules(state, rules) == state


@pytest.mark.parametrize(
    ("text", "cause"),
    [("step: start\nleader: p1", "line 2: until the draw"), ("leader: none", "after the draw")],
)
def test_a_leader_comes_with_the_draw(text, cause):
    with pytest.raises(ValidationError, match=cause):
        smolbatl.parse_position(text)


@clause("SB-10")
def test_a_promotion_that_only_a_house_rule_allows_is_told_so():
    cls = house(smolbatl, may_promote=lambda _, die: die.is_cross and not die.is_special)
    position = "step: train\np1 training: red:x hero:s"
    state = smolbatl.parse_position(position, cls(**HEROES))
    assert told(state, "promote red:x sword")[0].endswith("by the house rule House.may_promote")
    assert refusal(state, "promote hero:s sword") == (
        "special_promoted: the house rule House.may_promote does not let hero:s be promoted (SB-10)"
    )


@clause("SB-10")
def test_a_refusal_does_not_bar_all_special_dice_if_a_house_rule_promotes_some():
    cls = house(smolbatl, may_promote=lambda _, die: not die.is_cross and die.face != "s")
    state = smolbatl.parse_position("step: train\np1 training: red:ss hero:s", cls(**HEROES))
    assert refusal(state, "promote hero:s sword") == (
        "special_promoted: the house rule House.may_promote does not let hero:s be promoted (SB-10)"
    )


@clause("SB-16", "SB-22")
def test_damage_and_a_double_knockout_by_house_rule_are_told_so():
    cls = house(smolbatl, damage=lambda *_: 10, double_knockout_winner=lambda *_: P2)
    lines = told(smolbatl.parse_position(BEFORE_BATTLE, cls()), FIGHT)
    assert lines[2] == "SB-16 p1's sword field: 10 damage, by the house rule House.damage"
    assert lines[-1].endswith("double knockout, by the house rule House.double_knockout_winner")
