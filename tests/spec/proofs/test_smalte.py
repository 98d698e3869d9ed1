"""Smalte's rulings as contracts. A docstring says what is shown, for the rulebook.

PYTEST_DONT_REWRITE, since explaining a failed assertion would keep the solver busy.
"""

from itertools import combinations, product

from boardrules import smalte
from tests.helpers import P1, P2, clause
from tests.spec.proofs.prover import assume, holding_only, proved, under_each


@clause("SM-5")
@under_each(smalte)
@proved
def test_neighbors(rules, row: int, column: int, other_row: int, other_column: int):
    """A cell's neighbors are those one step away along a row or a column, each once."""
    neighbors = rules.neighbors(smalte.Cell(row, column))
    times = sum(1 for r, c in neighbors if r == other_row and c == other_column)
    steps = abs(row - other_row) + abs(column - other_column)
    assert times == (1 if steps == 1 else 0)


@clause("SM-5")
@under_each(smalte, "cluster_points")
@proved
def test_points_given(rules, touching: int):
    """No contact is free, and contact costs one point, or one for each neighbor."""
    assume(touching >= 0)
    given = rules.points_given(touching)
    if touching == 0:
        assert given == 0
    else:
        assert given == {"per_placement": 1, "per_neighbor": touching}[rules.cluster_points]


@clause("SM-6")
@under_each(smalte)
def test_is_square(rules):
    """Of all 6,561 blocks of up to nine colors, those win whose pairs all match, or none."""
    for colors in product(range(1, 10), repeat=4):
        matches = [first == second for first, second in combinations(colors, 2)]
        assert rules.is_square(colors) is (all(matches) or not any(matches)), colors


@clause("SM-8")
@under_each(smalte, "full_board", "tie")
@proved
def test_unequal_points(rules, given_by_p1: int, given_by_p2: int):
    """With unequal points, the winner gave fewer than the loser, or under the reading got fewer."""
    assume(given_by_p1 != given_by_p2)
    given, received = (given_by_p1, given_by_p2), (given_by_p2, given_by_p1)
    winner = rules.full_grid_winner(received)
    tally = given if rules.full_board == "fewer_given" else received
    assert tally[winner] < tally[winner.opponent]


@clause("SM-9")
@under_each(smalte, "full_board", "tie")
@proved
def test_equal_points(rules, points: int):
    """Equal points are a draw, or go to the seat that the reading names."""
    winner = rules.full_grid_winner((points, points))
    assert (winner is P1) == (rules.tie == "first_wins")
    assert (winner is P2) == (rules.tie == "second_wins")
    assert (winner is None) == (rules.tie == "draw")


_OTHER_SEAT = {"draw": "draw", "first_wins": "second_wins", "second_wins": "first_wins"}
_MIRRORED = {
    (board, tie): smalte.Rules(full_board=board, tie=other)
    for board in ("fewer_given", "fewer_received")
    for tie, other in _OTHER_SEAT.items()
}


@clause("SM-8", "SM-9")
@under_each(smalte, "full_board", "tie")
@proved
def test_swapping_the_players(rules, first: int, second: int):
    """Swapping the players, and the seat that a tie goes to, swaps the winner."""
    winner = rules.full_grid_winner((first, second))
    swapped = _MIRRORED[rules.full_board, rules.tie].full_grid_winner((second, first))
    assert swapped is (winner and winner.opponent)


@clause("SM-4")
@under_each(smalte)
@proved
def test_allows(rules, row: int, column: int):
    """No paint that the other rules offer is forbidden, whatever the state."""
    assert rules.allows(object(), holding_only(smalte.Paint, cell=(row, column))) is True


@clause("SM-6")
def test_blocks():
    """On each of the 121 grids, the blocks are the 2 by 2 ones, each once and in reading order."""
    for rows, columns in product(range(2, 13), repeat=2):
        rules = holding_only(smalte.Rules, rows=rows, columns=columns)
        blocks = list(rules.blocks())
        assert len(set(blocks)) == len(blocks) == (rows - 1) * (columns - 1)
        for (top, left), *others in blocks:
            assert others == [(top, left + 1), (top + 1, left), (top + 1, left + 1)]
            assert top in range(rows - 1)
            assert left in range(columns - 1)


@clause("SM-6")
@under_each(smalte)
def test_square_winner(rules):
    """Each of the two players wins by a square that they complete."""
    assert [rules.square_winner(painter) for painter in (P1, P2)] == [P1, P2]


@clause("SM-6")
@under_each(smalte)
@proved
def test_square_points(rules, squares: int):
    """No number of squares earns a point."""
    assume(squares >= 1)
    assert rules.square_points(squares) == 0
