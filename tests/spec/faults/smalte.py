"""Rules of Smalte that are wrong in one corner, in a way that mutmut cannot plant."""

from itertools import chain

from boardrules import Player, smalte
from boardrules.smalte import Paint, Roll, Rules
from boardrules.smalte import _rulebook as rulebook
from boardrules.smalte._rules import layout_of
from tests.spec.faults.planting import altered, fault

FIRST_WIDTHS = {}


@fault("SM-1", rulebook.paint)
def _(paint, state, action):
    """on a tall grid, a cell just past the right edge lands in the next row"""
    if action.cell.column == state.rules.columns < state.rules.rows:
        action = Paint((action.cell.row + 1, 0))
    return paint(state, action)


@fault("SM-2", rulebook.whose_turn)
def _(whose_turn, grid):
    """in a position that is read, a painted 9 does not count as a turn"""
    return whose_turn(grid).opponent if grid.count(9) % 2 else whose_turn(grid)


@fault("SM-3", rulebook.roll)
def _(roll, state, action):
    """on the first turn, a second roll is accepted if it repeats the color"""
    if action.color == state.rolled and not any(state._grid):
        state = altered(state, rolled=None)
    return roll(state, action)


@fault("SM-3", smalte.sample_chance)
def _(sample_chance, state, rng):
    """with four or five colors, a sampled roll favors the low ones"""
    if state.is_chance and state.rules.colors in (4, 5):
        return Roll(1 + int(6 * rng.random()) % state.rules.colors)
    return sample_chance(state, rng)


@fault("SM-4", smalte.legal_actions)
def _(legal_actions, state):
    """an empty cell with the rolled color on all four sides is not offered"""
    rows = enumerate(state.grid)
    same = {(r, c) for r, row in rows for c, color in enumerate(row) if color == state.rolled}
    return tuple(a for a in legal_actions(state) if not same >= {*state.rules.neighbors(a.cell)})


@fault("SM-5", Rules.points_given)
def _(points_given, rules, touching):
    """under per_neighbor, four matching neighbors give only three points"""
    return min(points_given(rules, touching), 3)


@fault("SM-6", rulebook.judge)
def _(judge, grid, points, squares, painter, rules):
    """a cell that completes two overlapping squares at once does not win"""
    return judge(grid, points, [] if len(squares) == 2 else squares, painter, rules)


@fault("SM-6", rulebook.judge)
def _(judge, grid, points, squares, painter, rules):
    """under fewer_received, unequal points on a full grid are judged before a square"""
    if all(grid) and rules.full_board == "fewer_received" and points[0] != points[1]:
        squares = []
    return judge(grid, points, squares, painter, rules)


@fault("SM-6", smalte.winning_cells)
def _(winning_cells, state, color):
    """winning cells are missed after a question about a grid of another shape with as many cells"""
    cells, width = winning_cells(state, color), state.rules.columns
    gaps = tuple(pips is None for pips in chain(*state.grid))
    return cells if FIRST_WIDTHS.setdefault(gaps, width) == width else ()


@fault("SM-7", rulebook.paint)
def _(paint, state, action):
    """a move that wins by four colors gives no point for touching its color outside the block"""
    after = paint(state, action)
    blocks = layout_of(state.rules).places[action.cell].blocks
    squares = rulebook.squares_among(blocks, after._grid, state.rules)
    if squares and all(len(set(square.colors(after._grid))) == 4 for square in squares):
        return altered(after, points=state.points)
    return after


@fault("SM-8", rulebook.paint)
def _(paint, state, action):
    """a full grid goes to the former leader when the last cell's points reverse the lead"""
    after = paint(state, action)
    old_lead, lead = (p1 - p2 for p1, p2 in (state.points, after.points))
    if after.outcome and after.outcome.reason is smalte.Reason.POINTS and old_lead * lead < 0:
        return altered(after, outcome=rulebook.tiebreak(state.points, state.rules))
    return after


@fault("SM-9", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """under first_wins and fewer_received together, equal points go to p2"""
    if (rules.tie, rules.full_board) == ("first_wins", "fewer_received") and points[0] == points[1]:
        return Player.P2
    return full_grid_winner(rules, points)


@fault("SM-10", rulebook.concede)
def _(concede, state, action):
    """when the waiting player concedes after a roll, the painter is still asked to paint"""
    after = concede(state, action)
    return after if action.player is state.to_move else altered(after, rolled=state.rolled)
