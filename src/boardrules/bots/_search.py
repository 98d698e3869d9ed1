"""Looking ahead to the end of a game, for p1's exact expected score. A draw counts half.

In Smalte, only one of each kind of position is weighed. Two positions are of a kind if they differ
only in what cannot change the result: cells that no later paint will look at, the names of the
colors, a mirror image, or points that both players have. Each of those is used only where the
rulings in force leave it so.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

import boardrules.smalte as smalte
from boardrules._core.events import Outcome
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.player import Player
from boardrules._core.work import report
from boardrules._registry import game_of
from boardrules.smalte._pieces import EMPTY, IS_EMPTY
from boardrules.smalte._rulebook import paint, roll
from boardrules.smalte._rules import layout_of
from boardrules.smalte._support import colors_of

_SCORES = {Player.P1: Fraction(1), Player.P2: Fraction(0), None: Fraction(1, 2)}
_MOST_ROUNDS = 2
# Even listing a roll's results takes time and memory, and under large options there are millions.
_MOST_RESULTS = 20_000
# About how many times more work each empty cell makes for the solver. A small grid gains more from
# its symmetries.
_GROWTH, _SMALL_GROWTH, _SMALL_GRID = 5, 4, 9
BEST = {Player.P1: max, Player.P2: min}
"""How each player chooses among p1's scores."""


def score_of(outcome: Outcome) -> Fraction:
    return _SCORES[outcome.winner]


def is_won(state: StateOfGame, scores: Iterable[object]) -> bool:
    """A move that is sure to win settles a position, even if the others are out of reach."""
    return state.to_move is not None and _SCORES[state.to_move] in scores


class OutOfReach(Exception):
    """The end lies beyond the search's budget."""


class ExactSearch:
    """Expectimax that looks at no more than ``budget`` positions.

    Given a score for any ``later`` round, it searches one round of Smol Batl, and gives a bound.
    """

    def __init__(self, root: StateOfGame, budget: int, later: Fraction | None = None) -> None:
        self._game, self._root, self.left, self._later = game_of(root), root, budget, later
        self._known: dict[StateOfGame, Fraction] = {}
        self._solver: Solver | None = None
        self._is_hopeless = False  # Giving up at once spares the whole budget.
        if isinstance(root, smalte.State) and not root.outcome:
            empty, kinds = sum(row.count(None) for row in root.grid), root.rules.colors + 1
            if can_solve(root.rules):
                is_small = root.rules.rows * root.rules.columns <= _SMALL_GRID
                work = min(kinds, _SMALL_GROWTH if is_small else _GROWTH) ** empty
            else:
                work = 10 * kinds ** (empty - (not root.is_chance))
            self._is_hopeless = work > budget
            if can_solve(root.rules) and not self._is_hopeless:
                self._solver = Solver(root.rules, self._spend)

    def _spend(self, positions: int) -> None:
        report()
        self.left -= positions
        if self.left < 0:
            raise OutOfReach

    def score_after(self, state: StateOfGame, action: ActionOfGame) -> Fraction:
        self._spend(1)
        return self.score(self._game.apply(state, action))

    def score(self, state: StateOfGame) -> Fraction:
        if state.outcome:
            return _SCORES[state.outcome.winner]
        if self._is_hopeless:
            return self._won_at_once(state)
        if self._later is not None and state.round > self._root.round:
            return self._later
        if self._solver and state.is_chance:
            return self._solver.score(state)
        known = self._known.get(state)
        if known is None:
            if getattr(state, "round", 0) > getattr(self._root, "round", 0) + _MOST_ROUNDS:
                raise OutOfReach
            known = self._known[state] = (
                self._rolled(state) if state.is_chance else self._best(state)
            )
        return known

    def _won_at_once(self, state: StateOfGame) -> Fraction:
        ends = (self._game.apply(state, a).outcome for a in self._game.legal_actions(state))
        if is_won(state, (score_of(end) for end in ends if end)):
            return _SCORES[state.to_move]
        raise OutOfReach

    def reaches(self, state: StateOfGame, action: ActionOfGame, score: object) -> bool:
        """Whether an action is known to lead to this score."""
        with suppress(OutOfReach):
            return self.score_after(state, action) == score
        return False

    def _rolled(self, state: StateOfGame) -> Fraction:
        most = min(self.left, _MOST_RESULTS)
        results = list(islice(self._game.chance_outcomes(state), most + 1))
        if len(results) > most:
            raise OutOfReach
        results.reverse()  # Crosses first: they lead soonest to a line that does not end.
        return sum((odds * self.score_after(state, roll) for roll, odds in results), Fraction(0))

    def _best(self, state: StateOfGame) -> Fraction:
        win, scores = _SCORES[state.to_move], []
        for action in self._game.legal_actions(state):
            scores.append(self.score_after(state, action))
            if scores[-1] == win:
                break
        return BEST[state.to_move](scores)


_HALVES = {Player.P1: 2, Player.P2: 0, None: 1}
_NAMES = bytes(range(10))
_ROLLS = tuple(map(smalte.Roll, range(10)))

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
        return Fraction(self._before_roll(state), whole)

    def _shape(self, is_empty: bytes) -> Shape:
        empty = [n for n, flag in enumerate(is_empty) if flag]
        watched = {other for n in empty for other in self._same.reach[n]}.difference(empty)
        images = {mirror: sorted(mirror[n] for n in empty) for mirror in self._same.mirrors}
        gaps, paints = min(images.values()), layout_of(self._rules).paints
        views = [sorted(watched, key=m.__getitem__) for m in images if images[m] == gaps]
        shape = self._shapes[is_empty] = Shape([paints[n] for n in empty], tuple(gaps), views)
        return shape

    def _before_roll(self, state: smalte.State) -> int:
        grid, points = colors_of(state), state.points
        same, is_empty = self._same, grid.translate(IS_EMPTY)
        paints, gaps, views = self._shapes.get(is_empty) or self._shape(is_empty)
        seen = [bytes([grid[n] for n in view]) for view in views]
        key = (
            gaps,
            min(map(_renamed, seen) if same.colors else seen),
            points[0] - points[1] if same.points else points,
        )
        total = self._known.get(key)
        if total is None:
            sides = dict.fromkeys(range(1, self._rules.colors + 1), 1)
            if same.colors and (unseen := sides.keys() - seen[0]):
                sides = dict.fromkeys(seen[0], 1) | {min(unseen): len(unseen)}
            self._spend(len(sides) * len(paints))
            total = sum(
                n * self._best(roll(state, _ROLLS[color]), paints) for color, n in sides.items()
            )
            self._known[key] = total
        return total

    def _best(self, state: smalte.State, paints: list[smalte.Paint]) -> int:
        mover, options = state._player, [paint(state, action) for action in paints]
        half: int = self._rules.colors ** (len(paints) - 1)
        if any(after.outcome and after.outcome.winner is mover for after in options):
            return half * _HALVES[mover]
        scores = [
            half * _HALVES[after.outcome.winner] if after.outcome else self._before_roll(after)
            for after in options
        ]
        return max(scores) if mover is Player.P1 else min(scores)
