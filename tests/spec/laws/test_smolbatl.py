"""Laws of Smol Batl, in generated games."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from boardrules import Player, smolbatl
from boardrules.smolbatl import Attacked, DiePlaced, Field, RoundStarted
from tests.helpers import P1, P2, clause
from tests.spec import invariants
from tests.spec.examples.scenes import table
from tests.spec.games import SMOLBATL_GAMES, readings_of, states

READINGS = readings_of(smolbatl)


@clause("SB-13")
@given(SMOLBATL_GAMES)
def test_a_token_lies_under_a_die_only_in_a_field_with_no_empty_slot(record):
    for state in states(record)[::3]:
        invariants.assert_tokens_are_covered_only_in_full_fields(state)


@clause("SB-16")
@given(SMOLBATL_GAMES)
def test_life_never_rises_and_changes_only_in_battle(record):
    for step in record.steps():
        attacks = tuple(event.attack for event in step.events if isinstance(event, Attacked))
        assert attacks in ((), smolbatl.battle(step.after))
        for player in Player:
            damage = sum(attack.damage for attack in attacks if attack.attacker != player)
            assert step.before.life[player] - step.after.life[player] == damage >= 0


@clause("SB-17")
@given(SMOLBATL_GAMES)
def test_the_initiative_alternates(record):
    for before, after in pairwise(state for state in states(record) if state.leader):
        change = (after.round - before.round, after.leader)
        assert change in ((0, before.leader), (1, before.leader.opponent))


@clause("SB-18")
@given(SMOLBATL_GAMES)
def test_the_second_phase_starts_and_lasts_as_each_reading_says(record):
    rules, expected, ever_emptied = record.start.rules, False, False
    for step in record.steps():
        for event in step.events:
            if isinstance(event, DiePlaced) and not step.after.supply(event.player):
                ever_emptied = True
                expected |= rules.second_phase_start == "immediately"
            elif isinstance(event, RoundStarted):
                empty_now = not all(map(step.after.supply, Player))
                expected = ever_emptied if rules.second_phase_end == "never" else empty_now
        assert step.after.second_phase == expected


PIECES = st.sampled_from(["red:x", "red:s", "red:ss", "green:a", "green:aa", "+red", "+green"])


@clause("SB-14", "SB-15", "SB-16")
@given(
    st.lists(st.lists(PIECES, max_size=3), min_size=4, max_size=4),
    PIECES,
    st.integers(2, 3),
    READINGS["attack_tokens"],
)
def test_more_defense_never_means_more_damage(fields, extra, where, attack_tokens):
    def p2_life():
        keys = ("p1 sword", "p1 arrow", "p2 sword", "p2 arrow")
        lines = (f"{key}: {' '.join(pieces)}" for key, pieces in zip(keys, fields, strict=True))
        plenty = {"red_dice": 8, "green_dice": 8, "tokens": 8}
        return table("step: battle", *lines, attack_tokens=attack_tokens, **plenty).life[P2]

    before = p2_life()
    fields[where].append(extra)
    assert p2_life() >= before


@clause("SB-21", "SB-22")
@given(
    st.tuples(st.integers(1, 3), st.integers(1, 3)),
    st.tuples(st.integers(0, 2), st.integers(0, 2)),
    st.sampled_from(Player),
    READINGS["double_knockout"],
)
def test_a_double_knockout_goes_to_the_higher_life_and_then_to_the_reading(
    life, overkill, leader, reading
):
    lines = [f"leader: {leader}"]
    for player in Player:
        lines.append(f"{player} life: {life[player]}")
        lines.append(
            f"{player.opponent} {Field.SWORD}: {'red:s ' * (life[player] + overkill[player])}"
        )
    state = table("step: battle", *lines, red_dice=8, double_knockout=reading)
    on_equal_life = {"draw": None, "leader_wins": leader, "follower_wins": leader.opponent}
    winner = (
        on_equal_life[reading]
        if overkill[P1] == overkill[P2]
        else min(Player, key=overkill.__getitem__)
    )
    assert (state.outcome.winner, state.outcome.reason) == (winner, "double_knockout")
