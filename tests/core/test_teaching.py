"""Explanations are true of the rules in force, and gestures point at what is drawn."""

from xml.etree import ElementTree

import pytest
from hypothesis import given

from boardrules import Gesture, NotationError, interpret, smalte, smolbatl
from boardrules.testing._laws import some
from tests.helpers import P1, P2, play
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


@pytest.mark.parametrize(
    ("points", "options", "ending"),
    [
        (
            "0 0",
            {"tie": "second_wins"},
            "Equal points go to p2. That is the reading tie=second_wins.",
        ),
        ("2 1", {}, "p1 gave away 1 and p2 gave away 2. p1 gave away fewer, and wins. That is"),
        ("2 1", {"full_board": "fewer_received"}, "p2 received fewer, and wins."),
    ],
)
def test_a_full_grid_is_explained_with_its_reading(points, options, ending):
    state = smalte.parse_position(
        f"12\n21\npoints: {points}", smalte.Rules(rows=2, columns=2, **options)
    )
    assert ending in smalte.explain(state).text
    assert smalte.explain(state).readings == (next(iter(options), "full_board"),)


@pytest.mark.parametrize(
    ("rows", "kind"), [("11\n1.", "one color"), ("23\n4.", "four different colors")]
)
def test_a_square_is_explained_by_its_kind(rows, kind):
    state = smalte.parse_position(f"{rows}\npoints: 0 0", smalte.Rules(rows=2, columns=2))
    explanation = smalte.explain(play(state, "roll 1", "paint b2"))
    assert f"p2 wins by completing a1 b1 a2 b2, a square of {kind}." in explanation.text


def test_other_endings_are_explained():
    square = smalte.parse_position("12\n34", smalte.Rules(rows=2, columns=2))
    assert "p2 wins by completing a1 b1 a2 b2, a square of four" in smalte.explain(square).text
    level = table("step: over", "p1 life: -1", "p2 life: -1", double_knockout="follower_wins")
    assert "p2 wins as the follower. That is the reading" in smolbatl.explain(level).text
    assert (
        "p1 wins with more life"
        in smolbatl.explain(table("step: over", "p1 life: 0", "p2 life: -1")).text
    )


@pytest.mark.parametrize(
    ("ruling", "answer", "ending"),
    [
        ("is_square", True, "a1 b1 a2 b2, a square by the house rule House.is_square."),
        ("full_grid_winner", P2, "The house rule House.full_grid_winner gives the win to p2."),
        ("full_grid_winner", None, "The house rule House.full_grid_winner makes that a draw."),
    ],
)
def test_a_grid_that_a_house_rule_decided_says_so(ruling, answer, ending):
    rules = house(smalte, **{ruling: lambda *given: answer})(rows=2, columns=2)
    assert ending in smalte.explain(smalte.parse_position("12\n21\npoints: 2 1", rules)).text


def test_a_double_knockout_that_a_house_rule_decided_says_so():
    rules = house(smolbatl, double_knockout_winner=lambda *given: P2)()
    state = smolbatl.parse_position("step: over\np1 life: 0\np2 life: -1", rules)
    assert smolbatl.explain(state).text.endswith("double_knockout_winner gives the win to p2.")


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_a_drawing_turns_and_marks(game):
    state = play(game.new_game(), "roll 1" if game is smalte else "start p1")
    places = game.gesture(state, game.legal_actions(state)[0]).places
    nodes = list(
        ElementTree.fromstring(game.draw_svg(state, mark=places, facing=P2, bare=True)).iter()
    )
    assert [n.get("data-spot") for n in nodes if n.find("*[@data-mark]") is not None] == [*places]
    assert game.status(state) not in [node.text for node in nodes]
    for draw in (game.draw_svg, game.draw_text):
        assert (
            len(
                {
                    draw(state, facing=P1),
                    draw(state, facing=P2),
                    draw(state, facing=P2, mark=places),
                }
            )
            == 3
        )


@pytest.mark.parametrize(
    ("state", "text", "meant"),
    [
        (play(smalte.new_game(), "roll 1"), "C3.", "paint c3"),
        (play(smalte.new_game(), "roll 1"), "z9", "paint z9"),
        (smalte.new_game(), "4", "roll 4"),
        (table("step: respond", "assigned: arrow"), "red", "place red arrow"),
        (table("step: respond", "assigned: arrow"), "place green", "place green arrow"),
        (table("step: respond", "assigned: arrow"), "concede", "concede p2"),
        (table("step: train", "p1 training: red:ss"), "trade red sword", "trade red:ss sword"),
    ],
)
def test_a_short_form_that_can_mean_one_action(state, text, meant):
    assert str(interpret(state, text)) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("red:ss sword", "could be 'promote red:ss sword' or 'trade red:ss sword'"),
        ("dance", "type an action such as 'promote red:ss sword'"),
        ("", "type an action such as"),
        ("trdae red:ss sword", "did you mean 'trade'"),
        ("trade blue", "write it like"),
    ],
)
def test_any_other_is_refused_with_an_example(text, cause):
    with pytest.raises(NotationError, match=cause):
        interpret(table("step: train", "p1 training: red:ss"), text)


def test_the_lesson_says_who_has_a_special_die():
    hero = smolbatl.SpecialDie("hero", "x s a ss aa sa")
    assert "Only p2 has hero." in taught(smolbatl, smolbatl.Rules(special_dice=((), (hero,))))
    assert "Only" not in taught(smolbatl, smolbatl.Rules(special_dice=((hero,), (hero,))))


def test_a_short_form_after_the_end_is_told_that_the_game_is_over():
    with pytest.raises(NotationError, match="the game is over: p2 wins by concession"):
        interpret(play(smalte.new_game(), "concede p1"), "a1")
