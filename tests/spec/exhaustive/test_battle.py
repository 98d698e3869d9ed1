"""Battles and endings, against the model. A docstring gives the bounds, for the rulebook.

Twins are compared as they are made, and a position at the step ``battle`` opens after it.
"""

from itertools import product

import pytest

from tests.helpers import clause
from tests.spec.exhaustive.cases import PLAYERS
from tests.spec.exhaustive.tables import (
    BARE,
    NAMES,
    PHASES,
    READINGS,
    ROLES,
    in_field,
    tables,
    two_dice,
)
from tests.spec.models.smolbatl import FACING, FIELDS, FRONT, SYMBOL, TOKEN
from tests.spec.twins import CONCESSIONS

pytestmark = pytest.mark.slow

NO_TOKENS = {"own_tokens": BARE, "other_tokens": BARE}


def showing(swords=0, arrows=0, most=2):
    """Return red and green dice that show this much, ``most`` symbols to a die."""
    return tuple(
        f"{name}:{symbol * min(most, count - start)}"
        for name, symbol, count in (("red", "s", swords), ("green", "a", arrows))
        for start in range(0, count, most)
    )


def of_kind(field, count):
    return showing(swords=count) if field == "sword" else showing(arrows=count)


def fight(cases):
    for twins in cases:
        twins.compare_attacks()


def lives_after(lowest, highest):
    """Yield battles that leave each pair of lives in the range."""
    for (own, other), before in product(product(range(lowest, highest + 1), repeat=2), (1, 3)):
        lives = max(own, before), max(other, before)
        yield {
            "own_life": lives[0],
            "other_life": lives[1],
            "own": (showing(swords=lives[1] - other), (), None),
            "other": (showing(swords=lives[0] - own), (), None),
        } | NO_TOKENS


@clause("SB-14")
@pytest.mark.parametrize("field", FRONT)
def test_facing_fields(field):
    """Up to 3 swords and 3 arrows in a front field and in the one that faces it, for both players;
    each kind of die with each symbol on both sides; and every two dice on either side.
    """
    piles = [showing(*counts) for counts in product(range(4), repeat=2)]
    singles = [(f"{name}:{face}",) for name in NAMES for face in ("s", "a", "ssa", "saa")]
    two, plain = two_dice("s", "a", "sa"), [(), showing(3, 3)]
    for own, other in (piles, piles), (singles, singles), (two, plain), (plain, two):
        own = [in_field(field, pile) for pile in own]
        other = [in_field(FACING[field], pile) for pile in other]
        fight(tables(step="battle", actor=PLAYERS, own=own, other=other, **NO_TOKENS))


@clause("SB-15")
@pytest.mark.parametrize("field", FRONT)
@pytest.mark.parametrize("attack_tokens", READINGS["attack_tokens"])
def test_tokens(field, attack_tokens):
    """Up to 2 symbols and 2 tokens on each side of an attack, with or without pieces of the other
    kind, for both players and under each reading; and up to 6 tokens on each side.
    """
    facing = FACING[field]

    def side(whose, where, most_symbols, most_tokens, strays):
        return [
            {
                whose: in_field(
                    where, of_kind(field, symbols) + (f"red:{SYMBOL[facing]}",) * stray
                ),
                f"{whose}_tokens": in_field(where, (TOKEN[field],) * n + (TOKEN[facing],) * stray),
            }
            for symbols, n, stray in product(
                range(most_symbols + 1), range(most_tokens + 1), strays
            )
        ]

    battle = {"step": "battle", "attack_tokens": attack_tokens}
    few = side("own", field, 2, 2, (0, 1)), side("other", facing, 2, 2, (0, 1))
    fight(tables(*few, actor=PLAYERS, **battle))
    fight(tables(side("own", field, 1, 6, (0,)), side("other", facing, 0, 6, (0,)), **battle))


@clause("SB-15")
def test_the_training_ground_takes_no_part():
    """Each kind of piece in training, on each side, against an attack of each kind or none."""
    dice = [(), showing(2), showing(0, 2), ("hero:sa",)]
    for twins in tables(
        step="battle",
        actor=PLAYERS,
        own=[((), (), pile) for pile in dice],
        own_tokens=[((), (), pile) for pile in ((), ("red",), ("green",))],
        other=[(showing(s), showing(0, a), None) for s, a in product((0, 2), repeat=2)],
        attack_tokens=READINGS["attack_tokens"],
    ):
        twins.compare_attacks()


@clause("SB-16")
def test_damage():
    """Each of the four attacks 2 short of its defense, level, or 1 or 3 over it, with life of 1, 3
    or 20; and one attack of each size up to 36.
    """

    def front(sword, arrow):
        return showing(2 + sword, 2, most=6), showing(2, 2 + arrow, most=6), None

    margins = list(product((-2, 0, 1, 3), repeat=2))
    boards = [front(*pair) for pair in margins]
    lives = [{"own_life": own, "other_life": other} for own, other in ((1, 20), (20, 3), (20, 20))]
    fight(tables(lives, step="battle", actor=PLAYERS, own=boards, other=boards, **NO_TOKENS))
    large = [(showing(n, most=6), showing(0, n, most=6), None) for n in range(37)]
    fight(tables(step="battle", actor=PLAYERS, own=large, times=3))


@clause("SB-17")
def test_switching_roles():
    """Rounds 1 to 30, either leader and each phase, with damage to either player, both or none."""
    blows = [(showing(swords), (), None) for swords in (0, 1)]
    calm = {"own_life": 9, "other_life": 9, "rounds_left": None, **NO_TOKENS}
    rounds = list(range(1, 31))
    cases = tables(
        step="battle", actor=PLAYERS, round=rounds, phase=PHASES, own=blows, other=blows, **calm
    )
    assert {twins.state.round for twins in cases} >= {number + 1 for number in rounds}


@clause("SB-21", "SB-22")
@pytest.mark.parametrize("double_knockout", READINGS["double_knockout"])
def test_knockouts(double_knockout):
    """Every pair of lives from -5 to 3, with either leader, in the last round or not, and under
    each reading.
    """
    cases = tables(
        list(lives_after(-5, 3)),
        step="battle",
        actor=PLAYERS,
        rounds_left=[None, 0],
        double_knockout=double_knockout,
    )
    assert {twins.state.life for twins in cases} == set(product(range(-5, 4), repeat=2))


@clause("SB-23")
def test_conceding():
    """Either player, at each step of each role and in each phase, and after each ending."""
    steps = ["place", "assign", "respond", "reroll", "roll", "train"]
    for twins in tables(ROLES, step=steps, phase=PHASES, own=(1, 0, ("red:ss",)), times=5):
        conceded = twins.try_each(CONCESSIONS)
        assert len(conceded) == 2 or twins.state.outcome
        assert not any(over.try_each([*CONCESSIONS, "done"]) for over in conceded)
    for twins in [*tables(list(lives_after(-1, 1)), step="battle", rounds_left=0), *stalemates()]:
        assert not twins.try_each(CONCESSIONS)


def stalemates():
    empty = {"own": BARE, "other": BARE, "own_supply": (), "other_supply": ()}
    return tables(step="battle", actor=PLAYERS, **empty, **NO_TOKENS)


def last_die(whose):
    return [
        {whose: BARE, f"{whose}_supply": ()},
        *({whose: BARE, f"{whose}_supply": (name,)} for name in NAMES),
        *(
            {whose: in_field(field, (f"{name}:x",), ()), f"{whose}_supply": ()}
            for field, name in product(FIELDS, NAMES)
        ),
    ]


@clause("SB-21", "SB-22")
def test_knockouts_whatever_is_left():
    """Each player with no die, or one of each kind in each place, and left at -1, 0 or 1 life."""
    blows = {"own_tokens": (("red",) * 2, (), ()), "other_tokens": (("red",) * 2, (), ())}
    lives = {"own_life": [1, 2, 3], "other_life": [1, 2, 3]}
    cases = tables(
        last_die("own"),
        last_die("other"),
        step="battle",
        attack_tokens="unblockable",
        **blows,
        **lives,
    )
    assert {twins.state.life for twins in cases} == set(product((-1, 0, 1), repeat=2))


@clause("SB-24")
def test_stalemate():
    """Each player with no die, or one of each kind in each place; and with no dice, a token or
    none in each front field, under each reading, in the last round or not.
    """
    battle = {"step": "battle", "actor": PLAYERS, "rounds_left": [None, 0]}
    cases = [*tables(last_die("own"), last_die("other"), **battle, **NO_TOKENS)]
    tokens = [(*front, None) for front in product([(), ("red",), ("green",)], repeat=2)]
    cases += tables(
        last_die("own")[:1],
        last_die("other")[:1],
        own_tokens=tokens,
        other_tokens=tokens,
        attack_tokens=READINGS["attack_tokens"],
        **battle,
    )
    assert {twins.model.outcome for twins in cases} >= {None, (None, "stalemate")}


@clause("SB-25")
def test_the_round_limit():
    """Rounds 1 to 5, 199 to 201 and 1,000, with no limit or one that is 0 to 2 rounds away, and
    each pair of lives from 0 to 2; and against a stalemate.
    """
    limits = {"round": [1, 2, 3, 4, 5, 199, 200, 201, 1000], "rounds_left": [None, 0, 1, 2]}
    cases = [*tables(list(lives_after(0, 2)), step="battle", actor=PLAYERS, **limits)]
    cases += tables(last_die("own")[:2], last_die("other")[:1], step="battle", **limits)
    assert {twins.model.outcome for twins in cases} >= {None, (None, "round_limit")}
