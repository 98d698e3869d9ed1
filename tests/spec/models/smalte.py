"""Smalte, written from its clauses alone. Slow and plain on purpose; shares no engine code."""

from fractions import Fraction

OPPONENT = {"p1": "p2", "p2": "p1"}
LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Smalte:
    def __init__(self, options):
        self.options = options
        self.grid = {  # SM-1
            (row, column): None
            for row in range(options["rows"])
            for column in range(options["columns"])
        }
        self.turn = "p1"  # SM-2
        self.rolled = None
        self.received = {"p1": 0, "p2": 0}
        self.given = {"p1": 0, "p2": 0}
        self.outcome = None  # or (winner, reason)

    @property
    def roller(self):
        return self.turn if not self.outcome and self.rolled is None else None

    @property
    def to_move(self):
        return self.turn if not self.outcome and self.rolled is not None else None

    def odds(self):  # SM-3
        colors = self.options["colors"]
        if not self.roller:
            return {}
        return {f"roll {pips}": Fraction(1, colors) for pips in range(1, colors + 1)}

    def legal(self):  # SM-4
        if not self.to_move:
            return []
        return [f"paint {name_of(cell)}" for cell in self.empty_cells()]

    def accepts(self, action):
        if action in ("concede p1", "concede p2"):  # SM-10
            return not self.outcome
        return action in self.odds() or action in self.legal()

    def play(self, action):
        verb, word = action.split()
        if verb == "roll":
            self.rolled = int(word)
            return
        if verb == "paint":
            self.paint(cell_of(word), self.rolled)
        else:
            self.outcome = (OPPONENT[word], "concession")  # SM-10
        self.rolled = None

    def paint(self, cell, color):
        self.grid[cell] = color
        points = self.price(cell, color)  # SM-7: also for a winning move
        self.given[self.turn] += points
        self.received[OPPONENT[self.turn]] += points
        if self.has_square():  # SM-6
            self.outcome = (self.turn, "square")
        elif None not in self.grid.values():
            self.outcome = (self.winner_on_points(), "points")
        self.turn = OPPONENT[self.turn]  # SM-2

    def price(self, cell, color):  # SM-5
        row, column = cell
        neighbors = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        matches = [self.grid.get(neighbor) for neighbor in neighbors].count(color)
        return matches if self.options["cluster_points"] == "per_neighbor" else min(matches, 1)

    def empty_cells(self):
        return [cell for cell, color in self.grid.items() if color is None]

    def has_square(self):
        return any(is_square([self.grid.get(c) for c in block_at(*cell)]) for cell in self.grid)

    def would_win(self, cell, color):
        row, column = cell
        blocks = [block_at(top, left) for top in (row - 1, row) for left in (column - 1, column)]
        return any(
            is_square([color if c == cell else self.grid.get(c) for c in block]) for block in blocks
        )

    def winner_on_points(self):
        tally = self.given if self.options["full_board"] == "fewer_given" else self.received
        if tally["p1"] != tally["p2"]:  # SM-8
            return min(tally, key=tally.get)
        return {"draw": None, "first_wins": "p1", "second_wins": "p2"}[self.options["tie"]]  # SM-9


def block_at(top, left):
    return [(top, left), (top, left + 1), (top + 1, left), (top + 1, left + 1)]


def is_square(colors):  # SM-6
    return None not in colors and len(set(colors)) in (1, 4)


def name_of(cell):
    row, column = cell
    return f"{LETTERS[column]}{row + 1}"


def cell_of(name):
    return int(name[1:]) - 1, LETTERS.index(name[0])
