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
        ("trade blue", "type an action such as"),
    ],
)
def test_any_other_is_refused_with_an_example(text, cause):
    with pytest.raises(NotationError, match=cause):
        interpret(table("step: train", "p1 training: red:ss"), text)


def test_a_short_form_after_the_end_is_told_that_the_game_is_over():
    with pytest.raises(NotationError, match="the game is over: p2 wins by concession"):
        interpret(play(smalte.new_game(), "concede p1"), "a1")


PAINTING = play(smalte.new_game(), "roll 1")
SECOND = table("second_phase: yes", "p1 sword: green:a", "p1 arrow: green:x")
TRAINING = table("step: train", "p1 training: red:s")


@pytest.mark.parametrize(
    ("state", "meant", "texts"),
    [
        (PAINTING, "paint c3", ["c 3", "c3 please", "I put on c3", "paint C 3"]),
        (PAINTING, "concede p1", ["resign", "concedes", "I resign."]),
        (
            table(),
            "place red sword",
            ["sword red", "red to sword", "place a red die in the sword field", "red swords"],
        ),
        (table("step: assign"), "assign training", ["training ground", "the training field"]),
        (table("step: reroll"), "reroll sword arrow", ["roll sword arrow", "arrows and swords"]),
        (TRAINING, "done", ["pass", "I pass"]),
        (TRAINING, "promote red:s arrow", ["arrow", "red from the training ground to arrow"]),
        (SECOND, "move green:x arrow sword", ["green to sword from arrow", "green arrow sword"]),
        (SECOND, "move green:a sword training", ["from sword to training"]),
    ],
)
def test_a_players_own_words(state, meant, texts):
    assert {str(interpret(state, text)) for text in texts} == {meant}


@pytest.mark.parametrize(
    ("state", "text", "cause"),
    [
        *((PAINTING, text, "cannot read|expected") for text in ("don't resign", "c3 or d4", "c3?")),
        (PAINTING, "should I concede?", "cannot read"),
        (PAINTING, "not c3", "one action at a time|cannot read"),
        (PAINTING, "the", "cannot read"),
        (SECOND, "move red arrow sword", "p1 has no red die in the arrow field"),
        (SECOND, "green from sword", "could be 'move green:a sword arrow' or"),
        (table("step: reroll"), "roll sword red", "such as 'reroll sword arrow'"),
    ],
)
def test_any_other_word_plays_no_move(state, text, cause):
    with pytest.raises(NotationError, match=cause):
        interpret(state, text)
