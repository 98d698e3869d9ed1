"""Smol Batl's gestures, explanations and lesson."""

import pytest

from boardrules import Gesture, smolbatl
from tests.core.test_teaching import taught
from tests.helpers import P2
from tests.house_rules.examples import house
from tests.spec.examples.scenes import table


@pytest.mark.parametrize(
    ("text", "piece", "places"),
    [
        ("place red sword", "supply p2 red", ("field p2 sword",)),
        ("move red:s arrow sword", "die p2 arrow red:s", ("field p2 sword",)),
        ("trade red:ss arrow", "die p2 training red:ss", ("field p2 arrow",)),
        ("assign arrow", None, ("field p1 arrow",)),
        ("reroll sword arrow", None, ("field p2 sword", "field p2 arrow")),
        ("roll arrow red:s", None, ("field p2 arrow",)),
        ("done", None, ()),
    ],
)
def test_a_gesture(text, piece, places):
    assert smolbatl.gesture(table("leader: p2"), smolbatl.parse_action(text)) == Gesture(
        P2, piece, places
    )


def test_a_double_knockout_that_a_house_rule_decided_says_so():
    rules = house(smolbatl, double_knockout_winner=lambda *given: P2)()
    state = smolbatl.parse_position("step: over\np1 life: 0\np2 life: -1", rules)
    assert smolbatl.explain(state).text.endswith("double_knockout_winner gives the win to p2.")


def test_the_lesson_says_who_has_a_special_die():
    hero = smolbatl.SpecialDie("hero", "x s a ss aa sa")
    assert "Only p2 has hero." in taught(smolbatl, smolbatl.Rules(special_dice=((), (hero,))))
    assert "Only" not in taught(smolbatl, smolbatl.Rules(special_dice=((hero,), (hero,))))


def test_the_move_after_a_reroll_is_taught_only_where_it_is_allowed():
    lines, move = ("step: train", "p1 sword: red:s", "p1 training: red:s"), "by moving one die"
    assert move not in smolbatl.explain(table(*lines)).text + taught(smolbatl, smolbatl.Rules())
    rolled = smolbatl.explain(table(*lines, other_moves="one")).text
    unrolled = smolbatl.explain(table(*lines, "picked: sword arrow", other_moves="one")).text
    assert (move in rolled, "may promote" in rolled) == (True, True)
    assert (move in unrolled, "may promote" in unrolled) == (True, False)
    strict = house(smolbatl, allows=lambda *given: True)(other_moves="one")
    assert "Unless a house rule forbids it, you may end your turn" in taught(smolbatl, strict)
