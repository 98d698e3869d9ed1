"""Looking ahead to the end of a game, for p1's exact expected score. A draw counts half."""

from fractions import Fraction
from itertools import islice

import boardrules.smalte as smalte
from boardrules._core import ActionOfGame, Outcome, Player, StateOfGame
from boardrules._registry import game_of
from boardrules.bots._smalte.solver import Solver, can_solve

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


class OutOfReach(Exception):
    """The end lies beyond the search's budget."""


class ExactSearch:
    """Expectimax that looks at no more than ``budget`` positions."""

    def __init__(self, root: StateOfGame, budget: int) -> None:
        self._game, self._root, self._left = game_of(root), root, budget
        self._known: dict[StateOfGame, Fraction] = {}
        self._solver: Solver | None = None
        if isinstance(root, smalte.State) and not root.outcome:
            empty, kinds = sum(row.count(None) for row in root.grid), root.rules.colors + 1
            if can_solve(root.rules):
                is_small = root.rules.rows * root.rules.columns <= _SMALL_GRID
                work = min(kinds, _SMALL_GROWTH if is_small else _GROWTH) ** empty
            else:
                work = 10 * kinds ** (empty - (not root.is_chance))
            if work > budget:  # Giving up at once spares the whole budget where there is no hope.
                raise OutOfReach
            self._solver = Solver(root.rules, self._spend) if can_solve(root.rules) else None

    def _spend(self, positions: int) -> None:
        self._left -= positions
        if self._left < 0:
            raise OutOfReach

    def score_after(self, state: StateOfGame, action: ActionOfGame) -> Fraction:
        self._spend(1)
        return self.score(self._game.apply(state, action))

    def score(self, state: StateOfGame) -> Fraction:
        if state.outcome:
            return _SCORES[state.outcome.winner]
        if self._solver and state.is_chance:
            return self._solver.score(state)
        if (known := self._known.get(state)) is None:
            if getattr(state, "round", 0) > getattr(self._root, "round", 0) + _MOST_ROUNDS:
                raise OutOfReach
            known = self._known[state] = (
                self._rolled(state) if state.is_chance else self._best(state)
            )
        return known

    def _rolled(self, state: StateOfGame) -> Fraction:
        most = min(self._left, _MOST_RESULTS)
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
