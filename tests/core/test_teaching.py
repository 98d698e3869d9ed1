"""Explanations are true of the rules in force, and gestures point at what is drawn."""

from xml.etree import ElementTree

import pytest
from hypothesis import given

from boardrules import smalte, smolbatl
from boardrules.testing._laws import some
from tests.house_rules.examples import house
from tests.spec.examples.scenes import table
from tests.spec.games import GAMES, states

ANY_GAME = GAMES["smalte"] | GAMES["smol-batl"]


def taught(game, rules):
    return " ".join(paragraph.text for paragraph in game.how_to_play(rules))


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_each_reading_and_each_house_rule_changes_the_lesson(game):
    for option in (o for o in game.OPTIONS if o.is_reading):
        lessons = {taught(game, game.Rules(**{option.name: value})) for value in option.values}
        assert len(lessons) == len(option.values), option.name
    for ruling in game.Rules._rulings:
        standard = getattr(game.Rules, ruling)
        cls = house(game, **{ruling: lambda *given, standard=standard: standard(*given)})
        assert f"house rule House.{ruling}" in taught(game, cls())


def test_the_lesson_follows_the_components():
    assert "four different" not in taught(smalte, smalte.Rules(colors=3))
    text = taught(smolbatl, smolbatl.Rules(life=7, tokens=0, green_dice=0, red_faces="s s s s s s"))
    assert ("from 7 down" in text, "red shows s s s s s s." in text, "token" in text) == (
        True,
        True,
        False,
    )


@given(ANY_GAME)
def test_every_moment_is_explained_and_every_gesture_is_on_the_drawing(record):
    game = record.game
    for state in some(states(record), 5):
        explanation = game.explain(state)
        assert set(explanation.clauses) <= {clause.id for clause in game.CLAUSES}
        assert explanation.text.endswith(".")
        assert "None" not in explanation.text
        spots = {
            node.get("data-spot") for node in ElementTree.fromstring(game.draw_svg(state)).iter()
        }
        for action in game.legal_actions(state):
            gesture = game.gesture(state, action)
            assert gesture.player is state.to_move
            assert {gesture.piece, *gesture.places} <= spots


def test_other_endings_are_explained():
    square = smalte.parse_position("12\n34", smalte.Rules(rows=2, columns=2))
    assert "p2 wins by completing a1 b1 a2 b2, a square of four" in smalte.explain(square).text
    level = table("step: over", "p1 life: -1", "p2 life: -1", double_knockout="follower_wins")
    assert "p2 wins as the follower. The written rules leave" in smolbatl.explain(level).text
    assert smolbatl.explain(level).readings == ("double_knockout",)
    assert (
        "p1 wins with more life"
        in smolbatl.explain(table("step: over", "p1 life: 0", "p2 life: -1")).text
    )
