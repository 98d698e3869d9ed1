"""The second half of a turn: painting a cell, and what that earns (SM-4 to SM-7)."""

from collections.abc import Iterable
from itertools import compress

from boardrules._core import OPPONENT, Log, replaced
from boardrules._errors import ValidationError, as_problem, illegal
from boardrules.smalte._actions import Action, Cell, Paint, Roll
from boardrules.smalte._events import Painted, PointsReceived, SquareCompleted
from boardrules.smalte._grid import EMPTY, IS_EMPTY, Block, painted
from boardrules.smalte._phases._ending import judge
from boardrules.smalte._phases._rolling import no_such_color
from boardrules.smalte._refusals import RefusalCode as Code
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import State, make_state, whose_turn


def legal_actions(state: State) -> tuple[Action, ...]:
    """List a ``Paint`` for each empty cell, row by row (SM-4).

    There is none while a roll is due or after the end. Conceding is legal, and never listed.
    """
    try:
        if state.rolled is None:
            return ()
        return tuple(compress(state.rules._tables.paints, state._cells.translate(IS_EMPTY)))
    except AttributeError:
        State._require(state)
        raise


def paint(state: State, action: Paint, log: Log) -> State:
    """SM-4: the player paints any one empty cell, with the color that was rolled."""
    rules, cells, color, points = state.rules, state._cells, state.rolled, state.points
    tables = rules._tables
    if color is None:
        raise illegal(Code.ROLL_DUE, player=state.roller)
    offset = tables.offsets.get(action.cell)
    if offset is None:
        raise illegal(Code.OFF_GRID, cell=action.cell, corner=tables.cells[-1])
    if cells[offset] != EMPTY:
        raise illegal(Code.CELL_PAINTED, cell=action.cell)

    # SM-5: touching its own color gives the opponent points. SM-7: so does a winning move.
    touching = []
    for neighbor in tables.neighbors_at[offset]:  # Faster than a comprehension, before 3.12.
        if cells[neighbor] == color:
            touching.append(neighbor)
    if given := rules.points_given(len(touching)):
        opponent = OPPONENT[whose_turn(cells)]
        points = replaced(points, opponent, points[opponent] + given)

    after = painted(cells, offset, color)
    squares = squares_among(tables.blocks_at[offset], after, rules)

    if log is not None:
        player, touched = whose_turn(cells), tables.cells_at(touching)
        log.append(Painted("SM-4", player, action.cell, color))
        if given:
            clause, ruled = "SM-7" if squares else "SM-5", _priced_by(rules, action.cell, touched)
            log.append(PointsReceived(clause, opponent, given, touched, house_rule=ruled))
        for square in squares:
            ruled = rules._departure("is_square", tuple(after[offset] for offset in square))
            log.append(SquareCompleted("SM-6", player, tables.cells_at(square), house_rule=ruled))
    return make_state(rules, after, None, points, judge(rules, after, points, bool(squares)))


def _priced_by(rules: Rules, cell: Cell, touched: tuple[Cell, ...]) -> str | None:
    """Name any house rule that these points are owed to."""
    if not set(touched) <= set(Rules.neighbors(rules, cell)):
        return rules._house_rule("neighbors")
    return rules._departure("points_given", len(touched))


def squares_among(blocks: Iterable[Block], cells: bytes, rules: Rules) -> list[Block]:
    """SM-6: the blocks that are complete, and win."""
    squares = []
    for a, b, c, d in blocks:
        is_complete = cells[a] and cells[b] and cells[c] and cells[d]
        if is_complete and rules.is_square((cells[a], cells[b], cells[c], cells[d])):
            squares.append((a, b, c, d))
    return squares


def all_squares(cells: bytes, rules: Rules) -> list[tuple[Cell, ...]]:
    return list(map(rules._tables.cells_at, squares_among(rules._tables.blocks, cells, rules)))


def winning_cells(state: State, color: int) -> tuple[Cell, ...]:
    """List the empty cells where ``color`` would complete a square, row by row (SM-6).

    :raises ValidationError: if the die has no such color.
    """
    State._require(state)
    rules, cells, color = state.rules, state._cells, Roll(color).color
    if refusal := no_such_color(rules, color):
        raise ValidationError(as_problem(refusal))
    tables = rules._tables
    return tuple(
        tables.cells[offset]
        for offset in tables.last_gaps(cells)
        if squares_among(tables.blocks_at[offset], painted(cells, offset, color), rules)
    )
