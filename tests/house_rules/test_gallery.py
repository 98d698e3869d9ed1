"""Each house rule of the manual's gallery keeps the laws, and changes what it says it does."""

import pytest

from boardrules import Player, ValidationError, combine, parse_options, smalte, smolbatl, testing
from boardrules._core.rules import own_options
from docs.examples.gallery import (
    Capped,
    EdgesFirst,
    FourInALine,
    LoserLeads,
    MostLifeWins,
    PooledDefense,
    SquareLoses,
    SquaresScore,
)

SMALTE = [SquareLoses, SquaresScore, FourInALine, EdgesFirst]
SMOL_BATL = [LoserLeads, MostLifeWins, Capped, PooledDefense]
STACKS = [combine(SquaresScore, FourInALine, EdgesFirst), combine(*SMOL_BATL)]


def rolled(house, grid, color):
    """Read a grid whose rows are separated by spaces."""
    rows = grid.split()
    rules = house(rows=len(rows), columns=len(rows[0]))
    return smalte.parse_position("\n".join([*rows, f"rolled: {color}"]), rules)


def painted(house, grid, color, cell):
    return smalte.apply(rolled(house, grid, color), smalte.parse_action(f"paint {cell}"))


def after_battle(rules, *lines):
    return smolbatl.parse_position("\n".join(["step: battle", *lines]), rules)


@pytest.mark.parametrize("house", SMALTE + SMOL_BATL + STACKS, ids=lambda house: house.__name__)
def test_the_laws_hold(house):
    testing.check_laws(house, examples=5)


@pytest.mark.parametrize(("grid", "painter"), [("12. 3..", Player.P2), ("125 3..", Player.P1)])
def test_whoever_completes_a_square_loses(grid, painter):
    assert painted(smalte.Rules, grid, 4, "b2").outcome.winner == painter
    assert painted(SquareLoses, grid, 4, "b2").outcome.winner == painter.opponent


def test_squares_score_and_play_goes_on():
    state = painted(SquaresScore, "121. 3.3.", 4, "b2")
    assert (state.points, state.outcome) == ((0, 6), None)
    assert str(painted(SquaresScore, "12 3.", 4, "b2").outcome) == "p2 wins by points"


@pytest.mark.parametrize(
    ("grid", "cell"),
    [
        (".... .... .... 123.", "d4"),
        ("...1 ...2 ...3 ....", "d4"),
        ("4... .4.. ..4. ....", "d4"),
        ("...1 ..2. .3.. ....", "a4"),
    ],
)
def test_four_in_a_line_win(grid, cell):
    assert painted(smalte.Rules, grid, 4, cell).outcome is None
    assert painted(FourInALine, grid, 4, cell).outcome.winner == Player.P2


def test_a_block_is_not_a_line():
    assert painted(FourInALine, "12.. 3...", 4, "b2").outcome is None


@pytest.mark.parametrize(
    ("grid", "cells"),
    [
        (".... .... ....", "a1 b1 c1 d1 a2 d2 a3 b3 c3 d3"),
        ("1.11 1..1 1111", "b1"),
        ("1111 ...1 1111", "a2"),
        ("1111 1... 1111", "d2"),
        ("1111 1..1 11.1", "c3"),
        ("1111 1..1 1111", "b2 c2"),
    ],
)
def test_edges_are_painted_before_the_middle(grid, cells):
    actions = smalte.legal_actions(rolled(EdgesFirst, grid, 2))
    assert [str(action.cell) for action in actions] == cells.split()


@pytest.mark.parametrize("leader", Player)
def test_the_player_with_less_life_leads(leader):
    for weaker in Player:
        state = after_battle(LoserLeads(), f"leader: {leader}", f"{weaker} life: 5")
        assert state.leader == weaker
    assert after_battle(LoserLeads(), f"leader: {leader}").leader == leader.opponent


@pytest.mark.parametrize(
    ("line", "outcome"),
    [("p1 life: 5", "p2 wins"), ("p2 life: 5", "p1 wins"), ("p1 life: 20", "cut short")],
)
def test_most_life_wins_at_the_limit(line, outcome):
    state = after_battle(MostLifeWins(round_limit=1), line)
    assert str(state.outcome) == f"{outcome} by round limit"


@pytest.mark.parametrize(("rules", "life"), [(Capped(), 13), (Capped(cap=3), 15)])
def test_the_cap_holds_each_attack(rules, life):
    board = "p1 sword: red:ss red:ss red:ss", "p1 arrow: green:aa"
    assert after_battle(smolbatl.Rules(), *board).life == (20, 12)
    assert after_battle(rules, *board).life == (20, life)


def test_the_cap_is_at_least_one():
    with pytest.raises(ValidationError, match="'cap' must be >= 1"):
        Capped(cap=0)


@pytest.mark.parametrize(
    ("attackers", "defenders"),
    [
        ("p1 sword: red:ss +red", "p2 sword: green:a +green"),
        ("p1 arrow: green:aa +green", "p2 arrow: red:s +red"),
    ],
)
def test_pooled_defense_blocks_from_either_field(attackers, defenders):
    assert after_battle(smolbatl.Rules(), attackers, defenders).life == (20, 17)
    assert after_battle(PooledDefense(), attackers, defenders).life == (20, 19)


def test_a_pooled_attack_is_capped_as_one():
    rules = combine(Capped, PooledDefense)(cap=3)
    assert after_battle(rules, "p1 sword: red:ss", "p1 arrow: green:aa").life == (20, 17)


def test_an_option_is_described_in_its_classs_own_words():
    (cap,) = own_options(Capped)
    assert cap.description == (
        "An option of the house rule Capped. The most damage that one attack can deal."
    )


def test_an_option_without_the_decorator_is_told_to_add_it():
    class Bare(smolbatl.Rules):
        cap: int = 3

    with pytest.raises(ValidationError, match=r"put @attrs\.frozen.* above the class Bare"):
        parse_options(smolbatl, ["cap=4"], house_rules=Bare)
