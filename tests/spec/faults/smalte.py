"""Faults in the rules of Smalte (SM-1 to SM-10)."""

from fractions import Fraction
from functools import lru_cache, wraps
from itertools import chain

from boardrules import Player, smalte
from boardrules.smalte import Concede, Paint, Roll, Rules
from boardrules.smalte import _rulebook as rulebook
from boardrules.smalte._rules import layout_of
from tests.spec.faults.planting import altered, fault


class Turn:
    """A legal paint with what the rulebook made of it. Each method gives another result."""

    def __init__(self, color, points, cell, rules, result):
        self.color, self.points_before, self.cell, self.rules = color, points, cell, rules
        self.grid, self.points, _ = self.result = result
        self.blocks = layout_of(rules).places[cell].blocks
        squares = rulebook.squares_among(self.blocks, self.grid, rules)
        self.squares = [square.colors(self.grid) for square in squares]
        self.is_last, self.given = all(self.grid), sum(self.points) - sum(points)
        self.touching = self.matching((-1, 0), (0, -1), (0, 1), (1, 0))

    def matching(self, *steps):
        """Those of the steps, each down and right, that lead to a cell of the same color."""
        colors, (row, column) = (
            dict(zip(layout_of(self.rules).places, self.grid, strict=True)),
            self.cell,
        )
        return [
            step for step in steps if colors.get((row + step[0], column + step[1])) == self.color
        ]

    def giving(self, given):
        receiver = rulebook.whose_turn(self.grid)
        points = tuple(self.points_before[p] + given * (p is receiver) for p in Player)
        return self.grid, points, rulebook.judge(self.grid, points, self.blocks, self.rules)

    def judged_by(self, points):
        return self.grid, self.points, rulebook.judge(self.grid, points, self.blocks, self.rules)

    def not_winning(self):
        return self.grid, self.points, rulebook.judge(self.grid, self.points, (), self.rules)


def painting(clause):
    """Declare a fault as a function of a ``Turn`` that gives its result."""

    def declare(change):
        @fault(clause, rulebook.paint)
        @wraps(change)
        def _(paint, grid, rolled, points, action, rules):
            result = paint(grid, rolled, points, action, rules)
            return change(Turn(rolled, points, action.cell, rules, result))

    return declare


def empty_cells(state):
    return [*chain(*state.grid)].count(None)


@lru_cache(maxsize=64)
def widths_asked_about(pattern_of_empty_cells):
    return []


@fault("SM-1", smalte.apply, smalte.transition)
def _(play, state, action):
    """on a grid taller than it is wide, a cell just past the right edge is accepted and lands in
    the next row
    """
    rules = state.rules
    if isinstance(action, Paint) and action.cell.column == rules.columns < rules.rows:
        action = Paint((action.cell.row + 1, 0))
    return play(state, action)


@fault("SM-1", smalte.apply, smalte.transition)
def _(play, state, action):
    """a cell just above the top row is taken for the one in the bottom row"""
    if isinstance(action, Paint) and action.cell.row == -1:
        action = Paint((state.rules.rows - 1, action.cell.column))
    return play(state, action)


@fault("SM-2", rulebook.whose_turn)
def _(whose_turn, grid):
    """painting a 9 does not pass the turn"""
    return whose_turn(grid).opponent if grid.count(9) % 2 else whose_turn(grid)


@fault("SM-2", rulebook.whose_turn)
def _(whose_turn, grid):
    """p2 starts on a grid with an odd number of cells"""
    return whose_turn(grid).opponent if len(grid) % 2 else whose_turn(grid)


@fault("SM-3", smalte.chance_outcomes)
def _(chance_outcomes, state):
    """with seven colors or more, the listed odds of the roll for the last cell are those of a
    six-sided die
    """
    odds = list(chance_outcomes(state))
    if len(odds) > 6 and empty_cells(state) == 1:
        odds = [(roll, Fraction(1, 6)) for roll, _ in odds[:6]]
    return iter(odds)


@fault("SM-3", rulebook.roll)
def _(roll, grid, rolled, action, rules):
    """on the first turn, a second roll is accepted if it repeats the color"""
    return roll(grid, None if action.color == rolled and not any(grid) else rolled, action, rules)


@fault("SM-3", smalte.sample_chance)
def _(sample_chance, state, rng):
    """with more than six colors, a sampled roll never shows those above six"""
    if state.is_chance and state.rules.colors > 6:
        return Roll(1 + int(6 * rng.random()))
    return sample_chance(state, rng)


@fault("SM-3", smalte.sample_chance)
def _(sample_chance, state, rng):
    """with four or five colors, a sampled roll favors the low ones"""
    if state.is_chance and state.rules.colors in (4, 5):
        return Roll(1 + int(6 * rng.random()) % state.rules.colors)
    return sample_chance(state, rng)


@fault("SM-4", rulebook.paint)
def _(paint, grid, rolled, points, action, rules):
    """the bottom right cell may be painted again with the color that it has"""
    if action.cell == (rules.rows - 1, rules.columns - 1) and grid[-1] == rolled:
        grid = grid[:-1] + bytes(1)
    return paint(grid, rolled, points, action, rules)


@fault("SM-4", smalte.legal_actions)
def _(legal_actions, state):
    """an empty cell with the rolled color on all four sides is not offered"""
    grid = state.grid
    same = {
        (r, c) for r, row in enumerate(grid) for c, pips in enumerate(row) if pips == state.rolled
    }
    return tuple(a for a in legal_actions(state) if not same >= {*state.rules.neighbors(a.cell)})


@fault("SM-5", Rules.points_given)
def _(points_given, rules, touching):
    """under per_neighbor, four matching neighbors give only three points"""
    return min(points_given(rules, touching), 3)


@painting("SM-5")
def _(turn):
    """the bottom left cell touches the last cell of the row above it"""
    rules = turn.rules
    if turn.cell == (rules.rows - 1, 0) and rules.columns > 2:
        touching = turn.touching + turn.matching((-1, rules.columns - 1))
        return turn.giving(rules.points_given(len(touching)))
    return turn.result


@painting("SM-5")
def _(turn):
    """the last cell gives no point when it fills the grid without a square"""
    if turn.is_last and not turn.squares:
        return turn.giving(0)
    return turn.result


@painting("SM-5")
def _(turn):
    """under per_neighbor, a matching diagonal cell counts once two edges match"""
    if turn.given >= 2 and not turn.squares:
        return turn.giving(turn.given + len(turn.matching((-1, -1), (-1, 1), (1, -1), (1, 1))))
    return turn.result


@painting("SM-5")
def _(turn):
    """under per_placement, a cell that joins its color above and below gives two points"""
    if turn.touching == [(-1, 0), (1, 0)]:
        return turn.giving(2)
    return turn.result


@painting("SM-6")
def _(turn):
    """a cell that completes three squares or more at once does not win"""
    if len(turn.squares) >= 3:
        return turn.not_winning()
    return turn.result


@painting("SM-6")
def _(turn):
    """a cell that completes two overlapping squares at once does not win"""
    if len(turn.squares) == 2:
        return turn.not_winning()
    return turn.result


@painting("SM-6")
def _(turn):
    """a square of one color does not win with the last cell"""
    if turn.is_last and all(len(set(colors)) == 1 for colors in turn.squares):
        return turn.not_winning()
    return turn.result


@fault("SM-6", Rules.is_square)
def _(is_square, rules, colors):
    """a block of four different colors does not win if it holds both a 1 and a 9"""
    return is_square(rules, colors) and not {1, 9} <= set(colors)


@fault("SM-6", rulebook.judge)
def _(judge, grid, points, blocks, rules):
    """under fewer_received, a square with the last cell is judged on points when they are
    unequal
    """
    if all(grid) and rules.full_board == "fewer_received" and points[0] != points[1]:
        blocks = ()
    return judge(grid, points, blocks, rules)


@fault("SM-6", smalte.winning_cells)
def _(winning_cells, state, color):
    """once a color is rolled, another color has no winning cell where the rolled one wins too"""
    taken = () if state.rolled in (None, color) else winning_cells(state, state.rolled)
    return tuple(cell for cell in winning_cells(state, color) if cell not in taken)


@fault("SM-6", smalte.winning_cells)
def _(winning_cells, state, color):
    """winning cells are missed after a question about a grid of another shape with as many cells"""
    widths = widths_asked_about(tuple(pips is None for pips in chain(*state.grid)))
    widths.append(state.rules.columns)
    cells = winning_cells(state, color)
    return cells if widths[0] == widths[-1] else ()


@painting("SM-7")
def _(turn):
    """a move that completes two squares or more at once gives no points"""
    if len(turn.squares) >= 2:
        return turn.giving(0)
    return turn.result


@painting("SM-7")
def _(turn):
    """a move that wins by four colors gives no point for touching its color outside the block"""
    if turn.squares and all(len(set(colors)) == 4 for colors in turn.squares):
        return turn.giving(0)
    return turn.result


@painting("SM-7")
def _(turn):
    """under per_neighbor, a winning move gives two points at most"""
    if turn.squares and turn.given > 2:
        return turn.giving(2)
    return turn.result


@fault("SM-8", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """the points of a full grid are compared as text, so 9 beats 10"""
    return full_grid_winner(rules, tuple(map(str, points)))


@fault("SM-8", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """under fewer_received, p2 loses a full grid without having received a point"""
    if rules.full_board == "fewer_received" and points[0] > points[1] == 0:
        return Player.P1
    return full_grid_winner(rules, points)


@fault("SM-8", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """under second_wins, p2 also takes a full grid after giving away one point more than p1"""
    if rules.tie == "second_wins" and points[0] - points[1] == 1:
        return Player.P2
    return full_grid_winner(rules, points)


@painting("SM-8")
def _(turn):
    """a full grid goes to the former leader when the last cell's points reverse the lead"""
    before, after = turn.points_before, turn.points
    if (before[0] - before[1]) * (after[0] - after[1]) < 0:
        return turn.judged_by(before)
    return turn.result


@fault("SM-9", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """under second_wins, a full grid with no points at all is a draw"""
    if rules.tie == "second_wins" and not any(points):
        return None
    return full_grid_winner(rules, points)


@fault("SM-9", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """under first_wins and fewer_received together, equal points go to p2"""
    if (rules.tie, rules.full_board) == ("first_wins", "fewer_received") and points[0] == points[1]:
        return Player.P2
    return full_grid_winner(rules, points)


@fault("SM-9", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """under fewer_received, a tie goes to the seat that the tie reading does not name"""
    winner = full_grid_winner(rules, points)
    if winner and rules.full_board == "fewer_received" and points[0] == points[1]:
        return winner.opponent
    return winner


@fault("SM-9", Rules.full_grid_winner)
def _(full_grid_winner, rules, points):
    """under first_wins, a tie on a grid with an odd number of cells goes to p2"""
    if rules.tie == "first_wins" and points[0] == points[1] and rules.rows * rules.columns % 2:
        return Player.P2
    return full_grid_winner(rules, points)


@fault("SM-10", smalte.apply)
def _(apply, state, action):
    """once the color for the last cell is rolled, the waiting player's concession counts as the
    painter's
    """
    if isinstance(action, Concede) and state.rolled and empty_cells(state) == 1:
        action = Concede(state.to_move)
    return apply(state, action)


@fault("SM-10", smalte.apply)
def _(apply, state, action):
    """a player may still concede after the game has ended in a draw"""
    if isinstance(action, Concede) and state.outcome and state.outcome.is_draw:
        state = altered(state, outcome=None)
    return apply(state, action)


@fault("SM-10", smalte.apply)
def _(apply, state, action):
    """when the waiting player concedes after a roll, the painter is still asked to paint"""
    after = apply(state, action)
    if isinstance(action, Concede) and action.player is not state.to_move:
        return altered(after, rolled=state.rolled)
    return after
