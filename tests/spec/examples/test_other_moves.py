"""The move that may end a training, by example."""

import pytest

from boardrules import smolbatl
from boardrules.smolbatl import Step
from tests.helpers import P1, P2, clause, legal, play, readings, refusal, told
from tests.spec.examples.scenes import HEROES, dice, table

MOVES = ["move red:s sword arrow", "move red:s sword training"]


def training(*lines, **options):
    return table("step: train", *lines, other_moves="one", **options)


@clause("SB-12")
@readings("other_moves", none=[], one=MOVES)
def test_a_move_beside_the_promotions(reading, expected):
    state = table("step: train", "p1 sword: red:s", "p1 training: green:a", **reading)
    assert legal(state) == ["promote green:a sword", "promote green:a arrow", *expected, "done"]
    assert expected or refusal(state, MOVES[0]) == (
        "no_other_move: after a reroll a die moves only by promotion; the reading other_moves=one "
        "allows a move (SB-12)"
    )


@clause("SB-12", "SB-20")
@readings("other_moves", none=Step.REROLL, one=Step.TRAIN)
def test_a_move_alone_is_reason_to_ask_whichever_fields_were_rolled(reading, expected):
    state = table("step: reroll", "p1 sword: red:s", **reading)
    assert play(state, "reroll arrow training").step == expected
    assert play(state, "reroll sword arrow", "roll sword red:x").step == expected


@clause("SB-12", "SB-20")
def test_training_is_skipped_when_no_die_can_move():
    full = "p1 sword: red:s", "p1 arrow: red:s", "p1 training: red:x"
    assert training("p1 training: red:x").step == training(*full, slots=1).step == Step.REROLL


@clause("SB-8", "SB-12")
@pytest.mark.parametrize("phase", ["no", "yes"])
@pytest.mark.parametrize("die", ["green:aa", "red:x", "hero:sa"])
@pytest.mark.parametrize(("source", "target"), [("sword", "arrow"), ("arrow", "training")])
def test_any_die_moves_and_turns_to_a_cross(phase, die, source, target):
    lines = f"second_phase: {phase}", f"p1 {source}: {die}"
    state = play(training(*lines, promoted_face="kept", **HEROES), f"move {die} {source} {target}")
    assert (dice(state, P1, source), dice(state, P1, target)) == ("", f"{die.split(':')[0]}:x")


@clause("SB-12")
def test_the_move_ends_the_training():
    state = training("p1 sword: red:s red:s", "p1 training: green:aa")
    assert told(state, MOVES[0]) == [
        "SB-12 p1 moves red:s from sword to arrow, where it shows x",
        "SB-12 p1 stops training",
    ]
    after = play(state, MOVES[0])
    assert (after.step, after.to_move, dice(after, P1, "sword")) == (Step.REROLL, P2, "red:s")


@clause("SB-12")
def test_the_followers_move_comes_before_the_battle():
    state = training("turn: p2", "p2 sword: red:s red:ss")
    assert play(state, "done").life == (17, 20)
    after = play(state, MOVES[0])
    assert (after.round, after.life, dice(after, P2, "arrow")) == (2, (18, 20), "red:x")


@clause("SB-10", "SB-12")
def test_a_promoted_die_may_move_on():
    state = play(training("p1 training: red:s"), "promote red:s sword")
    assert legal(state) == ["move red:x sword arrow", "move red:x sword training", "done"]


@clause("SB-9", "SB-12")
def test_the_leaders_pair_still_binds_after_a_move():
    state = training("picked: sword arrow", "p1 sword: red:s", follower_reroll="same_fields")
    assert legal(play(state, MOVES[1])) == ["reroll sword arrow"]


@clause("SB-4", "SB-12")
def test_a_move_takes_a_die_from_a_front_field_to_another_field_with_room():
    lines = "p1 sword: red:s", "p1 arrow: green:a green:a", "p1 training: red:x +red +red"
    state = training(*lines, slots=2)
    assert legal(state) == [
        "move red:s sword training",
        "move green:a arrow sword",
        "move green:a arrow training",
        "done",
    ]
    wrong = "red:s arrow sword", "red:s sword sword", "red:x training sword", "red:s sword arrow"
    assert [refusal(state, f"move {rest}") for rest in wrong] == [
        "not_in_field: p1 has no red:s in the arrow field (SB-4)",
        "move_in_place: a die must move to another field (SB-12)",
        "not_from_front: only a die in the sword or arrow field can make this move (SB-12)",
        "field_full: p1's arrow field has no room for a die (SB-4)",
    ]


@clause("SB-10", "SB-11", "SB-12")
@pytest.mark.parametrize("verb", ["promote", "trade"])
def test_a_training_for_the_move_alone_lets_no_unrolled_die_train(verb):
    state = table("step: reroll", "p1 sword: red:x", "p1 training: red:ss", other_moves="one")
    state = play(state, "reroll sword arrow", "roll sword red:s")
    assert legal(state) == [*MOVES, "done"]
    assert refusal(state, f"{verb} red:ss sword") == (
        "no_training: a die trains only right after its field is rolled; p1 must move a die or "
        "say done (SB-10)"
    )


@clause("SB-12")
def test_the_status_names_the_move_while_one_is_legal():
    boards = ["p1 training: red:s"], ["p1 sword: red:s"], ["p1 training: red:s", "p1 sword: red:s"]
    assert [smolbatl.status(training(*lines)) for lines in boards] == [
        "p1 must promote, trade or say done",
        "p1 must move a die or say done",
        "p1 must promote, trade, move a die or say done",
    ]
