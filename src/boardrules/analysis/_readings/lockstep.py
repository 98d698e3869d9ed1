"""Playing two sets of rules in lockstep up to their first difference."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from boardrules._core import ActionOfGame, AnyGame, StateOfGame
from boardrules._errors import IllegalActionError, ValidationError
from boardrules.analysis._readings.first_difference import expectations
from boardrules.bots._support import pick

Pair = tuple[StateOfGame, StateOfGame]
"""The same moment under the base rules and under the changed ones."""

_LONGEST_WALK = 1000
_CHOICES_WEIGHED = 4
_STEPS_BACK = range(2, 13)


class Trail(NamedTuple):
    """A way from a position, or from a new game, to a difference."""

    position: str | None
    actions: tuple[ActionOfGame, ...]
    expectations: list[str]


class Lockstep:
    def __init__(self, game: AnyGame, base: object, changed: object, rng: Random) -> None:
        self.game, self.rng = game, rng
        self._rules = base, changed
        self.positions = 0
        """How many the walks have looked at, which bounds a search without a clock."""

    def start(self, position: str | None) -> Pair | None:
        try:
            base, changed = (
                self.game.new_game(rules)
                if position is None
                else self.game.parse_position(position, rules)
                for rules in self._rules
            )
        except ValidationError:
            return None
        return base, changed

    def step(self, pair: Pair, action: ActionOfGame) -> Pair | None:
        try:
            return self.game.apply(pair[0], action), self.game.apply(pair[1], action)
        except IllegalActionError:
            return None

    def any_action(self, pair: Pair) -> ActionOfGame:
        state = pair[1]
        if state.is_chance:
            return self.game.sample_chance(state, self.rng)
        return pick(self.game.legal_actions(state), self.rng)

    def styles(self) -> Sequence[Callable[[StateOfGame], object] | None]:
        """Ways to prefer a next state. Blind play, the first, hardly sees a long or level game."""

        def prolonging(state: StateOfGame) -> object:
            return state.outcome is None

        def leveling(state: StateOfGame) -> object:
            first, second = self.game.score(state)
            return state.outcome is None, -abs(first - second)

        return None, leveling, None, prolonging

    # Any: a style's preferences need only be comparable with each other.
    def walk(self, style: Callable[[StateOfGame], Any] | None) -> Trail | None:
        """Play one game, and return its trail if the rules differ.

        With a style, it backs up from an ending and tries others: endings are where the rare
        differences lie, and reaching one is most of the work.
        """
        opening = self.start(None)
        assert opening is not None
        path: list[tuple[ActionOfGame, Pair]] = [(None, opening)]
        for _ in range(_LONGEST_WALK):
            pair = path[-1][1]
            if lines := expectations(self.game, *pair):
                return Trail(None, tuple(action for action, _ in path[1:]), lines)
            choices = (
                []
                if pair[1].outcome
                else list(self._choices(pair, _CHOICES_WEIGHED if style else 1))
            )
            if choices and style:
                choices.sort(key=lambda c: (c[1][0].outcome != c[1][1].outcome, style(c[1][1])))
            if choices:
                path.append(choices[-1])
            elif style:
                del path[max(1, len(path) - pick(_STEPS_BACK, self.rng)) :]
            else:
                break
        return None

    def _choices(self, pair: Pair, count: int) -> Iterator[tuple[ActionOfGame, Pair]]:
        self.positions += count
        for _ in range(count):
            action = self.any_action(pair)
            if after := self.step(pair, action):
                yield action, after

    def retrace(self, position: str | None, actions: Sequence[ActionOfGame]) -> Trail | None:
        """Follow actions from another start, passing over or rerolling those that fail."""
        pair = self.start(position)
        if pair is None or (position is not None and expectations(self.game, *pair)):
            return None  # The difference should happen in the record, where it is narrated.
        taken = []
        for action in actions:
            after = self.step(pair, action)
            if after is None and pair[1].is_chance:
                after = self.step(pair, action := self.any_action(pair))
            if after:
                pair = after
                taken.append(action)
                if lines := expectations(self.game, *pair):
                    return Trail(position, tuple(taken), lines)
        return None
