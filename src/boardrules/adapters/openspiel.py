"""Both games for OpenSpiel. The module needs the ``openspiel`` extra.

Importing it registers the games ``boardrules_smalte`` and ``boardrules_smol_batl``. A game's
parameters are its options, spelled as in a record's header. A semicolon separates a player's two
special dice.

An OpenSpiel state keeps the library's own state as its ``position``. To start elsewhere than a new
game, give ``new_initial_state`` such a state, or a position.
"""

import re
from typing import Any, NoReturn

from boardrules._core.errors import BoardRulesError, ValidationError
from boardrules._core.game import AnyGame
from boardrules._core.importing import extra
from boardrules._core.language import quote
from boardrules._core.player import PLAYERS
from boardrules._registry import GAMES, AnyRules, game_of, game_of_rules, support_of
from boardrules.adapters._encoding import Results, encoding_of, payoffs, read_start, results
from boardrules.records._header import HOUSE_KEY, option_texts, parse_options

with extra("openspiel"):
    import numpy as np
    import pyspiel

__all__ = ["load_game"]

_MOST_ROLL_RESULTS = 100_000
_MOST_DECISIONS = 2**30 - 1  # OpenSpiel doubles this within a 32-bit int.


# Any and the ignores, in this module: pyspiel has no types.
def load_game(rules: AnyRules) -> Any:
    """Make an OpenSpiel game from rules.

    This is the only way to play house rules there, because ``pyspiel.load_game`` cannot name them.

    :param rules: The rules of either game. Smol Batl gets a limit of 200 rounds if it has none,
        since OpenSpiel needs a longest game.
    :returns: The ``pyspiel.Game``.
    :raises ValidationError: If one roll could have over 100,000 results, or the longest game is too
        long for OpenSpiel.

    >>> from boardrules import smalte
    >>> from boardrules.adapters import openspiel
    >>> openspiel.load_game(smalte.Rules(rows=3, columns=3)).num_distinct_actions()
    9
    """
    game = game_of_rules(rules)
    registered = next(cls for cls in _CLASSES if cls.name == game.NAME)
    return registered(_parameters(game.with_limits(rules)), type(rules))


def _parameters(rules: AnyRules) -> dict[str, int | str]:
    texts: dict[str, list[str]] = {}
    for key, text in option_texts(rules):
        texts.setdefault(key, []).append(text)
    return {
        # OpenSpiel's numbers have 32 bits, so a longer one stays text.
        key: int(parts[0]) if re.fullmatch("0|-?[1-9][0-9]{,8}", parts[0]) else ";".join(parts)
        for key, parts in texts.items()
    }


def _game_type(game: AnyGame) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"boardrules_{game.NAME.replace('-', '_')}",
        long_name=f"{game.TITLE} (boardrules)",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(game.with_limits(game.Rules())),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: dict[str, Any] | None = None, cls: type | None = None) -> None:
        game = GAMES[self.name]
        game_type = _game_type(game)
        params = {**game_type.parameter_specification, **(params or {})}
        settings = [
            f"{key}={part}"
            for key, value in params.items()
            for part in str(value).split(";")
            # It stays among the parameters, so that the game's string cannot load as standard.
            if not (cls and key == HOUSE_KEY)
        ]
        rules = game.with_limits(
            (cls or game.Rules)(**parse_options(game, settings, house_rules=cls))
        )
        bounds = support_of(game).bounds(rules)
        # Declaring less than the truth would corrupt OpenSpiel's memory.
        if bounds.roll_results > _MOST_ROLL_RESULTS:
            raise ValidationError(
                f"one roll can have {bounds.roll_results:,} results, and the adapter lists up to "
                f"{_MOST_ROLL_RESULTS:,}; use fewer dice, slots or distinct faces"
            )
        if bounds.decisions > _MOST_DECISIONS:
            raise ValidationError("the longest game is too long for OpenSpiel; lower round_limit")
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding_of(rules).decisions),
            max_chance_outcomes=bounds.roll_results,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=bounds.decisions,
        )
        super().__init__(game_type, info, params)
        self.start = game.new_game(rules)

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own pickling would skip __init__, and lose the rules.
        return load_game, (self.start.rules,)

    def new_initial_state(self, position: object = None) -> "_State":
        state = _State(self)
        if position is not None:
            state.position = read_start(position, self.start.rules)
            state.start_text = str(state)
        return state

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Any = None
    ) -> "_Observer | _PrivateObserver":
        if isinstance(iig_obs_type, dict):  # Without a type, C++ passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValidationError(f"observations take no parameters, not {quote(params)}")
        if not iig_obs_type:
            return _Observer(self.start.rules, perfect_recall=False)
        if not iig_obs_type.public_info:
            return _PrivateObserver()
        return _Observer(self.start.rules, iig_obs_type.perfect_recall)


class _Smalte(_Game):
    name = "smalte"


class _SmolBatl(_Game):
    name = "smol-batl"


class _State(pyspiel.State):  # type: ignore[misc]
    start_text = ""  # Set only for a given start, so that other states have less to clone.

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        # Cloning deep-copies this, which is free, and serializing pickles it.
        self.position = game.start

    # OpenSpiel's own copying loads the game by its string, which cannot name a class.
    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.start_text, self.history())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def legal_actions(self, *player: int) -> Any:
        """For a game in Python, OpenSpiel would give any player the results of a roll."""
        is_waiting = player and player[0] != self.current_player()
        return [] if is_waiting else super().legal_actions(*player)

    def legal_actions_mask(self, *player: int) -> Any:
        """OpenSpiel would mark those results among a player's decisions, and past their end."""
        if not player or player[0] == self.current_player():
            return super().legal_actions_mask(*player)
        game, is_chance = self.get_game(), player[0] == pyspiel.PlayerId.CHANCE
        return [0] * (game.max_chance_outcomes() if is_chance else game.num_distinct_actions())

    # OpenSpiel's own two read a C++ field that Python cannot set.
    def starting_state(self) -> Any:
        return self.get_game().new_initial_state(self.start_text) if self.start_text else None

    def starting_state_str(self) -> str:
        return self.start_text

    def undo_action(self, player: int, action: int) -> NoReturn:
        raise BoardRulesError(
            "OpenSpiel gives a game written in Python no way to shorten a state's history, so an "
            "action cannot be undone; keep the earlier state, and go on with child(action)"
        )

    def current_player(self) -> int:
        if self.position.to_move is not None:
            return int(self.position.to_move)
        return int(
            pyspiel.PlayerId.CHANCE if self.position.is_chance else pyspiel.PlayerId.TERMINAL
        )

    def is_terminal(self) -> bool:
        return self.position.outcome is not None

    def returns(self) -> list[float]:
        return payoffs(self.position.outcome)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(number, odds) for number, (_, odds) in enumerate(self._results())]

    def _results(self) -> Results:
        return results(self.position) if self.position.is_chance else ()

    def _legal_actions(self, player: int) -> list[int]:
        return encoding_of(self.position.rules).legal_numbers(self.position)

    def _apply_action(self, number: int) -> None:
        rolls = self._results()
        if not rolls:
            action = encoding_of(self.position.rules).action(number)
        elif 0 <= number < len(rolls):
            action = rolls[number][0]
        else:
            raise ValidationError(f"this roll has the results 0 to {len(rolls) - 1}, not {number}")
        self.position = game_of(self.position).apply(self.position, action)

    def _action_to_string(self, player: int, number: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return str(encoding_of(self.position.rules).action(number))
        rolls = self._results()
        return str(rolls[number][0]) if 0 <= number < len(rolls) else f"result {number}"

    def __str__(self) -> str:
        return game_of(self.position).format_position(self.position)


def _replayed(game: _Game, start: str, history: list[int]) -> _State:
    state = game.new_initial_state(start or None)
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, rules: AnyRules, perfect_recall: bool) -> None:
        self._encoding, self._perfect_recall = encoding_of(rules), perfect_recall
        self.tensor = (
            None if perfect_recall else np.zeros(sum(self._encoding.layout.values()), np.float32)
        )
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._encoding._seen(state.position, PLAYERS[player])

    def string_from(self, state: _State, player: int) -> str:
        # The same actions from another start are another game.
        return f"{state.start_text}{state.history_str()}" if self._perfect_recall else str(state)


class _PrivateObserver:
    """Neither game has private information."""

    def __init__(self) -> None:
        self.tensor = np.zeros(0, np.float32)
        self.dict: dict[str, object] = {}

    def set_from(self, state: _State, player: int) -> None:
        """There is nothing to write."""

    def string_from(self, state: _State, player: int) -> str:
        return ""


_CLASSES = (_Smalte, _SmolBatl)
for _class in _CLASSES:
    pyspiel.register_game(_game_type(GAMES[_class.name]), _class)
