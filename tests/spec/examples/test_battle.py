"""Battles and endings, by example."""

import pytest

from boardrules import GameEnded, Outcome, smolbatl
from boardrules.smolbatl import Attack, Field, Reason, Step
from tests.helpers import P1, P2, clause, events, play, readings, refusal, told
from tests.spec.examples.scenes import HEROES, table

# p2's last reroll of the round. Picking two empty fields brings on the battle.
LAST_STEP = ("step: reroll", "turn: p2")
NO_DICE = {"red_dice": 1, "green_dice": 0, "traded_die": "removed"}


def after_battle(*lines, **options):
    return table("step: battle", *lines, **options)


@clause("SB-14")
def test_matching_symbols_attack_and_the_others_defend():
    state = table(
        "p1 sword: red:ss red:s green:a",
        "p1 arrow: hero:sa",
        "p2 sword: green:a red:ss",
        "p2 arrow: red:s green:aa",
        **HEROES,
    )
    assert smolbatl.battle(state) == (
        Attack(P1, Field.SWORD, dice=3, tokens=0, defense=1, damage=2, unblockable=False),
        Attack(P1, Field.ARROW, dice=1, tokens=0, defense=1, damage=0, unblockable=False),
        Attack(P2, Field.SWORD, dice=2, tokens=0, defense=1, damage=1, unblockable=False),
        Attack(P2, Field.ARROW, dice=2, tokens=0, defense=1, damage=1, unblockable=False),
    )


@clause("SB-15")
@readings("attack_tokens", passive=(2, 1, 2), with_dice=(0, 0, 2), unblockable=(2, 2, 2))
def test_attacking_tokens_alone_blocked_and_with_dice(reading, expected):
    scenes = [
        ("p1 sword: +red +red",),
        ("p1 sword: +red +red red:x green:a", "p2 arrow: red:s"),
        ("p1 arrow: +green +green green:a", "p2 sword: green:a"),
    ]
    assert tuple(20 - after_battle(*scene, **reading).life[P2] for scene in scenes) == expected


@clause("SB-15")
def test_a_token_in_the_other_front_field_defends_and_training_counts_for_nothing():
    state = after_battle(
        "p1 sword: red:ss",
        "p1 arrow: green:aa",
        "p2 arrow: +red",
        "p2 sword: +green",
        "p2 training: red:ss green:aa +red +green",
    )
    assert state.life == (20, 18)


@clause("SB-16")
def test_spare_defense_is_lost_all_attacks_land_together_and_no_die_is_spent():
    pieces = (
        "p1 life: 1",
        "p1 sword: red:s",
        "p1 arrow: green:aa",
        "p2 arrow: red:ss green:a",
        "p2 sword: red:ss",
    )
    state = after_battle(*pieces)
    assert state.life == (-2, 18)
    assert smolbatl.battle(state) == smolbatl.battle(table(*pieces))


@clause("SB-16", "SB-17")
def test_a_battle_is_told_with_its_arithmetic():
    state = table(*LAST_STEP, "p1 sword: red:ss +red", "p1 arrow: red:ss", "p2 sword: +red")
    assert told(state, "reroll arrow training")[2:] == [
        "SB-16 p1's sword field: 2 swords + 1 token = 3 damage",
        "SB-16 p1's arrow field: 0 arrows = 0 damage",
        "SB-16 p2's sword field: 0 swords + 1 token - 1 blocked in p1's arrow field = 0 damage",
        "SB-16 p2's arrow field: 0 arrows = 0 damage",
        "SB-16 p2 loses 3 life, leaving 17",
        "SB-17 round 2 begins, and p2 leads",
    ]
    state = table(*LAST_STEP, "p1 arrow: red:ss", "p2 sword: +red", attack_tokens="unblockable")
    assert "SB-16 p2's sword field: 0 swords + 1 unblockable token = 1 damage" in told(
        state, "reroll arrow training"
    )


@clause("SB-17")
@pytest.mark.parametrize("leader", [P1, P2])
def test_the_roles_switch_after_the_battle(leader):
    state = after_battle("round: 4", f"leader: {leader}")
    assert (state.round, state.leader, state.to_move, state.step) == (
        5,
        leader.opponent,
        leader.opponent,
        Step.PLACE,
    )


@clause("SB-21")
def test_a_player_at_no_life_loses_and_the_game_keeps_its_last_round():
    assert after_battle("p2 life: 3", "p1 sword: red:ss").outcome is None
    state = after_battle(
        "round: 7", "second_phase: next_round", "p1 life: 1", "p2 life: 2", "p1 sword: red:ss"
    )
    assert state.outcome == Outcome(P1, Reason.KNOCKOUT)
    assert (state.round, state.leader, state.second_phase, state.second_phase_due) == (
        7,
        P1,
        False,
        False,
    )
    assert "second_phase" not in smolbatl.format_position(state)
    assert (state.to_move, state.roller, state.step) == (None, None, Step.OVER)
    assert (
        refusal(state, "concede p1") == "game_over: the game is over: p1 wins by knockout (SB-21)"
    )


@clause("SB-22")
@pytest.mark.parametrize(("life", "winner"), [((3, 2), P1), ((1, 3), P2), ((1, 2), P2)])
def test_a_double_knockout_goes_to_the_player_with_more_life(life, winner):
    state = after_battle(
        f"p1 life: {life[0]}",
        f"p2 life: {life[1]}",
        "p1 sword: red:ss red:s",
        "p2 sword: red:ss red:s",
    )
    assert state.outcome == Outcome(winner, Reason.DOUBLE_KNOCKOUT)


@clause("SB-22")
@readings("double_knockout", draw=None, leader_wins=P2, follower_wins=P1)
def test_a_double_knockout_at_equal_life(reading, expected):
    state = after_battle("leader: p2", "p1 sword: red:s", "p2 sword: red:s", life=1, **reading)
    assert state.outcome == Outcome(expected, Reason.DOUBLE_KNOCKOUT)
    assert refusal(state, "done").endswith("by double knockout (SB-22)")


@clause("SB-23")
@pytest.mark.parametrize(
    "lines",
    [
        ("step: start",),
        ("step: respond", "assigned: sword", "p1 life: 3"),
        ("step: roll", "picked: sword arrow", "p1 sword: red:x"),
    ],
)
@pytest.mark.parametrize("player", [P1, P2])
def test_either_player_may_concede_at_any_moment(lines, player):
    state = table(*lines)
    assert events(state, f"concede {player}") == (
        GameEnded("SB-23", Outcome(player.opponent, Reason.CONCESSION)),
    )
    over = play(state, f"concede {player}")
    assert (over.life, over.assigned, over.picked, over.is_chance) == (state.life, None, (), False)


@clause("SB-23")
def test_a_forfeit_has_a_reason_of_its_own():
    assert play(table(), "forfeit p1").outcome == Outcome(P2, Reason.FORFEIT)


@clause("SB-24")
def test_stalemate_needs_no_dice_and_no_damage():
    gone = ("p1 removed: red", "p2 removed: red")
    assert after_battle(
        *gone, "p1 sword: +red", "p2 arrow: +red", round_limit=1, **NO_DICE
    ).outcome == Outcome(None, Reason.STALEMATE)
    assert after_battle(*gone, "p1 sword: +red", **NO_DICE).outcome is None
    assert after_battle(gone[0], **NO_DICE).outcome is None
    for field in "sword", "arrow", "training":
        assert after_battle(gone[1], f"p1 {field}: red:x", **NO_DICE).outcome is None


@pytest.mark.parametrize("attacker", [P1, P2])
@clause("SB-21")
def test_either_player_wins_by_a_knockout(attacker):
    assert after_battle(f"{attacker} sword: red:s", life=1).outcome.winner is attacker


@clause("SB-25")
def test_the_round_limit_cuts_a_game_short_unless_its_battle_ends_it():
    assert after_battle("round: 2", round_limit=3).outcome is None
    outcome = after_battle("round: 3", round_limit=3).outcome
    assert (outcome.winner, outcome.is_cut_short, outcome.is_draw) == (None, True, False)
    assert str(outcome) == "cut short by round limit"
    assert after_battle("p1 sword: red:s", life=1, round_limit=1).outcome.reason == Reason.KNOCKOUT


@clause("SB-25")
def test_the_position_key_holds_the_round_only_under_a_limit():
    def keys(**options):
        return {smolbatl.position_key(table(f"round: {n}", **options)) for n in (1, 3)}

    assert (len(keys()), len(keys(round_limit=9))) == (1, 2)


@clause("SB-25")
def test_limits_allow_200_rounds_unless_there_is_one_already():
    limits = [
        smolbatl.with_limits(smolbatl.Rules()),
        smolbatl.with_limits(smolbatl.Rules(), start=table("round: 51")),
        smolbatl.with_limits(smolbatl.Rules(round_limit=7)),
    ]
    assert [rules.round_limit for rules in limits] == [200, 250, 7]


@clause("SB-21", "SB-24", "SB-25")
def test_an_ending_cites_its_clause():
    endings = [
        after_battle("p1 sword: red:s", life=1),
        after_battle("p1 removed: red", "p2 removed: red", **NO_DICE),
        after_battle(round_limit=1),
    ]
    assert [state.outcome.clause for state in endings] == ["SB-21", "SB-24", "SB-25"]


@pytest.mark.parametrize("attacker", [P1, P2])
@clause("SB-21")
def test_a_knockout_cites_its_clause_whoever_wins(attacker):
    outcome = after_battle(f"{attacker} sword: red:s", life=1).outcome
    assert (outcome.winner, outcome.clause) == (attacker, "SB-21")


@clause("SB-15")
def test_an_attack_shows_the_tokens_that_count():
    lines = "p1 sword: +red", "p1 arrow: green:a +green", "p2 sword: green:a", *LAST_STEP
    state = table(*lines, attack_tokens="with_dice")
    assert [attack.tokens for attack in smolbatl.battle(state)[:2]] == [0, 1]
    assert told(state, "reroll arrow training")[2:4] == [
        "SB-16 p1's sword field: 0 swords = 0 damage; 1 token does not count with no attacking die",
        "SB-16 p1's arrow field: 1 arrow + 1 token - 1 blocked in p2's sword field = 1 damage",
    ]


@clause("SB-15", "SB-16")
@readings(
    "attack_tokens",
    passive=("1 sword + 2 tokens = 3 damage", "0 arrows + 2 tokens = 2 damage"),
    with_dice=(
        "1 sword + 2 tokens = 3 damage",
        "0 arrows = 0 damage; 2 tokens do not count with no attacking die",
    ),
    unblockable=(
        "1 sword + 2 unblockable tokens = 3 damage",
        "0 arrows + 2 unblockable tokens = 2 damage",
    ),
)
def test_several_tokens_are_told_in_a_sum_that_adds_up(reading, expected):
    state = table("p1 sword: red:s +red +red", "p1 arrow: +green +green", *LAST_STEP, **reading)
    sums = [line.partition(": ")[2] for line in told(state, "reroll arrow training")[2:4]]
    assert tuple(sums) == expected


@clause("SB-2")
def test_a_result_is_flagged_while_any_die_in_play_has_the_assumed_faces():
    both = "The faces of the red and green dice are assumed; give the real ones with "
    assert smolbatl.caveat(smolbatl.Rules()) == f"{both}red_faces and green_faces."
    assert "the green dice" in smolbatl.caveat(smolbatl.Rules(red_dice=0))
    assert smolbatl.caveat(smolbatl.Rules(red_faces="s s s s s s", green_dice=0)) is None


@clause("SB-3", "SB-9")
def test_the_status_names_a_roll_that_is_due():
    assert smolbatl.status(smolbatl.new_game()) == "the first leader must be drawn"
    rolling = table("step: roll", "picked: sword arrow", "p1 sword: red:x")
    assert smolbatl.status(rolling) == "p1 must roll the sword and arrow fields"
