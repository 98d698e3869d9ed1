"""The second half of a turn: painting a cell, and what that earns (SM-4 to SM-7)."""

from collections.abc import Iterable
from itertools import compress

from boardrules._core._errors import IllegalActionError, ValidationError
from boardrules._core._events import Log
from boardrules._core._player import OPPONENT, replaced
from boardrules.smalte import _refusals as refusals
from boardrules.smalte._actions import Action, Cell, Paint, Roll
from boardrules.smalte._ending import judge
from boardrules.smalte._events import Painted, PointsReceived, SquareCompleted
from boardrules.smalte._geometry import Spot
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import EMPTY, State, make_state, whose_turn

_AS_BYTE = [bytes([color]) for color in range(10)]
_IS_EMPTY = bytes(color == EMPTY for color in range(256))


def legal_actions(state: State) -> tuple[Action, ...]:
    """List a ``Paint`` for each empty cell, row by row (SM-4).

    There is none while a roll is due or after the end. Conceding is legal, and never listed.
    """
    if state.rolled is None:
        return ()
    return tuple(compress(state.rules._geometry.paints, state._cells.translate(_IS_EMPTY)))


def winning_blocks(cells: bytes, spot: Spot, color: int) -> list[tuple[int, int, int]]:
    """Return the blocks that this color at this spot makes all alike or all different (SM-6)."""
    found = []
    for block in spot.blocks:
        a, b, c = block
        if (
            cells[a]
            and cells[b]
            and cells[c]
            and len({color, cells[a], cells[b], cells[c]}) in (1, 4)
        ):
            found.append(block)
    return found


def winning_cells(state: State, color: int) -> tuple[Cell, ...]:
    """List the empty cells where ``color`` would complete a square, row by row (SM-6).

    :raises ValidationError: if the die has no such color.
    """
    colors, cells = state.rules.colors, state._cells
    if not 1 <= Roll(color).color <= colors:
        raise ValidationError(refusals.NO_SUCH_COLOR(colors=colors, color=color).message)
    return tuple(
        cell
        for cell, spot in state.rules._geometry.spots.items()
        if cells[spot.offset] == EMPTY and winning_blocks(cells, spot, color)
    )


def paint(state: State, action: Paint, log: Log) -> State:
    rules, cells, color, points = state.rules, state._cells, state.rolled, state.points
    if color is None:
        raise IllegalActionError(refusals.ROLL_DUE(player=state.roller))
    spot = rules._geometry.spots.get(action.cell)
    if spot is None:
        corner = Cell(rules.rows - 1, rules.columns - 1)
        raise IllegalActionError(refusals.OFF_GRID(cell=action.cell, corner=corner))
    offset, neighbors, _ = spot
    if cells[offset] != EMPTY:
        raise IllegalActionError(refusals.CELL_PAINTED(cell=action.cell))

    # SM-5, and SM-7: the points are given whether or not the move wins.
    touching = []
    for neighbor in neighbors:  # Faster than a comprehension, before Python 3.12.
        if cells[neighbor] == color:
            touching.append(neighbor)
    if touching:
        receiver = OPPONENT[whose_turn(cells)]
        given = len(touching) if rules.cluster_points == "per_neighbor" else 1
        points = replaced(points, receiver, points[receiver] + given)
    squares = winning_blocks(cells, spot, color)

    if log is not None:
        log.append(Painted("SM-4", whose_turn(cells), action.cell, color))
        if touching:
            clause = "SM-7" if squares else "SM-5"
            log.append(PointsReceived(clause, receiver, given, _cells_at(rules, touching)))
        for block in squares:
            square = _cells_at(rules, (offset, *block))
            log.append(SquareCompleted("SM-6", whose_turn(cells), square))

    cells = cells[:offset] + _AS_BYTE[color] + cells[offset + 1 :]
    return make_state(rules, cells, None, points, judge(rules, cells, points, bool(squares)))


def _cells_at(rules: Rules, offsets: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(rules._geometry.paints[offset].cell for offset in sorted(offsets))
