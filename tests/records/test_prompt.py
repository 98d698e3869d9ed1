"""Short forms of actions, as a player types them."""

import pytest

from boardrules import NotationError, interpret, smalte
from tests.helpers import play
from tests.spec.examples.scenes import table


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


def test_a_short_form_after_the_end_is_told_that_the_game_is_over():
    with pytest.raises(NotationError, match="the game is over: p2 wins by concession"):
        interpret(play(smalte.new_game(), "concede p1"), "a1")
