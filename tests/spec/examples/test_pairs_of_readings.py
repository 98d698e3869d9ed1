"""Two readings that meet in one clause, under every pair of their values."""

import pytest

from boardrules import Outcome, smalte
from boardrules.smolbatl import Step
from tests.helpers import P1, P2, clause, legal, play
from tests.spec.examples.scenes import HEROES, dice, table

TWO_RED = {"red_dice": 2, "green_dice": 0}


def pairs(first, second, expected):
    """Run a test under each given pair of values: ``both`` holds the keywords for ``Rules``."""
    cases = []
    for (a, b), want in expected.items():
        marks = pytest.mark.reading(first, a), pytest.mark.reading(second, b)
        cases.append(pytest.param({first: a, second: b}, want, id=f"{a}-{b}", marks=marks))
    return pytest.mark.parametrize(("both", "expected"), cases)


@clause("SM-8", "SM-9")
@pairs(
    "full_board",
    "tie",
    {
        ("fewer_given", "draw"): (P1, None, P2),
        ("fewer_given", "first_wins"): (P1, P1, P2),
        ("fewer_given", "second_wins"): (P1, P2, P2),
        ("fewer_received", "draw"): (P2, None, P1),
        ("fewer_received", "first_wins"): (P2, P1, P1),
        ("fewer_received", "second_wins"): (P2, P2, P1),
    },
)
def test_one_reading_decides_unequal_points_and_the_other_a_tie(both, expected):
    rules = smalte.Rules(rows=2, columns=2, **both)
    for points, winner in zip(("2 1", "1 1", "1 2"), expected, strict=True):
        state = smalte.parse_position(f"1 2\n2 .\npoints: {points}\nrolled: 1", rules)
        assert play(state, "paint b2").outcome == Outcome(winner, smalte.Reason.POINTS)


@clause("SB-6")
@pairs(
    "assignment",
    "blocked_assignment",
    {
        ("free", "forbidden"): ["arrow", "training"],
        ("free", "skip"): ["sword", "arrow", "training"],
        ("same_field", "forbidden"): [],
        ("same_field", "skip"): ["sword"],
    },
)
def test_the_leader_places_in_the_field_that_the_follower_has_filled(both, expected):
    state = play(table("p2 sword: red:s", slots=1, **both), "place red sword")
    assert [a.removeprefix("assign ") for a in legal(state) if "assign" in a] == expected
    assert state.step == (Step.ASSIGN if expected else Step.REROLL)


def trainings(state, verb):
    """List what p1 can promote or trade after rerolling the front fields, and after training."""
    rolled = f"roll training {dice(state, P1, 'training')}"
    ways = play(state, "reroll sword arrow"), play(state, "reroll sword training", rolled)
    return [{a.split()[1] for a in legal(way) if a.startswith(verb)} for way in ways]


@clause("SB-10")
@pairs(
    "training_window",
    "special_training",
    {
        ("just_rolled", "none"): [set(), {"red:s"}],
        ("just_rolled", "promote"): [set(), {"red:s", "hero:s"}],
        ("any_round", "none"): [{"red:s"}, {"red:s"}],
        ("any_round", "promote"): [{"red:s", "hero:s"}, {"red:s", "hero:s"}],
    },
)
def test_a_special_die_that_may_train_does_so_when_the_others_do(both, expected):
    state = table("step: reroll", "p1 training: hero:s red:s", **HEROES, **both)
    assert trainings(state, "promote") == expected


@clause("SB-8", "SB-10")
@pairs(
    "promoted_face",
    "special_training",
    {
        ("cross", "none"): "red:x",
        ("cross", "promote"): "hero:x red:x",
        ("kept", "none"): "red:s",
        ("kept", "promote"): "hero:ss red:s",
    },
)
def test_a_promoted_special_die_is_turned_as_the_others_are(both, expected):
    state = table("step: train", "p1 training: hero:ss red:s", **HEROES, **both)
    assert dice(promoting_all(state), P1, "sword") == expected


@clause("SB-8", "SB-10")
@pairs(
    "promoted_face",
    "training_window",
    {
        ("cross", "just_rolled"): "",
        ("cross", "any_round"): "red:x",
        ("kept", "just_rolled"): "",
        ("kept", "any_round"): "red:s",
    },
)
def test_a_die_that_is_promoted_late_is_turned_as_the_others_are(both, expected):
    state = play(table("step: reroll", "p1 training: red:s", **both), "reroll sword arrow")
    assert dice(promoting_all(state), P1, "sword") == expected


def promoting_all(state):
    while state.step == Step.TRAIN:
        state = play(state, next(a for a in legal(state) if a.startswith("promote")))
    return state


@clause("SB-11")
@pairs(
    "training_window",
    "traded_die",
    {
        ("just_rolled", "supply"): (False, ("red", "red")),
        ("just_rolled", "removed"): (False, ("red",)),
        ("any_round", "supply"): (True, ("red", "red")),
        ("any_round", "removed"): (True, ("red",)),
    },
)
def test_a_die_that_is_traded_late_goes_where_the_others_do(both, expected):
    may_wait, supply = expected
    state = table("step: reroll", "p1 training: red:ss", **TWO_RED, **both)
    assert trainings(state, "trade") == [{"red:ss"} if may_wait else set(), {"red:ss"}]
    ways = [("reroll sword training", "roll training red:ss"), ("reroll sword arrow",)]
    for way in ways[: 1 + may_wait]:
        assert play(state, *way, "trade red:ss sword").supply(P1) == supply


@clause("SB-18")
@pairs(
    "second_phase_start",
    "second_phase_end",
    {
        ("next_round", "never"): (False, True),
        ("next_round", "on_resupply"): (False, False),
        ("immediately", "never"): (True, True),
        ("immediately", "on_resupply"): (True, False),
    },
)
def test_a_supply_runs_empty_and_a_trade_refills_it_in_the_same_round(both, expected):
    state = table("p1 sword: red:x", **TWO_RED, **both)
    state = play(state, "place red training", "assign training")
    in_this_round = state.second_phase
    state = play(state, "place red training", "reroll arrow training", "roll training red:ss")
    state = play(state, "trade red:ss training")
    assert state.second_phase == in_this_round
    state = play(state, "reroll sword arrow")
    assert (state.round, (in_this_round, state.second_phase)) == (2, expected)
