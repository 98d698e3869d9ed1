"""Rolls and training, against the model. A docstring gives the bounds, for the rulebook."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from boardrules import smolbatl
from tests.helpers import Draws, clause
from tests.spec import invariants
from tests.spec.exhaustive.cases import PLAYERS
from tests.spec.exhaustive.tables import (
    ALL_NAMES,
    BARE,
    FACES,
    FILLS,
    NAMES,
    PAIRS,
    PATTERNS,
    READINGS,
    ROLES,
    actions,
    in_field,
    tables,
    try_all,
    two_dice,
)
from tests.spec.models.smolbatl import COLORS, FIELDS, FRONT, write_roll

pytestmark = pytest.mark.slow

TRAINING = ("promote", "trade", "done")
TRAINEES = [f"{name}:{face}" for name in NAMES for face in ("x", "s", "sa")]


def best_roll(twins):
    due = twins.model.dice_to_roll()
    return write_roll([(field, die.name, max(die.faces, key=len)) for field, die in due])


@clause("SB-2")
def test_every_face():
    """Every face of up to six symbols on each kind of die: in each front field, and in training."""
    assert (smolbatl.Rules().red_faces, smolbatl.Rules().green_faces) == (
        "x x s s s ss",
        "x x a a a aa",
    )
    dice = [(f"{name}:{face}",) for name in NAMES for face in FACES]
    own = [in_field(field, die, ()) for field in FRONT for die in dice]
    facing = [BARE, (("green:aaaaaa",), ("red:ssssss",), ())]
    for twins in tables(step="battle", own=own, other=facing, own_tokens=BARE, other_tokens=BARE):
        twins.compare_attacks()
    own = [in_field("training", die, ()) for die in dice]
    try_all(tables(step="train", actor=PLAYERS, own=own, own_tokens=BARE, spare=1), *TRAINING)


@clause("SB-2")
def test_a_die_has_only_its_own_faces():
    """Each kind of die, rolled to each face of every die that its owner or the opponent has."""
    faces = dict(zip(ALL_NAMES, ("x s", "a aa", "sa ss", "ssa saa"), strict=True))
    options = {f"{name}_faces": " ".join([two] * 3) for name, two in faces.items()}
    for name, holder in product(ALL_NAMES, ("own", "other")):
        supplies = {"own_supply": (), "other_supply": ()}
        supplies[f"{holder}_supply"] = tuple(other for other in ALL_NAMES if other != name)
        rolling = {"step": "roll", "actor": PLAYERS, "picked": PAIRS[0], "other": BARE}
        for twins in tables(own=((f"{name}:x",), (), ()), **rolling, **supplies, **options):
            rolls = (f"roll sword {name}:{face}" for two in faces.values() for face in two.split())
            assert len(twins.try_each(rolls)) == 2


@clause("SB-9")
def test_picking_two_fields():
    """Each pair, with each field empty or not, for both players in both roles, after each pick of
    the leader's and under each reading; and on to the next player's turn.
    """
    for twins in tables(
        ROLES,
        step="reroll",
        own=list(product((0, 1), repeat=3)),
        picked=PAIRS,
        follower_reroll=READINGS["follower_reroll"],
        times=2,
    ):
        for picked in twins.try_each(actions(twins, "reroll")):
            if picked.model.step == "roll":
                picked.play(best_roll(picked))
            for trained in picked.try_each(actions(picked, *TRAINING)):
                trained.try_each(["done"])


def small_rolls(most):
    piles = [
        tuple(f"{name}:x" for name in names)
        for count in range(most + 1)
        for names in combinations_with_replacement(NAMES, count)
    ]
    return [
        {"picked": pair, "own": tuple(dict(zip(pair, both, strict=True)).get(f) for f in FIELDS)}
        for pair, both in product(PAIRS, product(piles, repeat=2))
        if 0 < len(both[0] + both[1]) <= most and (both[0] + both[1]).count("hero:x") < 3
    ]


@clause("SB-9")
def test_odds_and_sampling():
    """Every mix of up to three dice in each pair of fields, with every way that they can fall; and
    the odds of each field of both players.
    """
    for twins in tables(small_rolls(3), step="roll"):
        twins.compare_odds()
        twins.compare_field_odds()
        throws = list(
            product((0, 0.17, 0.34, 0.5, 0.67, 0.999), repeat=len(twins.model.dice_to_roll()))
        )
        drawn = Counter(smolbatl.sample_chance(twins.state, Draws(*throw)) for throw in throws)
        shares = {str(roll): Fraction(count, len(throws)) for roll, count in drawn.items()}
        twins.agree("SB-9", "sampling", shares, twins.model.odds())


@clause("SB-9")
def test_the_odds_of_many_dice():
    """Up to 8 like dice in each field, alone or beside another, with every way that they fall."""
    piles = [(f"{c}:x",) * n + more for c in COLORS for n in range(9) for more in ((), ("hero:s",))]
    cases = [
        {"picked": p, "own": in_field(f, pile, ())} for p in PAIRS for f in p for pile in piles
    ]
    for twins in tables(cases, step="roll", slots=9, other=BARE):
        twins.compare_odds()
        twins.compare_field_odds(most_dice=9)


@clause("SB-2", "SB-9")
def test_results():
    """Every result of up to two dice, and each with one die missing, added, misplaced or showing
    what it cannot; and up to 12 dice in one field.
    """
    large = [
        {"picked": pair, "slots": 12, "own": in_field(field, count, 1)}
        for pair, count in product(PAIRS, range(3, 13))
        for field in pair
    ]
    for twins in tables(small_rolls(2) + large, step="roll", actor=PLAYERS):
        due = twins.model.dice_to_roll()
        throw = [(field, die.name, die.faces[0]) for field, die in due]
        for n, (field, name, face) in enumerate(throw):
            changes = [[], *([(f, name, face)] * count for f in FIELDS for count in (1, 2))]
            changes += [[(field, other, face)] for other in NAMES]
            changes += [[(field, name, other)] for other in FACES[:7]]
            for change in changes:
                if results := throw[:n] + change + throw[n + 1 :]:
                    twins.offer(write_roll(results))
        twins.try_each(twins.model.odds() if len(due) <= 2 else [])
        twins.play(str(smolbatl.sample_chance(twins.state, Draws(*[0.999, 0.4] * 7))))


@clause("SB-10")
@pytest.mark.parametrize("actor", PLAYERS)
def test_promoting(actor):
    """Each kind of die showing a cross, a single or a double, with every pattern of the front
    fields, for both players in both roles and under each reading.
    """
    own = [(*front, (die,)) for front in product(FILLS, repeat=2) for die in TRAINEES]
    readings = {name: READINGS[name] for name in ("special_training", "promoted_face")}
    try_all(tables(step="train", actor=actor, leads=[True, False], own=own, **readings), "promote")


@clause("SB-10", "SB-11", "SB-20")
def test_when_training_is_offered():
    """After each pair of fields, each empty or not, with each kind of trainee, for both players in
    both roles and under each reading of the window.
    """
    trainees = [(), *((die,) for die in ("red:x", "green:a", "red:ss", "green:aa", "hero:sa"))]
    for twins in tables(
        ROLES,
        step="reroll",
        own=[(*front, die) for front in product((0, 1), repeat=2) for die in trainees],
        follower_reroll="free",
        training_window=READINGS["training_window"],
        times=2,
    ):
        for picked in twins.try_each(actions(twins, "reroll")):
            if picked.model.step == "roll":
                picked.play(best_roll(picked))
            for text in actions(picked, *TRAINING):
                picked.offer(text)


@clause("SB-11")
@pytest.mark.parametrize("actor", PLAYERS)
def test_trading(actor):
    """Each kind of die with every face; each double with every pattern of tokens or of dice, and
    with 0 to 2 tokens of each color left; for both players and under each reading.
    """
    train = {"step": "train", "actor": actor, "traded_die": READINGS["traded_die"]}
    own = [in_field("training", (f"{name}:{face}",)) for name in NAMES for face in FACES]
    try_all(tables(**train, own=own, spare=1), "trade")
    doubles = [(f"{name}:ss",) for name in NAMES]
    own = [in_field("training", die) for die in doubles]
    try_all(tables(**train, own=own, own_tokens=PATTERNS, spare=1), "trade")
    fronts = [(*front, die) for front in product(FILLS, repeat=2) for die in doubles]
    try_all(tables(**train, own=fronts, own_supply=["some", ()], spare=1), "trade")
    used = [
        in_field(field, ("red",) * red + ("green",) * green, ())
        for field, red, green in product(FIELDS, range(3), range(3))
    ]
    for twins in tables(**train, own=own, own_tokens=used, spare=[0, 1]):
        for traded in twins.try_each(actions(twins, "trade")):
            traded.compare_components()


@clause("SB-12")
@pytest.mark.parametrize("role", ROLES, ids=str)
def test_training_at_will(role):
    """Every order of promotions and trades of up to two dice, stopping anywhere, and runs of up to
    eight; by default no other move, in either phase; and going on after filling a field of up to 8
    slots, or after the last token of one color or both.
    """

    def explore(twins):
        others = actions(twins, "place", "move", "assign", "reroll")
        assert not twins.try_each(others)
        for after in twins.try_each(actions(twins, *TRAINING)):
            if after.model.step == "train":
                explore(after)

    piles = [
        pile
        for count in (1, 2)
        for pile in combinations_with_replacement(["green:a", "green:aa", "red:ss"], count)
    ]
    roomy = {"step": "train", "own_tokens": BARE, "spare": 8, "other_moves": "none", **role}
    for twins in tables(**roomy, phase=["no", "yes"], own=[(1, 0, p) for p in piles], times=2):
        explore(twins)
    for slots, field in product(range(2, 9), FIELDS):
        own = (*in_field(field, slots - 1, 0)[:2], ("green:aa", "red:ss"))
        nearly_full = {"slots": slots, "own": own, "own_tokens": in_field(field, slots - 1, 0)}
        try_all(tables(**roomy | nearly_full), *TRAINING)
    used = [((), (), tokens) for tokens in ((), ("red",), ("green",), ("red", "green"))]
    own = [((), (), dice) for dice in two_dice("ss")]
    for twins in tables(**roomy | {"own_tokens": used, "spare": [0, 1]}, own=own, slots=2):
        if twins.model.step == "train":
            explore(twins)
    for color, count, verbs in product(COLORS, range(3, 9), product(TRAINING[:2], repeat=2)):
        (twins,) = tables(**roomy, own=((), (), (f"{color}:ss",) * count))
        for n in range(count):
            twins.play(f"{verbs[n % 2]} {color}:ss sword")


@clause("SB-8", "SB-12", "SB-20")
@pytest.mark.parametrize("role", ROLES, ids=str)
def test_the_move_that_ends_a_training(role):
    """Under `other_moves=one`, every move with every pattern of the fields, after each pair was
    rolled, in either phase; each kind of die and face from each field; and every move after a
    promotion or a trade. All for both players in both roles.
    """
    train = {"step": "train", "other_moves": "one", **role}
    try_all(tables(**train, own=PATTERNS, picked=PAIRS, phase=["no", "yes"]), "move", *TRAINING)
    own = [in_field(field, (die,), ()) for field in FIELDS for die in TRAINEES]
    try_all(tables(**train, own=own), "move")
    own = [(*front, ("red:ss",)) for front in product(FILLS, repeat=2)]
    for twins in tables(**train, own=own, spare=1):
        trained = twins.try_each(actions(twins, *TRAINING))
        for after in trained:
            after.try_each(actions(after, "move", "done"))


@clause("SB-13")
def test_tokens_and_slots():
    """Every count of dice and tokens in each field: its layout and its battle, with every number
    of slots; and up to six slots, each die that then comes, goes or is rolled, and each new token.
    """

    def counts(most_slots):
        return [
            {"slots": slots, "own": in_field(f, dice, 1), "own_tokens": in_field(f, tokens, 0)}
            for slots, f in product(range(1, most_slots + 1), FIELDS)
            for dice, tokens in product(range(slots + 1), repeat=2)
        ]

    for twins in tables(counts(12), step="battle", actor=PLAYERS):
        invariants.assert_tokens_are_covered_only_in_full_fields(twins.state)
        twins.compare_components()
    cases = counts(6)
    try_all(tables(cases, step="place", phase="yes", own_supply=1), "place", "move")
    trainee = [c | {"own": (*c["own"][:2], ("red:ss",))} for c in cases]
    try_all(tables(trainee, step="train", spare=1), "promote", "trade")
    for twins in tables(cases, step="roll"):
        twins.play(best_roll(twins))
