"""Setting up, placing, assigning and responding, and the second phase, by example."""

from fractions import Fraction

import pytest

from boardrules import ValidationError, smalte, smolbatl
from boardrules.smolbatl import Die, Slot, Step
from tests.helpers import P1, P2, Draws, clause, legal, play, readings, refusal, told
from tests.spec.examples.scenes import HERO, HEROES, dice, table

ONE_RED = {"red_dice": 1, "green_dice": 0}
TWO_RED = {"red_dice": 2, "green_dice": 0}


@clause("SB-1")
def test_each_player_starts_with_the_components():
    state = smolbatl.new_game(smolbatl.Rules(special_dice=((), (HERO,))))
    assert (state.life, state.round, state.second_phase) == ((20, 20), 1, False)
    assert state.supply(P1) == ("green",) * 4 + ("red",) * 4
    assert state.supply(P2) == ("green",) * 4 + ("hero",) + ("red",) * 4
    assert state.spare_tokens(P1) == ("green",) * 6 + ("red",) * 6
    assert [state.slots(P2, field) for field in smolbatl.Field] == [(Slot(None, None),) * 6] * 3


@clause("SB-1")
def test_a_game_needs_a_red_or_a_green_die():
    with pytest.raises(ValidationError) as caught:
        smolbatl.Rules(red_dice=0, green_dice=0)
    assert str(caught.value) == "red_dice: red_dice and green_dice cannot both be 0"


@clause("SB-1")
def test_a_die_that_the_player_does_not_own_is_refused_with_the_nearest_name():
    unknown = "unknown_die: p1 owns no die named 'rde'; did you mean 'red'? (SB-1)"
    assert refusal(table(), "place rde sword") == unknown
    assert refusal(table("second_phase: yes"), "move rde:s sword arrow") == unknown


@clause("SB-3")
def test_a_fair_draw_picks_the_first_leader():
    state = smolbatl.new_game()
    assert (state.leader, state.to_move, state.roller, legal(state)) == (None, None, P1, [])
    assert dict(smolbatl.chance_outcomes(state)) == {
        smolbatl.Start(p): Fraction(1, 2) for p in (P1, P2)
    }
    assert [smolbatl.sample_chance(state, Draws(x)).leader for x in (0.49, 0.5)] == [P1, P2]
    assert told(state, "start p2") == ["SB-3 round 1 begins, and p2 leads"]
    assert "as in 'start p1' (SB-3)" in refusal(state, "place red sword")
    assert refusal(play(state, "start p2"), "start p1") == (
        "already_started: the first leader is already drawn; p2 must place a die (SB-3)"
    )


@clause("SB-4")
def test_like_dice_are_interchangeable():
    assert table("p1 sword: red:s red:x +red +green") == table("p1 sword: +green red:x +red red:s")
    assert len(legal(table())) == 6


@clause("SB-4")
@pytest.mark.parametrize("thing", [None, 4, {}, smalte.Roll(1)])
def test_what_is_no_action_of_this_game_is_refused(thing):
    assert refusal(table(), thing).startswith(f"not_an_action: {thing!r} is not")


@clause("SB-4", "SB-5")
def test_the_leader_places_where_dice_leave_room_whatever_the_tokens():
    state = table("p1 sword: red:s", "p1 arrow: +red", slots=1, **TWO_RED)
    assert legal(state) == ["place red arrow", "place red training"]
    assert (
        refusal(state, "place red sword")
        == "field_full: p1's sword field has no room for a die (SB-4)"
    )


@clause("SB-5")
def test_a_placed_die_comes_from_the_supply():
    state = table("p1 sword: green:a", red_dice=2, green_dice=1)
    assert play(state, "place red arrow").supply(P1) == ("red",)
    assert told(state, "place red arrow") == ["SB-5 p1 places red:x in the arrow field"]
    assert (
        refusal(state, "place green sword")
        == "not_in_supply: p1 has no green die in the supply (SB-5)"
    )
    assert refusal(state, "assign sword") == "must_place: p1 must place a die (SB-5)"


@clause("SB-6")
@readings(
    "assignment",
    free=["assign sword", "assign arrow", "assign training"],
    same_field=["assign arrow"],
)
def test_the_leader_names_a_field(reading, expected):
    assert legal(play(table(**reading), "place red arrow")) == expected
    moved = play(table("second_phase: yes", "p1 sword: red:s", **reading), "move red:s sword arrow")
    assert legal(moved) == expected


@clause("SB-6")
def test_an_assignment_is_told_and_a_wrong_one_refused():
    state = play(table(assignment="same_field"), "place red arrow")
    assert (state.placed, state.assigned, state.picked) == ("arrow", None, ())
    assert told(state, "assign arrow") == ["SB-6 p1 assigns p2 the arrow field"]
    assert refusal(state, "assign sword") == (
        "assignment_bound: p1 can assign only the arrow field, where their own die went (SB-6)"
    )
    assert refusal(state, "place red arrow") == "must_assign: p1 must assign a field (SB-6)"


@clause("SB-6")
@readings("blocked_assignment", forbidden=False, skip=True)
def test_naming_a_field_where_the_follower_cannot_respond(reading, expected):
    state = table("step: assign", "p2 sword: red:s", slots=1, **reading)
    assert ("assign sword" in legal(state)) == expected
    if expected:
        assert told(state, "assign sword")[1:] == ["SB-20 p2 makes no response"]
    else:
        assert refusal(state, "assign sword") == (
            "assignment_blocked: p2 cannot put a die in the sword field; "
            "assign another field (SB-6)"
        )


@clause("SB-6", "SB-19")
def test_a_field_can_be_assigned_if_the_follower_could_only_move_a_die_there():
    state = table("second_phase: yes", "step: assign", "p2 sword: red:s", **ONE_RED)
    assert legal(state) == ["assign arrow", "assign training"]


@clause("SB-7")
def test_the_follower_responds_in_the_assigned_field():
    state = play(table(), "place red sword", "assign training")
    assert (state.to_move, state.assigned, state.placed, state.picked) == (P2, "training", None, ())
    assert legal(state) == ["place green training", "place red training"]
    assert told(state, "place green training") == ["SB-7 p2 places green:x in the training field"]
    assert (
        refusal(state, "place red sword")
        == "wrong_field: p2 must put a die in the training field, which the leader assigned (SB-7)"
    )
    assert (
        refusal(state, "assign sword")
        == "must_respond: p2 must respond in the training field (SB-7)"
    )
    assert play(state, "place red training").assigned is None


@clause("SB-8")
def test_a_die_that_is_placed_or_moved_shows_a_cross_even_if_it_has_none():
    assert dice(play(table(**HEROES), "place hero sword"), P1, "sword") == "hero:x"
    state = table("second_phase: yes", "p1 sword: hero:ss", **HEROES)
    assert dice(play(state, "move hero:ss sword arrow"), P1, "arrow") == "hero:x"


@clause("SB-13")
def test_a_token_goes_under_a_die_only_when_no_slot_is_empty():
    state, die = (
        table("p1 sword: red:s +red", "p1 arrow: red:s red:s +red +green", slots=3),
        Die("red", "s"),
    )
    assert state.slots(P1, "sword") == (Slot(die, None), Slot(None, None), Slot(None, "red"))
    assert state.slots(P1, "arrow") == (Slot(die, None), Slot(die, "green"), Slot(None, "red"))


@clause("SB-18")
@readings("second_phase_start", next_round=False, immediately=True)
def test_an_emptied_supply_brings_the_second_phase(reading, expected):
    start = table("p1 sword: red:x", "p2 sword: red:x", **TWO_RED, **reading)
    assert (
        told(start, "place red sword")[1:]
        == ["SB-18 p1's supply is empty"] + ["SB-18 the second phase begins"] * expected
    )
    state = play(start, "place red sword", "assign arrow")
    assert (state.second_phase, state.second_phase_due) == (expected, not expected)
    assert ("move red:x sword arrow" in legal(state)) == expected


@clause("SB-18")
@readings("second_phase_end", never=True, on_resupply=False)
def test_a_trade_that_refills_the_supply_in_the_same_round(reading, expected):
    state = play(
        table("p1 sword: red:x", **TWO_RED, **reading),
        "place red training",
        "assign training",
        "place red training",
        "reroll arrow training",
        "roll training red:ss",
        "trade red:ss training",
    )
    assert (state.supply(P1), state.second_phase_due) == (("red",), expected)
    assert eval(repr(state)) == state
    assert ("SB-18 the second phase begins" in told(state, "reroll sword arrow")) == expected
    assert play(state, "reroll sword arrow").second_phase == expected


@clause("SB-18")
@readings("second_phase_end", never=[], on_resupply=["SB-18 the second phase ends"])
def test_the_second_phase_once_both_have_a_supply_again(reading, expected):
    state = table("second_phase: yes", "step: reroll", "turn: p2", **reading)
    assert [line for line in told(state, "reroll sword arrow") if "SB-18" in line] == expected
    for player in (P1, P2):
        assert table("step: battle", f"{player} training: red:x", **ONE_RED, **reading).second_phase


@clause("SB-19")
def test_in_the_second_phase_the_leader_moves_or_places():
    state = table("second_phase: yes", "p1 sword: red:s", **TWO_RED)
    assert legal(state) == [
        "place red sword",
        "place red arrow",
        "place red training",
        "move red:s sword arrow",
        "move red:s sword training",
    ]
    assert told(state, "move red:s sword arrow") == [
        "SB-19 p1 moves red:s from sword to arrow, where it shows x"
    ]
    assert dice(play(state, "move red:s sword arrow"), P1, "sword") == ""
    assert (
        refusal(state, "move red:s sword sword")
        == "move_in_place: a die must move to another field (SB-19)"
    )
    assert (
        refusal(state, "move red:ss sword arrow")
        == "not_in_field: p1 has no red:ss in the sword field (SB-4)"
    )
    assert refusal(state, "assign sword") == "must_place: p1 must place or move a die (SB-5)"


@clause("SB-19")
def test_the_follower_moves_only_into_the_assigned_field():
    state = table(
        "second_phase: yes",
        "step: respond",
        "assigned: arrow",
        "p2 sword: red:s",
        "p2 arrow: red:x",
        **TWO_RED,
    )
    assert legal(state) == ["move red:s sword arrow"]
    assert (
        refusal(state, "move red:s sword training")
        == "wrong_field: p2 must put a die in the arrow field, which the leader assigned (SB-7)"
    )


@clause("SB-19")
def test_no_die_moves_in_the_first_phase():
    assert refusal(table("p1 sword: red:s"), "move red:s sword arrow") == (
        "first_phase: dice move only in the second phase; "
        "p1 must place a die from the supply (SB-19)"
    )


@clause("SB-20")
def test_steps_with_no_legal_action_are_skipped():
    state = table(
        "leader: p2",
        "step: reroll",
        "turn: p1",
        "p1 removed: red",
        assignment="same_field",
        **ONE_RED,
    )
    assert told(state, "reroll sword arrow")[-3:] == [
        "SB-20 p1 has no die to put anywhere",
        "SB-20 p1 has no field to assign",
        "SB-20 p2 makes no response",
    ]
    assert play(state, "reroll sword arrow").step == Step.REROLL


@clause("SB-20")
def test_a_step_with_one_legal_action_is_still_asked():
    assert legal(table("step: respond", "assigned: sword", **ONE_RED)) == ["place red sword"]


@clause("SB-6", "SB-20")
def test_a_follower_with_no_supply_cannot_be_assigned_a_field_in_the_first_phase():
    state = table("step: assign", "p2 sword: red:x", **ONE_RED)
    assert (state.second_phase, state.step) == (False, Step.REROLL)


@pytest.mark.parametrize("leader", [P1, P2])
@clause("SB-3")
def test_whoever_is_drawn_leads_and_places_first(leader):
    state = play(smolbatl.new_game(), f"start {leader}")
    assert (state.leader, state.to_move, state.step) == (leader, leader, "place")


@clause("SB-18")
def test_a_supply_that_runs_empty_in_the_second_phase_does_not_pause_it():
    rules = smolbatl.Rules(red_dice=1, green_dice=0)
    state = smolbatl.parse_position("round: 3\nsecond_phase: yes\np2 sword: red:x", rules)
    assert play(state, "place red sword").second_phase
