"""A question, and what is known of its answer so far. Playing games adds to that, without Z3.

A *moment* is the end of a round or a turn. Moments count from 1, wherever the question starts.
"""

from collections.abc import Iterable
from random import Random

import attrs

from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.numbers import pick
from boardrules._registry import game_of
from boardrules.analysis._questions.condition import (
    MAX_WITHIN,
    Expression,
    Quantities,
    clock_of,
    is_moment,
    quantities_of,
)
from boardrules.records._record import AnyRecord, Record, RecordStep


@attrs.frozen
class Question:
    start: StateOfGame
    condition: Expression | None
    quantity: Expression | None
    sign: int
    """1 if the quantity is to be large, and -1 if it is to be small."""
    within: int | None
    is_whole: bool
    """Whether it is about games of any length."""

    @property
    def depth(self) -> int:
        """The last moment at which a game is looked for."""
        return min(self.within or MAX_WITHIN, MAX_WITHIN)

    @property
    def goes_on(self) -> bool:
        """Whether it covers moments after that one too."""
        return self.within != self.depth


class Knowledge:
    """The search writes this, and another thread may read it. So each value is replaced whole."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self.best: tuple[AnyRecord, int] | None = None
        """A game, with the quantity's value or else its last round or turn."""
        self.open = tuple(range(1, question.depth + 1))
        """The moments at which a better game is not ruled out."""
        self.is_later_open = True
        """Whether that goes for any moment after the ``depth``."""
        self.bound: int | None = None
        self.is_stopped = False
        self._rng = Random(0)

    def rule_out(self, first: int, last: int) -> None:
        self.open = tuple(moment for moment in self.open if not first <= moment <= last)

    def offer(self, actions: Iterable[ActionOfGame], quantities: Quantities, moment: int) -> bool:
        """Keep a game of the engine if it is the best yet, and say whether it is."""
        question = self._question
        if question.condition and not question.condition.value(quantities):
            return False
        value, sign = clock_of(question.start) + moment - 1, -1
        if question.quantity:
            value, sign = question.quantity.value(quantities), question.sign
        if self.best and sign * value <= sign * self.best[1]:
            return False
        record = Record(question.start)
        for action in actions:
            record = record.play(action)
        self.best = record, value
        if not question.quantity:
            self.rule_out(moment, question.depth)
            self.is_later_open = self.is_later_open and not question.is_whole
        return True

    def play(self) -> None:
        """Offer each moment of one random game."""
        state, actions, moment = self._question.start, [], 0
        game = game_of(state)
        while not state.outcome and self.open and moment < self.open[-1]:
            before, legal = state, game.legal_actions(state)
            action = pick(legal, self._rng) if legal else game.sample_chance(state, self._rng)
            state = game.apply(state, action)
            actions.append(action)
            if is_moment(before, action, state):
                moment += 1
                step = RecordStep(before, action, *game.transition(before, action))
                self.offer(actions, quantities_of(step), moment)
