"""A player that learned its rules by self-play, and its file."""

from __future__ import annotations

from functools import lru_cache
from importlib.resources import files
from random import Random

import attrs

from boardrules._core import ActionOfGame, AnyGame, GameState, RulesOfGame, house_name, values_of
from boardrules._errors import ValidationError
from boardrules._files import StrPath, read_file, source_name, write_file
from boardrules._language import listed, quote
from boardrules._registry import AnyRules, game_of, game_of_rules
from boardrules.bots._learning import bot_file
from boardrules.bots._learning.evaluation import best_action, one_ply_search, value
from boardrules.bots._learning.network import Network

# These say only who gets a level ending, so what was learned still holds.
_MINOR_OPTIONS = ("tie", "double_knockout")
_DISTANT_LIMIT = 50


@attrs.frozen(repr=False)
class TrainedBot:
    """A bot that learned one set of rules. Get one from ``train``, ``load`` or ``loads``.

    It plays its game under any rules, legally, as if they were those that it learned.
    """

    rules: RulesOfGame
    """The options that it learned, as the standard class."""
    house_rules: str | None
    """The name of any house rules that it learned."""
    games: int
    """How many games it learned them from."""
    error: float
    """The mean gap between its stated chances and the results, in its last 5,000 games."""
    _network: Network

    def __call__(self, state: GameState, rng: Random) -> ActionOfGame:
        """Choose the action that it scores best.

        :raises BoardRulesError: for a state of the other game, or if no decision is due.
        """
        _require_game(self, game_of(state))
        return best_action(self._network, state, rng)

    def __repr__(self) -> str:
        return f"<TrainedBot for {self.house_rules or ''}{self.rules!r}, {self.games:,} games>"

    def knows(self, rules: RulesOfGame) -> bool:
        """Say whether it learned these rules, but for tiebreaks and limits from 50 rounds up."""
        learned = _what_matters(self.rules, self.house_rules)
        return learned == _what_matters(rules, house_name(rules))

    def dumps(self) -> str:
        """Write it as JSON, with its rules and a format number."""
        return bot_file.write(self.rules, self.house_rules, self.games, self.error, self._network)

    def save(self, path: StrPath) -> None:
        """Write that JSON to a file, atomically."""
        write_file(path, self.dumps().encode())

    @classmethod
    def loads(cls, text: str) -> TrainedBot:
        """Read that JSON.

        :raises ValidationError: with the path and cause of what is wrong.
        """
        return cls(*bot_file.read(text))

    @classmethod
    def load(cls, path: StrPath) -> TrainedBot:
        """Read a file of that JSON."""
        try:
            return cls.loads(read_file(path))
        except ValidationError as error:
            placed = (attrs.evolve(problem, source=source_name(path)) for problem in error.problems)
            raise ValidationError(*placed) from None


@lru_cache(maxsize=64)
def _what_matters(rules: AnyRules, house_rules: str | None) -> dict[str, object]:
    values = {k: v for k, v in values_of(rules).items() if k not in _MINOR_OPTIONS}
    if isinstance(limit := values.get("round_limit"), int) and limit >= _DISTANT_LIMIT:
        values["round_limit"] = None
    return {"house_rules": house_rules, **values}


def _require_game(bot: TrainedBot, game: AnyGame) -> None:
    if (own := game_of_rules(bot.rules)) is not game:
        raise ValidationError(f"this bot plays {own.TITLE}, not {game.TITLE}")


def require_learned(bot: object, rules: RulesOfGame) -> None:
    if not isinstance(bot, TrainedBot):
        raise ValidationError(f"expected a TrainedBot, not {quote(bot)}")
    _require_game(bot, game_of_rules(rules))
    learned = _what_matters(bot.rules, bot.house_rules)
    given = _what_matters(rules, house_name(rules))
    if others := [name for name in given if given[name] != learned[name]]:
        raise ValidationError(
            f"this bot learned other rules, which differ in {listed(others, 'and')}"
        )


@lru_cache(maxsize=2)
def shipped(game_name: str) -> TrainedBot:
    """Return the player that comes with the library, for the game's default rules."""
    return TrainedBot.loads(
        (files("boardrules.bots") / "trained" / f"{game_name}.json").read_text("ascii")
    )


def value_by(bot: TrainedBot, state: GameState, *, searches: bool) -> float:
    """Return p1's chances by the bot's network, after a one-ply search if it ``searches``."""
    return (one_ply_search if searches else value)(bot._network, state)
