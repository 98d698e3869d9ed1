"""Solving a Smalte grid by weighing only one of each kind of position.

Two positions are of a kind if they differ only in what cannot change the result: cells that no
later paint will look at, the names of the colors, a mirror image, or points that both players have.
Each of those is used only where the rulings in force leave it so.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import boardrules.smalte as smalte
from boardrules._core import Player
from boardrules.smalte._support import EMPTY, IS_EMPTY, colors_of, layout_of, paint, whose_turn

_HALVES = {Player.P1: 2, Player.P2: 0, None: 1}
_NAMES = bytes(range(10))

Mirror = tuple[int, ...]
"""The place that each cell goes to."""


class Symmetries(NamedTuple):
    colors: bool
    points: bool
    mirrors: list[Mirror]
    reach: list[set[int]]
    """For each cell, the cells whose colors matter when it is painted."""


class Shape(NamedTuple):
    """What all grids with the same empty cells share."""

    paints: list[smalte.Paint]
    gaps: tuple[int, ...]
    """The empty cells, in the mirror image that stands for all."""
    views: list[list[int]]
    """The painted cells that still matter, in the order of each mirror that gives that image."""


def can_solve(rules: smalte.Rules) -> bool:
    """``allows`` sees the whole state, so under it no two positions are sure to be of a kind."""
    return "allows" not in rules._overridden


def _renamed(colors: bytes) -> bytes:
    """Number the colors in the order in which they first appear."""
    seen = bytes(dict.fromkeys(colors))
    return colors.translate(bytes.maketrans(seen, _NAMES[: len(seen)]))


def _mirrors(rows: int, columns: int) -> list[Mirror]:
    cells = list(product(range(rows), range(columns)))
    flips = product((range(rows), range(rows)[::-1]), (range(columns), range(columns)[::-1]))
    images = [[(down[r], across[c]) for r, c in cells] for down, across in flips]
    if rows == columns:
        images += [[(c, r) for r, c in image] for image in images]
    return [tuple(r * columns + c for r, c in image) for image in images]


@lru_cache(maxsize=16)
def symmetries_of(rules: smalte.Rules) -> Symmetries:
    layout, ignores_names, ignores_order = layout_of(rules), True, True
    if "is_square" in rules._overridden:
        die = range(1, rules.colors + 1)
        answers = {bytes(four): rules.is_square(four) for four in product(die, die, die, die)}
        ignores_names, ignores_order = (
            len({(kind(four), answer) for four, answer in answers.items()})
            == len({kind(four) for four in answers})
            for kind in (_renamed, lambda four: bytes(sorted(four)))
        )
    places = list(layout.places.values())

    def image(mirror: Mirror) -> object:
        touching = {
            (mirror[n], mirror[o]) for n, p in enumerate(places) for o in p.neighbors.offsets
        }
        blocks = ([mirror[n] for n in block.offsets] for block in layout.blocks)
        return touching, sorted(map(sorted, blocks) if ignores_order else blocks)

    mirrors = _mirrors(rules.rows, rules.columns)
    plain = image(mirrors[0])
    return Symmetries(
        colors=ignores_names,
        points="full_grid_winner" not in rules._overridden,
        mirrors=[mirror for mirror in mirrors if image(mirror) == plain],
        reach=[{n for group in (p.neighbors, *p.blocks) for n in group.offsets} for p in places],
    )


class Solver:
    """Expectimax in whole numbers: with ``n`` cells empty, a win for p1 is ``2 * colors ** n``.

    It tells ``spend`` how many paints it is about to try.
    """

    def __init__(self, rules: smalte.Rules, spend: Callable[[int], None]) -> None:
        self._rules, self._spend, self._same = rules, spend, symmetries_of(rules)
        self._shapes: dict[bytes, Shape] = {}
        self._known: dict[object, int] = {}

    def score(self, state: smalte.State) -> Fraction:
        """Return p1's score in a state whose roll is due."""
        grid = colors_of(state)
        whole = 2 * self._rules.colors ** grid.count(EMPTY)
        return Fraction(self._before_roll(grid, state.points), whole)

    def _shape(self, is_empty: bytes) -> Shape:
        empty = [n for n, flag in enumerate(is_empty) if flag]
        watched = {other for n in empty for other in self._same.reach[n]}.difference(empty)
        images = {mirror: sorted(mirror[n] for n in empty) for mirror in self._same.mirrors}
        gaps, paints = min(images.values()), layout_of(self._rules).paints
        views = [sorted(watched, key=m.__getitem__) for m in images if images[m] == gaps]
        shape = self._shapes[is_empty] = Shape([paints[n] for n in empty], tuple(gaps), views)
        return shape

    def _before_roll(self, grid: bytes, points: tuple[int, int]) -> int:
        same, is_empty = self._same, grid.translate(IS_EMPTY)
        paints, gaps, views = self._shapes.get(is_empty) or self._shape(is_empty)
        seen = [bytes([grid[n] for n in view]) for view in views]
        key = (
            gaps,
            min(map(_renamed, seen) if same.colors else seen),
            points[0] - points[1] if same.points else points,
        )
        if (total := self._known.get(key)) is None:
            sides = dict.fromkeys(range(1, self._rules.colors + 1), 1)
            if same.colors and (unseen := sides.keys() - seen[0]):
                sides = dict.fromkeys(seen[0], 1) | {min(unseen): len(unseen)}
            self._spend(len(sides) * len(paints))
            total = sum(n * self._best(grid, color, points, paints) for color, n in sides.items())
            self._known[key] = total
        return total

    def _best(
        self, grid: bytes, color: int, points: tuple[int, int], paints: list[smalte.Paint]
    ) -> int:
        rules, mover = self._rules, whose_turn(grid)
        half: int = rules.colors ** (len(paints) - 1)
        options = [paint(grid, color, points, action, rules) for action in paints]
        if any(outcome and outcome.winner is mover for _, _, outcome in options):
            return half * _HALVES[mover]
        scores = [
            half * _HALVES[outcome.winner] if outcome else self._before_roll(after, received)
            for after, received, outcome in options
        ]
        return max(scores) if mover is Player.P1 else min(scores)
