"""Smol Batl up to the reroll, against the model. A docstring gives the bounds, for the rulebook."""

from itertools import combinations_with_replacement, product

import pytest

from boardrules import smolbatl
from tests.helpers import Draws, clause
from tests.spec.examples.scenes import HERO
from tests.spec.exhaustive.cases import PLAYERS, each
from tests.spec.exhaustive.tables import (
    ALL_NAMES,
    BARE,
    FACES,
    NAMES,
    PATTERNS,
    PHASES,
    READINGS,
    SUPPLIES,
    actions,
    in_field,
    tables,
    try_all,
    two_dice,
)
from tests.spec.models.smolbatl import FIELDS
from tests.spec.twins import SmolBatlTwins

pytestmark = pytest.mark.slow

BOTH_PHASES = ["no", "yes"]
SOME_OR_NONE = ["some", ()]


@clause("SB-1")
def test_the_components():
    """Every number of each kind of dice, of tokens and of slots; life up to 30, and 1,000."""
    printed = {"life": 20, "slots": 6, "red_dice": 4, "green_dice": 4, "tokens": 6}
    assert smolbatl.new_game().rules == smolbatl.Rules(**printed)
    sets = [(), (HERO,), (HERO, HERO), (HERO, smolbatl.SpecialDie("imp", "x x x x x a"))]
    cases = [
        *(
            {"red_dice": red, "green_dice": green, "special_dice": special}
            for red, green, special in product(range(9), range(9), product(sets, repeat=2))
            if red or green
        ),
        *({"tokens": tokens, "slots": slots} for tokens in range(37) for slots in range(1, 13)),
        *({"life": life} for life in [*range(1, 31), 1000]),
    ]
    for options in cases:
        SmolBatlTwins(smolbatl.Rules(**options)).compare_components()


@clause("SB-3")
def test_the_draw():
    """Both results, under each value of each reading, with and without special dice."""
    options = [{name: value} for name, values in READINGS.items() for value in values]
    for case, _ in each(options, special_dice=list(product([(), (HERO,)], repeat=2))):
        twins = SmolBatlTwins(smolbatl.Rules(**case))
        twins.compare_odds()
        draws = [smolbatl.sample_chance(twins.state, Draws(x)) for x in (0, 0.499, 0.5, 0.999)]
        assert [str(draw.leader) for draw in draws] == ["p1", "p1", "p2", "p2"]
        starts = ["start p1", "start p2"]
        for started in twins.try_each([*starts, "place red sword", "done"]):
            assert not started.try_each(starts)


def counts_in_one_field(key, others):
    return [
        {"slots": slots, key: in_field(field, count, others), "assigned": field}
        for slots, field in product(range(1, 13), FIELDS)
        for count in sorted({0, slots // 2, slots - 1, slots})
    ]


@clause("SB-4")
def test_room_for_dice():
    """Every number of slots, with each field empty, half full, one short or full of dice."""
    cases = counts_in_one_field("own", 1)
    try_all(tables(cases, step=["place", "respond"], actor=PLAYERS), "place", "move")
    trainee = [c | {"own": (*c["own"][:2], ("red:s",))} for c in cases]
    try_all(tables(trainee, step="train", actor=PLAYERS), "promote")


@clause("SB-4")
def test_room_for_tokens():
    """Every number of slots, with each field empty, half full, one short or full of tokens."""
    own = [in_field("training", (die,)) for die in ("red:ss", "green:aa")]
    cases = counts_in_one_field("own_tokens", 0)
    try_all(tables(cases, step="train", actor=PLAYERS, own=own, spare=1), "trade")


@clause("SB-5")
@pytest.mark.parametrize("actor", PLAYERS)
def test_placing(actor):
    """Every pattern of empty, part-filled and full fields, with each mix of kinds in the supply,
    for both players and phases; every such pattern of tokens.
    """
    place = {"step": "place", "actor": actor, "phase": BOTH_PHASES}
    try_all(tables(**place, own=PATTERNS, own_supply=SUPPLIES), "place")
    try_all(tables(**place, own_tokens=PATTERNS), "place")


@clause("SB-6")
@pytest.mark.parametrize("actor", PLAYERS)
def test_assigning(actor):
    """Every pattern of the follower's fields, with and without a supply, for both players, each
    phase, each field placed in, and all readings.
    """
    bindings = [
        {"assignment": "free"},
        *({"assignment": "same_field", "placed": f} for f in FIELDS),
    ]
    cases = tables(
        bindings,
        step="assign",
        actor=actor,
        phase=PHASES,
        other=PATTERNS,
        other_supply=SOME_OR_NONE,
        blocked_assignment=READINGS["blocked_assignment"],
    )
    try_all(cases, "assign")


@clause("SB-6")
def test_what_binds_an_assignment():
    """Each field that the leader's die is placed in or moved to, or none, under all readings."""
    cases = tables(
        step="place",
        actor=PLAYERS,
        phase=BOTH_PHASES,
        own=[BARE, (1, 1, 1), ("full",) * 3],
        own_supply=[1, 2, ()],
        assignment=READINGS["assignment"],
        blocked_assignment=READINGS["blocked_assignment"],
        times=2,
    )
    try_all(cases, "place", "move")


@clause("SB-7")
@pytest.mark.parametrize("actor", PLAYERS)
def test_responding(actor):
    """Each assigned field, with every pattern of the follower's fields and each mix of kinds in
    the supply, for both players.
    """
    axes = {"own": PATTERNS, "own_supply": SUPPLIES, "assigned": list(FIELDS)}
    try_all(tables(step="respond", actor=actor, **axes), "place")


@clause("SB-5", "SB-7", "SB-19")
def test_telling_dice_apart():
    """Every two dice, like or unlike, in the supply or in each field, for both players in both
    roles; with faces of their own, or the same for every name.
    """
    faces = [{}, {f"{name}_faces": "x x s s a a" for name in ALL_NAMES}]
    supplies = list(combinations_with_replacement(ALL_NAMES, 2))
    deploying = {"step": ["place", "respond"], "actor": PLAYERS, "other": BARE}
    try_all(tables(faces, own=BARE, own_supply=supplies, **deploying), "place")
    own = [in_field(field, dice, ()) for field in FIELDS for dice in two_dice("x", "s")]
    try_all(tables(faces, own=own, phase="yes", **deploying), "move")


@clause("SB-8")
def test_turning_to_a_cross():
    """Each kind of die with every face, moved from each field or promoted under each reading; and
    each kind placed, with or without a cross of its own.
    """
    dice = [(f"{name}:{face}",) for name in NAMES for face in FACES]
    own = [in_field(field, die, ()) for field in FIELDS for die in dice]
    try_all(tables(step=["place", "respond"], actor=PLAYERS, phase="yes", own=own), "move")
    promoting = {"promoted_face": READINGS["promoted_face"], "special_training": "promote"}
    own = [in_field("training", die, ()) for die in dice]
    try_all(tables(step="train", actor=PLAYERS, own=own, times=2, **promoting), "promote")
    faces = [{f"{n}_faces": f for n in NAMES} for f in ("s s a a ss aa", "x x x x x s")]
    placing = {"own": BARE, "other": BARE, "own_supply": NAMES, "phase": BOTH_PHASES}
    try_all(tables(faces, step=["place", "respond"], actor=PLAYERS, times=4, **placing), "place")


@clause("SB-18")
@pytest.mark.parametrize("step", ["place", "respond", "train", "battle"])
def test_the_second_phase(step):
    """Supplies of 0 to 2 dice for each player, in each phase and under all readings, through each
    placement, move, trade and new round.
    """
    cases = tables(
        step=step,
        actor=PLAYERS,
        phase=PHASES,
        own=((), 1, ("red:ss",)),
        own_supply=[(), 1, 2],
        other_supply=[(), 1, 2],
        second_phase_start=READINGS["second_phase_start"],
        second_phase_end=READINGS["second_phase_end"],
        own_life=90,
        other_life=90,
        spare=1,
        times=6 if step == "battle" else 2,
    )
    try_all(cases, "place", "move", "trade", "done")


@clause("SB-19")
@pytest.mark.parametrize("actor", PLAYERS)
def test_moving(actor):
    """Each die to each field, for the leader and for each assignment, with every pattern of
    fields, with and without a supply, for both players and each phase.
    """
    steps = [{"step": "place"}, *({"step": "respond", "assigned": field} for field in FIELDS)]
    cases = tables(steps, actor=actor, phase=PHASES, own=PATTERNS, own_supply=SOME_OR_NONE)
    try_all(cases, "move", "place red sword", "done")


@clause("SB-20")
@pytest.mark.parametrize("step", ["place", "assign", "respond"])
def test_skipping_a_deployment(step):
    """Boards with no die, one die or no room, with and without a supply, for both players, both
    phases and all readings of SB-6.
    """
    boards = [BARE, (0, 1, 0), ("full",) * 3]
    for twins in tables(
        step=step,
        actor=PLAYERS,
        phase=BOTH_PHASES,
        own=boards,
        other=boards,
        own_supply=SOME_OR_NONE,
        other_supply=SOME_OR_NONE,
        assignment=READINGS["assignment"],
        blocked_assignment=READINGS["blocked_assignment"],
    ):
        assert twins.try_each([*actions(twins, "assign", "done"), min(twins.model.legal())])
