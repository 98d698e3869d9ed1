"""Smol Batl's notation, positions and text drawing."""

import re

import pytest

from boardrules import NotationError, ValidationError, from_json, smolbatl, to_json
from tests.helpers import P1, P2
from tests.spec.examples.scenes import HEROES, table


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("ROLL training green:aa sword red : x red:s", "roll sword red:s red:x training green:aa"),
        ("roll sword red:x arrow red:s sword green:a", "roll sword green:a red:x arrow red:s"),
        ("reroll training\tsword", "reroll sword training"),
    ],
)
def test_notation_is_read_in_any_order_and_printed_in_one(typed, printed):
    assert str(smolbatl.parse_action(typed)) == printed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("place red swrod", "did you mean 'sword'"),
        ("place red:x sword", "a die's name is"),
        ("promote red sword", "a die and its face"),
        ("promote red:as sword", "did you mean 'sa'"),
        ("roll", "leave out empty fields"),
        ("roll sword arrow red:s", "leave out empty fields"),
        ("roll red:s", "name the field before its dice"),
        ("done now", "write it like 'done'"),
    ],
)
def test_bad_notation_names_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        smolbatl.parse_action(text)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (smolbatl.Assign, "moat"),
        (smolbatl.Assign, []),
        (smolbatl.Reroll, ("sword",)),
        (smolbatl.Roll, 3),
        (smolbatl.Roll, ["red:s"]),
        (smolbatl.Roll, [("red", 1)]),
    ],
)
def test_an_action_cannot_hold_nonsense(kind, value):
    with pytest.raises(ValidationError):
        kind(value)


def test_a_position_lists_what_differs_from_an_empty_table():
    state = table(
        "Round: 9", "P1 life : 3", "p1-sword: Green:A + red", "p2 removed: red red", **HEROES
    )
    assert smolbatl.format_position(state) == (
        "round: 9\nleader: p1\nstep: place\n"
        "p1 life: 3\np1 sword: green:a +red\np2 removed: red red\n"
    )
    assert (len(state.supply(P1)), len(state.supply(P2))) == (8, 7)
    assert eval(repr(state)) == state


def test_an_empty_supply_implies_the_second_phase():
    one = {"red_dice": 1, "green_dice": 0}
    assert table("p2 sword: red:x", **one).second_phase
    assert table("p2 sword: red:x", "step: reroll", **one).second_phase_due
    assert table(
        "p2 sword: red:x", "step: reroll", second_phase_start="immediately", **one
    ).second_phase


def test_a_key_that_only_another_reading_needs_is_dropped():
    assert table("step: assign", "placed: sword") == table("step: assign")
    follower = ("step: reroll", "turn: p2")
    assert table(*follower, "picked: sword arrow") == table(*follower)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("p1 swrod: red:s", "line 1: unknown key 'p1 swrod'; did you mean 'p1_sword'?"),
        ("???", "write a line like"),
        ("round: 1\nround: 2", "line 2: round is given twice"),
        (
            "p1 sword: red:s red:s\np1 arrow: red:x red:x red:x",
            "line 2: too many red dice: p1 owns 4 (SB-1)",
        ),
        ("p2 removed: rde", "p2 owns no die named 'rde'; did you mean 'red'? (SB-1)"),
        ("p1 sword: red:a", "a red die shows s, ss or x, never 'a' (SB-2)"),
        (
            "p1 sword: +red +red +red +green +green",
            "a field holds up to 4 dice and as many tokens (SB-4)",
        ),
        (
            "p1 sword: +red +red\np1 arrow: +red +red",
            "line 2: too many red tokens: p1 owns 3 (SB-1)",
        ),
        ("p1 sword: +blue", "unknown token 'blue'"),
        ("round: 0", "rounds count from 1"),
        ("round: 10", "the game stops after round 9 (SB-25)"),
        ("p1 life: 21", "life starts at 20 and never rises"),
        ("p2 life: 0", "life of 0 or less ends the game"),
        ("p2 life: 0\nconceded: p1", "life of 0 or less ends the game"),
        ("step: place\nconceded: p1", "line 2: a concession ends the game, so write 'step: over'"),
        ("turn: p2", "the key turn is allowed only at the steps reroll, roll and train"),
        ("step: respond", "the step respond needs the key assigned"),
        ("step: roll", "the step roll needs the key picked"),
        ("assigned: sword", "assigned means nothing at this point"),
        ("step: roll\npicked: sword", "expected two fields"),
        ("step: roll\npicked: sword sword", "line 2: a reroll picks two different fields"),
        ("step: train\npicked: sword arrow", "training follows only a roll of the training field"),
        ("step: train\nturn: p2\npicked: sword arrow", "training follows only a roll of the"),
        ("second_phase: next_round", "is in the second phase (SB-18)"),
        (
            "second_phase: no\np1 removed: red red red red green green green green",
            "is in the second phase (SB-18)",
        ),
        ("step: start\nround: 2", "line 2: the draw for the first leader comes before round 1"),
        ("leader: none", "line 1: after the draw there is a leader"),
        ("step: over", "nothing here ends the game"),
    ],
)
def test_a_bad_position_names_its_line_and_cause(text, fault):
    with pytest.raises(ValidationError, match=re.escape(fault)):
        table(text, slots=4, tokens=3, round_limit=9)


def test_the_faults_of_a_position_are_reported_together():
    with pytest.raises(ValidationError) as caught:
        table("round: 0", "p1 sword: red:a", "p2 life: 99")
    assert [problem.line for problem in caught.value.problems] == [1, 2, 3]


def test_the_drawing_says_the_same_without_color():
    state = table(
        "p1 sword: red:ss +red +green",
        "p2 removed: red",
        slots=2,
        red_dice=2,
        green_dice=0,
        tokens=1,
    )
    plain, colored = smolbatl.draw_text(state), smolbatl.draw_text(state, color=True)
    assert plain.splitlines() == [
        "round 1",
        "p1  life 20  (leader)",
        "  sword    [red:ss+green] [+red]",
        "  arrow    [ ] [ ]",
        "  training [ ] [ ]",
        "  supply   1 red; spare tokens none",
        "p2  life 20",
        "  sword    [ ] [ ]",
        "  arrow    [ ] [ ]",
        "  training [ ] [ ]",
        "  supply   1 red; spare tokens 1 green, 1 red",
        "  removed  1 red",
        "p1 must place a die",
    ]
    assert colored != plain
    assert re.sub(r"\x1b\[.*?m", "", colored) == plain


def test_a_game_conceded_before_the_draw_has_a_position_too():
    state = smolbatl.apply(smolbatl.new_game(), smolbatl.Concede(P1))
    assert smolbatl.parse_position(smolbatl.format_position(state)) == state


@pytest.mark.parametrize(
    ("options", "caveat"),
    [
        ({"red_faces": "ss s s s x x"}, "red and green dice are assumed"),
        ({"red_faces": "x s s s s ss"}, "the green dice are assumed"),
        ({"red_faces": "x s s s s ss", "green_dice": 0}, None),
    ],
)
def test_the_caveat_names_the_dice_whose_faces_are_assumed(options, caveat):
    found = smolbatl.caveat(smolbatl.Rules(**options))
    assert caveat in found if caveat else found is None


@pytest.mark.parametrize("turn", ["p1", "p2"])
def test_a_training_keeps_whether_its_dice_were_rolled(turn):
    lines = "step: train", f"turn: {turn}", f"{turn} sword: red:s", f"{turn} training: red:ss"
    rolled = table(*lines, other_moves="one")
    unrolled = table(*lines, "picked: sword arrow", other_moves="one")
    assert table(*lines, "picked: arrow training", other_moves="one") == rolled != unrolled
    assert smolbatl.position_key(rolled) != smolbatl.position_key(unrolled)
    for state in rolled, unrolled:
        assert smolbatl.parse_position(smolbatl.format_position(state), state.rules) == state
        assert from_json(to_json(state)) == state
    ended = smolbatl.apply(unrolled, smolbatl.Done())
    assert smolbatl.with_rules(unrolled, smolbatl.Rules()) == smolbatl.with_rules(
        ended, smolbatl.Rules()
    )
    any_round = smolbatl.Rules(other_moves="one", training_window="any_round")
    assert smolbatl.with_rules(unrolled, any_round) == smolbatl.with_rules(rolled, any_round)
