"""A clause follows the house rule that overrides its ruling, and the events credit that rule."""

from random import Random

import pytest

from boardrules import bots, smalte, smolbatl
from boardrules.smolbatl import Die
from tests.helpers import P2, clause, events, legal, play, refusal, told
from tests.house_rules.examples import (
    HEALERS,
    SNIPERS,
    Diagonals,
    HardPromotion,
    SameSmalte,
    ThreeOfAColor,
    house,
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
