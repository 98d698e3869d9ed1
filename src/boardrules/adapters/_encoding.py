"""The one encoding that both adapters use."""

import operator
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from boardrules._core import PLAYERS, ActionOfGame, GameState, Outcome, Player, as_player
from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules._registry import AnyRules, game_of_rules, support_of


class Encoding:
    """A fixed numbering of all decisions under ``rules``, and an observation of their states.

    Conceding has no number.

    :raises ValidationError: if ``rules`` belongs to no game.
    """

    def __init__(self, rules: AnyRules) -> None:
        game = game_of_rules(rules)
        self._rules = rules
        self._decisions = support_of(game).decisions(rules)
        self._numbers = {action: number for number, action in enumerate(self._decisions)}
        parts = support_of(game).observe(game.new_game(rules), Player.P1)
        self._layout = {name: len(values) for name, values in parts.items()}

    @property
    def decisions(self) -> tuple[ActionOfGame, ...]:
        """Every decision, at the index of its number."""
        return self._decisions

    @property
    def layout(self) -> Mapping[str, int]:
        """The name and length of each part of an observation, in order."""
        return MappingProxyType(self._layout)

    def action(self, number: int) -> ActionOfGame:
        """Return the decision with this number.

        :raises ValidationError: if there is none.
        """
        try:
            return self._decisions[range(len(self._decisions)).index(operator.index(number))]
        except (TypeError, ValueError):
            last = len(self._decisions) - 1
            raise ValidationError(
                f"expected a number from 0 to {last}, not {quote(number)}"
            ) from None

    def legal_numbers(self, state: GameState) -> list[int]:
        """Return the numbers of the legal actions, ascending."""
        legal = game_of_rules(self._own(state)).legal_actions(state)
        return sorted(self._numbers[action] for action in legal)

    def observe(self, state: GameState, player: Player) -> list[float]:
        """Describe all that affects the future from one player's side, as numbers from 0 to 1."""
        parts = support_of(game_of_rules(self._own(state))).observe(state, as_player(player))
        return [float(value) for values in parts.values() for value in values]

    def _own(self, state: GameState) -> AnyRules:
        if state.rules is not self._rules and state.rules != self._rules:
            raise ValidationError(f"this encoding is for {self._rules!r}, not {state.rules!r}")
        return self._rules


encoding_of = lru_cache(maxsize=32)(Encoding)


def payoffs(outcome: Outcome | None) -> list[float]:
    """Return 1 for the winner and -1 for the loser, or else 0 for both."""
    if outcome is None or outcome.winner is None:
        return [0.0, 0.0]
    return [1.0 if player == outcome.winner else -1.0 for player in PLAYERS]
