"""A kept answer is the one that the rulebook would give now.

Each cache is asked about inputs that differ in every part of its key, one part at a time. So a key
that lacks a part gives one input the answer of another.
"""

from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import combinations, product

import pytest
from hypothesis import given

from boardrules import smolbatl
from boardrules._core.errors import Illegal
from boardrules.smolbatl import Color, Die, Field, Pieces, Step
from boardrules.smolbatl._pieces import Side
from boardrules.smolbatl._play import offer
from boardrules.smolbatl._rulebook import play
from boardrules.smolbatl._state import FOLLOWER, LEADER, Phase, Round, Table
from boardrules.testing._laws import every_decision
from tests.helpers import P1, P2
from tests.house_rules.examples import house
from tests.spec.games import SMOLBATL_GAMES, states

DICE = RED_X, RED_SS, GREEN_AA = Die("red", "x"), Die("red", "ss"), Die("green", "aa")
PILES = [(), (RED_X,), (RED_SS,), (GREEN_AA, RED_SS)]  # With two slots, the last is full.
TOKENS = [(), (Color.RED,), (Color.GREEN,), (Color.GREEN, Color.RED)]
SUPPLIES = [(), ("red",), ("green",)]
PAIRS = list(combinations(Field, 2))
DECISIONS = [
    smolbatl.Done(),
    *map(smolbatl.Assign, Field),
    *map(smolbatl.Reroll, PAIRS),
    *(smolbatl.Place(*parts) for parts in product(("red", "green"), Field)),
    *(smolbatl.Move(*parts) for parts in product(DICE, Field, Field)),
    *(kind(*p) for kind in (smolbatl.Promote, smolbatl.Trade) for p in product(DICE, Field)),
]


def side(dice=((), (), ()), tokens=((), (), ()), supply=(), player=P1):
    return Side(player, *map(Pieces, dice, tokens), supply)


def turn(role, step, second_phase=False, **choices):
    round = Round(1, (1, 1), Phase.SECOND if second_phase else Phase.FIRST)
    return partial(Table, round, role, step, **choices)


def tables(turns, sides, role):
    """Seat each side in this role, at each turn, across from an empty board."""
    other = side(player=P2)
    for at, one in product(turns, sides):
        yield at(one, other) if role is LEADER else at(other, one)


def tables_of_every_step():
    phases = False, True
    boards = [side(dice, supply=s) for dice in product(PILES, repeat=3) for s in SUPPLIES]
    yield from tables([turn(LEADER, Step.PLACE, phase) for phase in phases], boards, LEADER)
    assigning = [turn(LEADER, Step.ASSIGN, p, placed=field) for p in phases for field in Field]
    responding = [turn(FOLLOWER, Step.RESPOND, p, assigned=f) for p in phases for f in Field]
    yield from tables(assigning + responding, boards, FOLLOWER)
    rerolling = [turn(role, Step.REROLL, picked=p) for role in (LEADER, FOLLOWER) for p in PAIRS]
    yield from tables(rerolling, [side()], LEADER)
    fronts = PILES[0], PILES[-1]
    boards = [
        side(dice, tokens)
        for dice in product(fronts, fronts, PILES[1:])
        for tokens in product(TOKENS, repeat=3)
        if max(Counter(sum(tokens, ())).values(), default=0) <= 2
    ]
    yield from tables([turn(LEADER, Step.TRAIN, picked=pair) for pair in PAIRS[:2]], boards, LEADER)
    boards = [side(dice) for dice in product(PILES, repeat=3)]
    yield from tables([turn(LEADER, Step.TRAIN, picked=pair) for pair in PAIRS[:2]], boards, LEADER)


def accepted_by_the_rulebook(table, actions, rules):
    for action in actions:
        with suppress(Illegal):
            play(table, action, rules)
            yield action


@pytest.mark.parametrize(
    "readings",
    [
        {},
        {
            "assignment": "same_field",
            "follower_reroll": "same_fields",
            "training_window": "any_round",
        },
        {"other_moves": "one"},
    ],
    ids=["default", "other", "other moves"],
)
def test_kept_decisions_are_those_that_the_rulebook_accepts_on_small_tables(readings):
    rules = smolbatl.Rules(slots=2, tokens=2, **readings)
    for table in tables_of_every_step():
        expected = Counter(accepted_by_the_rulebook(table, DECISIONS, rules))
        for _ in "learned", "remembered":
            assert Counter(offer(table, rules)) == expected


@given(SMOLBATL_GAMES)
def test_kept_decisions_are_those_that_the_rulebook_accepts_in_play(record):
    for state in states(record):
        accepted = accepted_by_the_rulebook(state._table, every_decision(state), state.rules)
        assert set(smolbatl.legal_actions(state)) == set(accepted)


def test_rules_that_differ_in_any_one_option_share_no_cache():
    others = {option.name: option.values[-1] for option in smolbatl.OPTIONS if option.is_reading}
    others |= dict.fromkeys(["life", "slots", "red_dice", "green_dice", "tokens", "round_limit"], 1)
    others |= dict.fromkeys(["red_faces", "green_faces"], "s s s s s s")
    others |= {"special_dice": ((smolbatl.SpecialDie("hero", "s s s s s s"),), ())}
    assert set(others) == {option.name for option in smolbatl.OPTIONS}
    default = smolbatl.Rules()
    for name, value in others.items():
        assert smolbatl.Rules(**{name: value})._cache is not default._cache, name


def test_a_house_rule_is_not_given_the_decisions_kept_for_the_standard_rules():
    standard, strict = smolbatl.Rules(), house(smolbatl, may_promote=lambda self, die: False)()
    position = "step: train\np1 training: red:ss"
    for rules, is_listed in (standard, True), (strict, False):
        listed = smolbatl.legal_actions(smolbatl.parse_position(position, rules))
        assert (smolbatl.Promote(RED_SS, Field.SWORD) in listed) == is_listed


def test_a_full_cache_starts_again(monkeypatch):
    monkeypatch.setattr("boardrules._core.speed._MOST_KEPT", 1)
    rules = smolbatl.Rules(life=999)
    for die in ("red:s", "green:a"):
        state = smolbatl.parse_position(f"step: train\np1 training: {die}", rules)
        assert str(smolbatl.legal_actions(state)[0]) == f"promote {die} sword"
    assert len(rules._cache) == 1


def test_a_state_equals_no_other_kind_of_value():
    assert smolbatl.new_game() != smolbatl.format_position(smolbatl.new_game())
