"""Rerolls, odds, promotion and trading, by example."""

from fractions import Fraction
from itertools import islice

import attrs
import pytest

from boardrules import BoardRulesError, smolbatl
from boardrules._core.errors import Illegal
from boardrules.smolbatl import Die, Field, Step
from boardrules.smolbatl import _rulebook as rulebook
from boardrules.smolbatl._pieces import FRONT_FIELDS
from tests.helpers import P1, P2, Draws, clause, events, legal, play, readings, refusal, told
from tests.spec.examples.scenes import HEROES, dice, table

PAIRS = ["reroll sword arrow", "reroll sword training", "reroll arrow training"]
ROLLING = ("step: roll", "picked: sword training", "p1 sword: red:s red:x", "p1 arrow: green:a")


@clause("SB-2")
def test_a_face_shows_swords_and_arrows():
    assert [(Die("hero", f).swords, Die("hero", f).arrows) for f in ("x", "ss", "saa")] == [
        (0, 0),
        (2, 0),
        (1, 2),
    ]


@clause("SB-2", "SB-11")
def test_any_two_symbols_make_a_double_and_so_a_trade():
    dice = [Die("green", face) for face in ("x", "s", "a", "ss", "sa", "aaa")]
    assert [die.is_double for die in dice] == [False] * 3 + [True] * 3
    assert [die.is_double for die in dice] == [*map(smolbatl.Rules().may_trade, dice)]


@clause("SB-2")
def test_a_die_rolls_only_its_own_faces():
    assert (
        refusal(table(*ROLLING), "roll sword red:a red:s")
        == "no_such_face: a red die shows s, ss or x, never 'a' (SB-2)"
    )
    state = table("step: roll", "picked: sword arrow", "p1 sword: hero:x", **HEROES)
    assert refusal(state, "roll sword hero:x").startswith("no_such_face")


@clause("SB-9")
def test_a_reroll_picks_two_different_fields_even_empty_ones():
    state = table("step: reroll")
    assert legal(state) == PAIRS
    assert told(state, "reroll training sword") == [
        "SB-9 p1 picks the sword and training fields",
        "SB-20 p1 has no dice to roll there",
    ]
    assert (
        refusal(state, "reroll sword sword")
        == "field_picked_twice: a reroll picks two different fields (SB-9)"
    )
    assert refusal(state, "assign sword") == "must_reroll: p1 must pick two fields to reroll (SB-9)"
    assert (
        refusal(state, "roll sword red:s")
        == "no_roll_due: no roll is due; p1 must pick two fields to reroll (SB-9)"
    )


@clause("SB-9")
def test_a_roll_covers_all_dice_in_the_picked_fields_and_no_others():
    state = table(*ROLLING)
    after = play(state, "roll sword red:x red:ss")
    assert (dice(after, P1, "sword"), dice(after, P1, "arrow")) == ("red:ss red:x", "green:a")
    assert events(state, "roll sword red:x red:ss") == (
        smolbatl.DiceRolled(
            "SB-9", P1, Field.SWORD, state.dice(P1, "sword"), after.dice(P1, "sword")
        ),
    )
    assert refusal(state, "roll sword red:s green:a") == refusal(state, "roll sword red:s")
    assert refusal(state, "roll sword red:s") == (
        "wrong_dice: the roll must give a face for each die in p1's sword field: red red (SB-9)"
    )
    assert refusal(state, "roll sword red:s red:s training red:s").endswith(
        "training field: it has none (SB-9)"
    )
    assert refusal(state, "roll sword red:s red:s arrow green:a") == (
        "field_not_picked: p1 picked sword and training, not arrow (SB-9)"
    )


@clause("SB-9")
def test_acting_when_a_roll_is_due_says_how_to_roll():
    assert refusal(table(*ROLLING), "done") == (
        "roll_due: p1 must roll first: enter the result, as in 'roll sword red:s red:s' (SB-9)"
    )


@clause("SB-9")
@readings("follower_reroll", free=PAIRS, same_fields=PAIRS[1:2])
def test_the_follower_rerolls_after_the_leader_has_trained(reading, expected):
    state = table("step: reroll", "p1 training: red:x red:x", **reading)
    state = play(state, "reroll sword training", "roll training red:s red:ss")
    assert (state.step, state.to_move) == (Step.TRAIN, P1)
    for choices in (["done"], ["promote red:s sword", "trade red:ss sword"]):
        follower = play(state, *choices)
        assert (follower.to_move, legal(follower)) == (P2, expected)


@clause("SB-9")
def test_the_leaders_pair_binds_only_the_followers_reroll():
    state = table("step: reroll", "p2 training: red:x", follower_reroll="same_fields")
    state = play(state, "reroll sword training")
    assert (
        refusal(state, "reroll sword arrow")
        == "reroll_bound: p2 must pick sword and training, as the leader did (SB-9)"
    )
    assert play(state, "reroll sword training", "roll training red:s").picked == ()


@clause("SB-9")
def test_the_odds_of_a_roll_are_exact():
    state = table(*ROLLING)
    odds = {"s s": 9, "s ss": 6, "s x": 12, "ss ss": 1, "ss x": 4, "x x": 4}
    wanted = {
        tuple(Die("red", f) for f in faces.split()): Fraction(n, 36) for faces, n in odds.items()
    }
    assert {roll.sword: chance for roll, chance in smolbatl.chance_outcomes(state)} == wanted
    assert dict(smolbatl.field_odds(state, P1, Field.SWORD)) == wanted
    assert dict(smolbatl.field_odds(state, P2, Field.SWORD)) == {(): 1}
    assert str(smolbatl.sample_chance(state, Draws(0.99, 0.5))) == "roll sword red:ss red:x"


@clause("SB-9")
def test_a_roll_with_millions_of_results_is_listed_lazily():
    eight = {
        "red_dice": 8,
        "green_dice": 8,
        "slots": 8,
        "red_faces": "x s a ss aa sa",
        "green_faces": "x s a ss aa sa",
    }
    half = "red:x green:x " * 4
    state = table(
        "step: roll", "picked: sword arrow", f"p1 sword: {half}", f"p1 arrow: {half}", **eight
    )
    ((_, chance),) = islice(smolbatl.chance_outcomes(state), 1)
    assert chance == Fraction(1, 6**16)


@clause("SB-9")
def test_there_is_nothing_to_sample_unless_a_roll_is_due():
    assert list(smolbatl.chance_outcomes(table())) == []
    with pytest.raises(
        BoardRulesError, match=r"^no roll is due; check state.is_chance first \(SB-9\)$"
    ):
        smolbatl.sample_chance(table(), Draws())


@clause("SB-10")
def test_a_die_that_shows_no_cross_is_promoted_to_a_front_field_with_room():
    state = table("step: train", "p1 training: red:s green:x", "p1 arrow: red:x red:x", slots=2)
    assert legal(state) == ["promote red:s sword", "done"]
    assert told(state, "promote red:s sword") == [
        "SB-10 p1 promotes red:s from training to sword, where it shows x"
    ]
    assert [
        refusal(state, f"promote {rest}")
        for rest in ("green:x sword", "red:s training", "red:s arrow", "red:ss sword")
    ] == [
        "cross_promoted: a die that shows a cross cannot be promoted (SB-10)",
        "not_front_field: a promoted die must go to the sword or arrow field (SB-10)",
        "field_full: p1's arrow field has no room for a die (SB-4)",
        "not_in_field: p1 has no red:ss in the training field (SB-4)",
    ]


@clause("SB-8", "SB-10")
@readings("promoted_face", cross="red:x", kept="red:ss")
def test_the_face_of_a_promoted_die(reading, expected):
    state = play(table("step: train", "p1 training: red:ss", **reading), "promote red:ss arrow")
    assert (dice(state, P1, "arrow"), dice(state, P1, "training")) == (expected, "")


@clause("SB-10", "SB-11")
@readings("training_window", just_rolled=Step.REROLL, any_round=Step.TRAIN)
def test_training_with_a_die_that_was_not_just_rolled(reading, expected):
    state = table("step: reroll", "p1 training: red:ss", **reading)
    assert play(state, "reroll sword arrow").step == expected


@clause("SB-10", "SB-11")
@readings("special_training", none=False, promote=True)
def test_a_special_die_is_never_traded_and_seldom_promoted(reading, expected):
    state = table("step: train", "p1 training: hero:ss red:s", **HEROES, **reading)
    assert ("promote hero:ss sword" in legal(state)) == expected
    assert expected or refusal(state, "promote hero:ss sword").startswith("special_promoted")
    assert refusal(state, "trade hero:ss sword").startswith("special_traded")


@clause("SB-11")
@readings(
    "traded_die",
    supply=(("green",), (), "returns to the supply"),
    removed=((), ("green",), "leaves the game"),
)
def test_a_double_is_traded_for_a_token_of_its_color(reading, expected):
    start = table(
        "step: train", "p1 training: green:aa", red_dice=0, green_dice=1, tokens=1, **reading
    )
    state = play(start, "trade green:aa training")
    assert (state.supply(P1), state.removed(P1)) == expected[:2]
    assert (state.tokens(P1, "training"), state.spare_tokens(P1)) == (("green",), ("red",))
    assert told(start, "trade green:aa training") == [
        f"SB-11 p1 trades green:aa for a green token in the training field; the die {expected[2]}"
    ]


@clause("SB-2", "SB-11")
def test_a_trade_needs_a_double_a_spare_token_and_room():
    state = table(
        "step: train",
        "p1 training: red:sa red:s green:aa",
        "p1 sword: +green +green +green",
        slots=3,
        tokens=3,
        red_faces="x s sa sa sa sa",
    )
    assert [text for text in legal(state) if "trade" in text] == [
        "trade red:sa arrow",
        "trade red:sa training",
    ]
    assert [
        refusal(state, f"trade {rest}")
        for rest in ("red:s arrow", "green:aa arrow", "red:sa sword", "green:a arrow")
    ] == [
        "not_a_double: a trade needs two symbols or more, and red:s shows fewer (SB-11)",
        "no_spare_token: p1 has no unused green token (SB-11)",
        "tokens_full: p1's sword field has no room for a token (SB-4)",
        "not_in_field: p1 has no green:a in the training field (SB-4)",
    ]


@clause("SB-12")
def test_a_player_trains_any_number_of_dice_and_makes_no_other_move():
    state = table("second_phase: yes", "step: train", "p1 training: red:s red:ss green:a")
    state = play(state, "promote red:s sword", "trade red:ss sword")
    assert legal(state) == ["promote green:a sword", "promote green:a arrow", "done"]
    assert refusal(state, "move red:x sword arrow").startswith("no_other_move")
    assert (
        refusal(state, "place red sword")
        == "must_train: p1 must promote, trade or say done (SB-12)"
    )
    assert told(state, "done") == ["SB-12 p1 stops training"]
    assert dice(play(state, "done"), P1, "training") == "green:a"


@clause("SB-20")
@pytest.mark.parametrize(("arrow", "step"), [("", Step.TRAIN), ("green:x", Step.REROLL)])
def test_training_is_skipped_when_a_die_has_no_room_to_be_promoted(arrow, step):
    lines = "step: reroll", "p1 sword: red:x", f"p1 arrow: {arrow}", "p1 training: red:x"
    rolled = "reroll sword training", "roll sword red:x training red:s"
    assert play(table(*lines, slots=1), *rolled).step == step


@clause("SB-20")
def test_training_is_asked_only_while_there_is_some_to_do():
    state = play(table("step: train", "p1 training: red:s red:x"), "promote red:s sword")
    assert (state.step, state.to_move) == (Step.REROLL, P2)
    for text in ("done", "promote red:s sword", "trade red:ss sword"):
        assert refusal(state, text).startswith("no_training")


@clause("SB-10", "SB-11", "SB-12")
@pytest.mark.parametrize(
    ("other_moves", "text", "code"),
    [
        ("none", "promote red:x sword", "cross_promoted"),
        ("none", "trade red:x sword", "not_a_double"),
        ("none", "move red:s sword arrow", "no_other_move"),
        ("none", "promote green:a sword", "no_training"),
        ("none", "promote red:ss sword", "no_training"),
        ("one", "move red:x training arrow", "not_from_front"),
        ("one", "move red:s sword arrow", "must_reroll"),
    ],
)
def test_a_late_action_is_refused_as_the_training_would_have_refused_it(other_moves, text, code):
    lines = "step: reroll", "turn: p2", "p1 sword: red:s", "p1 training: red:x green:a"
    assert refusal(table(*lines, other_moves=other_moves), text).startswith(code)


@clause("SB-10", "SB-11")
@pytest.mark.parametrize(
    ("rule", "text"),
    [(rulebook.promote, "promote red:ss sword"), (rulebook.trade, "trade red:ss sword")],
)
def test_a_rule_of_training_itself_refuses_a_die_that_was_not_just_rolled(rule, text):
    before = table("step: train", "p1 training: red:ss")._table
    arguments = attrs.evolve(before, picked=FRONT_FIELDS), smolbatl.parse_action(text)
    assert rule(*arguments, smolbatl.Rules(training_window="any_round")).side.training.dice == ()
    with pytest.raises(Illegal) as caught:
        rule(*arguments, smolbatl.Rules())
    assert caught.value.code == "no_training"
