from itertools import pairwise

import attrs
from hypothesis import given
from hypothesis import strategies as st

from boardrules import smalte
from boardrules.smalte import Paint, Roll
from tests.helpers import clause
from tests.spec.games import SMALTE_GAMES, states
from tests.spec.invariants import assert_the_grid_explains_the_outcome


@clause("SM-4", "SM-6", "SM-8")
@given(SMALTE_GAMES)
def test_a_game_ends_within_rows_times_columns_paints(record):
    rules = record.start.rules
    assert record.state.outcome is not None
    assert sum(isinstance(a, Paint) for a in record.actions) <= rules.rows * rules.columns
    for state in states(record):
        assert_the_grid_explains_the_outcome(state)


@clause("SM-4")
@given(SMALTE_GAMES)
def test_painted_cells_never_change(record):
    cells = [[pips for row in state.grid for pips in row] for state in states(record)]
    for before, after in pairwise(cells):
        assert all(old in (None, new) for old, new in zip(before, after, strict=True))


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


@given(SMALTE_GAMES, st.booleans(), st.booleans(), st.booleans(), st.data())
def test_rotating_mirroring_or_recoloring_a_game_keeps_its_result(
    record, flip, mirror, transpose, data
):
    rules = record.start.rules
    colors = data.draw(st.permutations(range(1, rules.colors + 1)))
    state = smalte.new_game(
        attrs.evolve(rules, rows=rules.columns, columns=rules.rows) if transpose else rules
    )
    for action in record.actions:
        if isinstance(action, Roll):
            action = Roll(colors[action.color - 1])
        elif isinstance(action, Paint):
            row, column = action.cell
            row = rules.rows - 1 - row if flip else row
            column = rules.columns - 1 - column if mirror else column
            action = Paint((column, row) if transpose else (row, column))
        state = smalte.apply(state, action)
    assert (state.outcome, state.points) == (record.state.outcome, record.state.points)


@clause("SM-6")
@given(SMALTE_GAMES)
def test_the_winning_cells_are_those_that_win(record):
    for state in states(record)[-8:]:
        if state.rolled:
            outcomes = {a.cell: smalte.apply(state, a).outcome for a in smalte.legal_actions(state)}
            wins = [cell for cell, end in outcomes.items() if end and end.reason == "square"]
            assert list(smalte.winning_cells(state, state.rolled)) == wins
