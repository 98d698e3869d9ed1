"""A player that learned its rules by self-play, and its file."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from importlib.resources import files
from itertools import chain
from random import Random

import attrs

from boardrules._core import ActionOfGame, GameState, RulesOfGame, counted_from, seed_of, values_of
from boardrules._errors import ValidationError
from boardrules._files import StrPath, read_file, source_name, write_file
from boardrules._language import listed, quote
from boardrules._records import house_name
from boardrules._registry import AnyRules, game_of, game_of_rules
from boardrules.bots._learning.evaluation import best_action
from boardrules.bots._learning.network import Network

# These say only who gets a level ending, so what was learned still holds.
_MINOR_OPTIONS = ("tie", "double_knockout")
_DISTANT_LIMIT = 50
_LESSONS_FORECAST = 200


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
        if game_of(state) is not (game := game_of_rules(self.rules)):
            raise ValidationError(f"this bot plays {game.TITLE}, not {game_of(state).TITLE}")
        return best_action(self._network, state, rng)

    def __repr__(self) -> str:
        return f"<TrainedBot for {self.house_rules or ''}{self.rules!r}, {self.games:,} games>"

    def knows(self, rules: RulesOfGame) -> bool:
        """Say whether it learned these rules, but for tiebreaks and limits from 50 rounds up."""
        return _essence(self.rules, self.house_rules) == _essence(rules, house_name(rules))

    def dumps(self) -> str:
        """Write it as JSON, with its rules and a format number."""
        from boardrules.bots._learning.bot_file import (
            write,  # Here, so that other bots load no cattrs.
        )

        return write(self.rules, self.house_rules, self.games, self.error, self._network)

    def save(self, path: StrPath) -> None:
        """Write that JSON to a file, atomically."""
        write_file(path, self.dumps().encode())

    @classmethod
    def loads(cls, text: str) -> TrainedBot:
        """Read that JSON.

        :raises ValidationError: with the path and cause of what is wrong.
        """
        from boardrules.bots._learning.bot_file import read

        return cls(*read(text))

    @classmethod
    def load(cls, path: StrPath) -> TrainedBot:
        """Read a file of that JSON."""
        try:
            return cls.loads(read_file(path))
        except ValidationError as error:
            placed = (attrs.evolve(problem, source=source_name(path)) for problem in error.problems)
            raise ValidationError(*placed) from None


@lru_cache(maxsize=64)
def _essence(rules: AnyRules, house_rules: str | None) -> dict[str, object]:
    values = {k: v for k, v in values_of(rules).items() if k not in _MINOR_OPTIONS}
    if isinstance(limit := values.get("round_limit"), int) and limit >= _DISTANT_LIMIT:
        values["round_limit"] = None
    return {"house_rules": house_rules, **values}


def require_learned(bot: object, rules: RulesOfGame) -> None:
    if not isinstance(bot, TrainedBot):
        raise ValidationError(f"expected a TrainedBot, not {quote(bot)}")
    if (own := game_of_rules(bot.rules)) is not (game := game_of_rules(rules)):
        raise ValidationError(f"this bot plays {own.TITLE}, not {game.TITLE}")
    learned, given = _essence(bot.rules, bot.house_rules), _essence(rules, house_name(rules))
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


def calibration_error(forecasts: Iterable[tuple[float, float]]) -> float:
    """Sort stated chances into tenths, and average the gaps to the results in each."""
    gaps, count = defaultdict[int, float](float), 0
    for stated, result in forecasts:
        gaps[min(9, int(10 * stated))] += stated - result
        count += 1
    return sum(map(abs, gaps.values())) / max(1, count)


def training(
    rules: AnyRules, games: int, seed: int, fresh: bool
) -> Iterator[tuple[int, Callable[[], TrainedBot]]]:
    """Yield after every few games: how many, and a way to get the bot as it is then."""
    game, games, seed = game_of_rules(rules), counted_from(1, games, "games"), seed_of(seed)
    from boardrules.bots._learning.self_play import lessons

    options, done = game.Rules(**values_of(rules)), 0
    recent = deque[Iterable[tuple[float, float]]](maxlen=_LESSONS_FORECAST)
    start = None if fresh else shipped(game.NAME)._network
    for count, network, forecasts in lessons(rules, start, games, seed):
        done += count
        recent.append(forecasts)
        yield count, partial(_graduate, options, house_name(rules), done, tuple(recent), network)


def _graduate(
    options: AnyRules,
    house_rules: str | None,
    games: int,
    forecasts: Iterable[Iterable[tuple[float, float]]],
    network: Network,
) -> TrainedBot:
    error = round(calibration_error(chain.from_iterable(forecasts)), 4)
    return TrainedBot(options, house_rules, games, error, network)


def train(
    rules: AnyRules,
    *,
    games: int,
    seed: int = 0,
    fresh: bool = False,
    progress: Callable[[int], object] | None = None,
) -> TrainedBot:
    """Learn any rules, house rules included, from ``games`` games of self-play.

    It starts from what the expert knows of the default rules, or if ``fresh`` from nothing.
    ``progress`` is called with the number of games just played.

    :raises ImportError: without the ``train`` extra.
    """
    for count, bot in training(rules, games, seed, fresh):  # noqa: B007 - the last is the result.
        if progress:
            progress(count)
    return bot()
