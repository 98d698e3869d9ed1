"""Laws of Smalte, in generated games."""

from hypothesis import given

from boardrules import smalte
from boardrules.smalte import Paint, Roll
from tests.helpers import clause
from tests.spec.games import SMALTE_GAMES, states
from tests.spec.invariants import assert_the_grid_explains_the_outcome


@clause("SM-4", "SM-6", "SM-8")
@given(SMALTE_GAMES)
def test_the_grid_explains_the_outcome(record):
    for state in states(record):
        assert_the_grid_explains_the_outcome(state)


@clause("SM-2", "SM-5", "SM-7")
@given(SMALTE_GAMES)
def test_points_match_a_recount(record):
    painted, points = {}, [0, 0]
    for action in record.actions:
        if isinstance(action, Roll):
            color = action.color
        elif isinstance(action, Paint):
            row, column = action.cell
            matches = sum(
                abs(row - r) + abs(column - c) == 1 and pips == color
                for (r, c), pips in painted.items()
            )
            each = record.start.rules.cluster_points == "per_neighbor"
            painted[row, column] = color
            points[len(painted) % 2] += matches if each else min(matches, 1)
    assert record.state.points == tuple(points)


@clause("SM-6")
@given(SMALTE_GAMES)
def test_the_winning_cells_are_those_that_win(record):
    for state in states(record)[-8:]:
        if state.rolled:
            outcomes = {a.cell: smalte.apply(state, a).outcome for a in smalte.legal_actions(state)}
            wins = [cell for cell, end in outcomes.items() if end and end.reason == "square"]
            assert list(smalte.winning_cells(state, state.rolled)) == wins
