"""The rules of Smalte once more, as constraints for Z3."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import z3
from z3 import And, If, Implies, Not, Or

import boardrules.smalte as smalte
from boardrules._core.game import ActionOfGame
from boardrules._core.player import PLAYERS
from boardrules._core.rules import house_rule
from boardrules.analysis._questions.condition import Term
from boardrules.analysis._questions.constraints import (
    NOBODY,
    Model,
    Read,
    Step,
    code_of,
    ending,
    total,
)
from boardrules.smalte._rules import layout_of


class Grid(NamedTuple):
    painted: Sequence[Term]
    points: Sequence[Term]


class Smalte(Model):
    """A cell is painted once, so each has one color for the whole game, painted or not yet."""

    def __init__(self, state: smalte.State, context: z3.Context) -> None:
        super().__init__(state, context)
        layout, die = layout_of(state.rules), range(1, state.rules.colors + 1)
        self._places, self._blocks = [*layout.places.values()], layout.blocks
        # SM-1, SM-3: any color may be rolled.
        self._colors = [{color: self.flag() for color in die} for _ in self._places]
        self.constraints += (z3.PbEq([(b, 1) for b in own.values()], 1) for own in self._colors)
        cells = [color for row in state.grid for color in row]
        self.constraints += (own[c] for own, c in zip(self._colors, cells, strict=True) if c)
        self._is_square = [self._square(block.offsets) for block in self._blocks]
        self._touches = [
            {n: self._alike(place.offset, n) for n in place.neighbors.offsets}
            for place in self._places
        ]
        self._touching = range(max(map(len, self._touches)) + 1)
        self._squares = range(max(len(place.blocks) for place in self._places) + 1)
        self._turns_before = len(cells) - cells.count(None)
        painted = [self.flag(color is not None) for color in cells]
        self.start = Grid(painted, [*map(self.number, state.points)])

    def _alike(self, one: int, other: int) -> Term:
        return Or(*map(And, self._colors[one].values(), self._colors[other].values()))

    def _square(self, cells: Sequence[int]) -> Term:
        """SM-6: four cells of one color, or of four different colors."""
        rules = self.rules
        if house_rule(rules, "is_square"):
            colors = [total(If(b, c, 0) for c, b in self._colors[n].items()) for n in cells]
            inputs = ((color, range(1, rules.colors + 1)) for color in colors)
            ask = lambda *four: int(rules.is_square(four))  # noqa: E731
            return self.ruling("is_square", ask, (0, 1), *inputs) == 1
        pairs = [self._alike(a, b) for a, b in combinations(cells, 2)]
        return Or(And(*pairs), Not(Or(*pairs)))

    def _given(self, touching: Term) -> Term:
        inputs = touching, self._touching
        return self.ruling("points_given", self.rules.points_given, (0, None), inputs)

    def _earned(self, squares: Term) -> Term:
        ask = lambda n: n and self.rules.square_points(n)  # noqa: E731
        return self.ruling("square_points", ask, (0, None), (squares, self._squares))

    def _most_gains(self) -> tuple[int, int] | None:
        """Return the most points that one paint gives away and earns, if those are known."""
        given = [z3.simplify(self._given(n)) for n in self._touching]
        earned = [z3.simplify(self._earned(n)) for n in self._squares]
        if not all(map(z3.is_int_value, given + earned)):
            return None
        return max(n.as_long() for n in given), max(n.as_long() for n in earned)

    def step(self, before: Grid, played: Term) -> Step:
        rules, places = self.rules, self._places
        turn = self.number(self._turns_before + played + 1)
        p1_paints = z3.simplify(turn % 2 == 1)  # SM-2: p1 starts, and turns alternate.
        # SM-4: the player paints one empty cell.
        here, painted = [self.flag() for _ in places], [self.flag() for _ in places]
        constraints = [z3.PbEq([(flag, 1) for flag in here], 1)]
        for now, was, then in zip(here, before.painted, painted, strict=True):
            constraints += Not(And(now, was)), then == Or(now, was)
        rolled = self.state.rolled if before is self.start else None
        if rolled:  # SM-3: the player must use the color that was rolled.
            constraints += map(Implies, here, (own[rolled] for own in self._colors))

        # SM-5: touching its own color gives the opponent points.
        touching = self.number()
        constraints += touching >= 0, touching <= self._touching[-1]
        for now, touches in zip(here, self._touches, strict=True):
            alike = total(And(before.painted[n], same) for n, same in touches.items())
            constraints.append(Implies(now, touching == alike))
        given = self._given(touching)

        # SM-6: the squares that this paint completes.
        completed = [
            And(is_square, Or(*(here[n] for n in b.offsets)), *(painted[n] for n in b.offsets))
            for b, is_square in zip(self._blocks, self._is_square, strict=True)
        ]
        squares = self.number(total(completed))
        constraints.append(squares <= self._squares[-1])  # They all hold the cell just painted.
        earned = self._earned(squares)
        points = [
            before.points[0] + If(p1_paints, earned, given),
            before.points[1] + If(p1_paints, given, earned),
        ]

        winner = If(p1_paints, *(code_of(rules.square_winner(painter)) for painter in PLAYERS))
        by_square = And(winner != NOBODY, Or(self.flag(False), *completed))
        # SM-7: a square comes before the points.
        reasons = {"square": by_square, "points": And(turn == len(places), Not(by_square))}
        quantities = ending(If(by_square, winner, self._tiebreak(points)), reasons)
        quantities |= {"turn": turn, "squares": squares}
        quantities |= {"p1.points": points[0], "p2.points": points[1]}

        def actions(read: Read) -> Iterator[ActionOfGame]:
            (place,) = (place for place in places if read(here[place.offset]))
            if not rolled:
                yield from (
                    smalte.Roll(c) for c, b in self._colors[place.offset].items() if read(b)
                )
            yield smalte.Paint(place.cell)

        return Step(Grid(painted, points), constraints, quantities, actions)

    def _tiebreak(self, points: Sequence[Term]) -> Term:
        """SM-8, SM-9: the standard ruling only compares the points."""

        def winner(*pair: int) -> int:
            return code_of(self.rules.full_grid_winner(pair))

        if not house_rule(self.rules, "full_grid_winner"):
            behind = If(points[0] < points[1], winner(0, 1), winner(0, 0))
            return If(points[0] > points[1], winner(1, 0), behind)
        if (gains := self._most_gains()) is None:
            return self.free(NOBODY, 1)
        most = sum(gains) * ((len(self._places) + 1) // 2)
        ranges = (range(first, first + most + 1) for first in self.state.points)
        return self.ruling(
            "full_grid_winner", winner, (NOBODY, 1), *zip(points, ranges, strict=True)
        )

    def any_position(self) -> Grid:
        return Grid([self.flag() for _ in self._places], [self.number(), self.number()])

    def guesses(self, position: Grid, played: Term) -> Iterator[Term]:
        turns, before = self._turns_before + played, self._turns_before
        yield turns < len(self._places)
        yield from map(Implies, self.start.painted, position.painted)
        paints = (turns + 1) / 2 - (before + 1) // 2, turns / 2 - before // 2
        gains = self._most_gains()
        for player in PLAYERS:
            gained = position.points[player] - self.state.points[player]
            yield gained >= 0
            if gains:
                yield gained <= gains[0] * paints[player.opponent] + gains[1] * paints[player]
