"""What both adapters use: one encoding, the results of a roll by number, and the start."""

import operator
from array import array
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from boardrules._core.errors import ValidationError
from boardrules._core.events import Outcome
from boardrules._core.game import ActionOfGame, GameState, StateOfGame
from boardrules._core.language import quote
from boardrules._core.player import PLAYERS, Player, as_player
from boardrules._registry import GAMES, AnyRules, game_of, game_of_rules, is_state, support_of


class Encoding:
    """A fixed number for each decision under some rules, and a list of numbers for each state.

    Both adapters use this encoding. Use it directly to feed a learner of your own. Rolls and
    concessions have no number.

    :param rules: The rules of the states to encode.
    :raises ValidationError: If ``rules`` belongs to no game.

    >>> from boardrules import adapters, smalte
    >>> rules = smalte.Rules(rows=2, columns=2)
    >>> encoding = adapters.Encoding(rules)
    >>> [str(action) for action in encoding.decisions]
    ['paint a1', 'paint b1', 'paint a2', 'paint b2']
    """

    def __init__(self, rules: AnyRules) -> None:
        game = game_of_rules(rules)
        self._rules, self._name = rules, game.NAME  # A module cannot be pickled.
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
        """Turn a number back into its decision.

        :param number: An index into :attr:`decisions`. A NumPy integer will do.
        :returns: The decision, which may be illegal in a given state.
        :raises ValidationError: If no decision has that number.
        """
        try:
            return self._decisions[range(len(self._decisions)).index(operator.index(number))]
        except (TypeError, ValueError):
            last = len(self._decisions) - 1
            raise ValidationError(
                f"expected a number from 0 to {last}, not {quote(number)}"
            ) from None

    def legal_numbers(self, state: GameState) -> list[int]:
        """List the legal decisions by number, to build an action mask.

        :param state: A state under this encoding's rules.
        :returns: The numbers, ascending. There are none if a roll is due or the game is over.
        :raises ValidationError: If the state has other rules.
        """
        legal = GAMES[self._name].legal_actions(self._own(state))
        return sorted(map(self._numbers.__getitem__, legal))

    def observe(self, state: GameState, player: Player) -> list[float]:
        """Describe all of a state that affects the future, as input for a learner.

        :param state: A state under this encoding's rules.
        :param player: The player from whose side the state is seen.
        :returns: Numbers from 0 to 1, in the order of :attr:`layout`.
        :raises ValidationError: If the state has other rules.

        >>> from boardrules import Player
        >>> from boardrules import adapters, smalte
        >>> rules = smalte.Rules(rows=2, columns=2)
        >>> encoding = adapters.Encoding(rules)
        >>> seen = encoding.observe(smalte.new_game(rules), Player.P1)
        >>> len(seen) == sum(encoding.layout.values())
        True
        """
        return self._seen(state, as_player(player)).tolist()

    def _seen(self, state: GameState, player: Player) -> "array[float]":
        numbers = array("d")
        for part in support_of(GAMES[self._name]).observe(self._own(state), player).values():
            numbers.extend(part)
        return numbers

    def _own(self, state: GameState) -> GameState:
        if state.rules is not self._rules and state.rules != self._rules:
            raise ValidationError(f"this encoding is for {self._rules!r}, not {state.rules!r}")
        return state


encoding_of = lru_cache(maxsize=32)(Encoding)


def payoffs(outcome: Outcome | None) -> list[float]:
    """Return 1 for the winner and -1 for the loser, or else 0 for both."""
    if outcome is None or outcome.winner is None:
        return [0.0, 0.0]
    return [1.0 if player == outcome.winner else -1.0 for player in PLAYERS]


_MOST_KEPT = 200_000

Results = tuple[tuple[ActionOfGame, float], ...]

_known: dict[object, Results] = {}


def results(state: GameState) -> Results:
    """List the results with their odds. Searches ask for the same few rolls again and again."""
    game = game_of(state)
    dice = support_of(game).dice_due(state)
    found = _known.get(dice)
    if found is None:
        found = tuple((action, float(odds)) for action, odds in game.chance_outcomes(state))
        if len(found) + sum(map(len, list(_known.values()))) > _MOST_KEPT:
            _known.clear()
        _known[dice] = found
    return found


def read_start(position: object, rules: AnyRules) -> StateOfGame:
    """Judge a position text or a state under ``rules``, which replace the state's own."""
    game = game_of_rules(rules)
    if isinstance(position, str):
        return game.parse_position(position, rules)
    if is_state(position) and game_of(position) is game:
        return game.with_rules(position, rules)
    raise ValidationError(
        f"expected a position text or a state of {game.TITLE}, not {quote(position)}"
    )
