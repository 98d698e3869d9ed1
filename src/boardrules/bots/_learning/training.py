"""Training a bot: a batch of games against itself, an update of its weights, and again."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from random import Random

from boardrules._core import (
    RulesOfGame,
    counted_from,
    house_name,
    own_values,
    seed_of,
    standard_values,
)
from boardrules._errors import ValidationError
from boardrules._registry import AnyRules, game_of_rules
from boardrules.bots._learning.drawn_rules import drawn_rules
from boardrules.bots._learning.network import Network
from boardrules.bots._learning.self_play import Forecast, self_play
from boardrules.bots._learning.trained_bot import TrainedBot, require_game, shipped

_GAMES_A_BATCH = 25
_GAMES_A_DRAW = 3  # New rules start with empty caches, which is slow.
_BATCHES_IN_ERROR = 200
_FIRST_RATE, _LAST_RATE = 1e-3, 1e-5


def train(
    rules: AnyRules,
    *,
    games: int,
    seed: int = 0,
    fresh: bool = False,
    progress: Callable[[int], object] | None = None,
) -> TrainedBot:
    """Make a bot for any rules, house rules included, by letting it play against itself.

    :param rules: The rules to learn.
    :param games: How many games to learn from. A strong bot takes thousands.
    :param seed: Decides the dice and the other random choices of the training.
    :param fresh: Whether to start from nothing. Otherwise the bot starts from what :func:`expert`
        knows.
    :param progress: A function to call with the number of games just finished, or ``None``.
    :returns: The bot, which :meth:`TrainedBot.save` keeps for later.
    :raises ValidationError: If ``rules`` belongs to no game, or ``games`` is below 1.
    :raises ImportError: Without the ``train`` extra.

    >>> from boardrules import bots, smalte
    >>> bots.train(smalte.Rules(rows=2, columns=2), games=2)
    <TrainedBot for smalte.Rules(rows=2, columns=2), 2 games>
    """
    for count, bot in training(rules, games, seed, fresh):  # noqa: B007 - the last is the result.
        if progress:
            progress(count)
    return bot()


def training(
    rules: AnyRules,
    games: int,
    seed: int,
    fresh: bool,
    *,
    start: TrainedBot | None = None,
    drawn: bool = False,
) -> Iterator[tuple[int, Callable[[], TrainedBot]]]:
    """Yield after each batch: its number of games, and a way to get the bot as it is then.

    ``start`` stands in for the expert. If the rules are ``drawn``, ``rules`` only names the game.
    """
    game, games, seed = game_of_rules(rules), counted_from(1, games, "games"), seed_of(seed)
    if drawn and rules != game.Rules():
        raise ValidationError("drawn rules cannot be combined with options or house rules")
    if start:
        require_game(start, game)
    from boardrules.bots._learning.learner import Learner

    def bot(done: int, network: Network, forecasts: Iterable[list[Forecast]]) -> TrainedBot:
        error = round(calibration_error(chain.from_iterable(forecasts)), 4)
        standard, own = game.Rules(**standard_values(rules)), own_values(rules)
        return TrainedBot(standard, house_name(rules), done, error, network, own, drawn)

    def each_games_rules() -> Iterator[RulesOfGame]:
        while True:
            chosen = drawn_rules(game, rng) if drawn else rules
            yield from [game.with_limits(chosen)] * _GAMES_A_DRAW

    rng, upcoming = Random(f"{seed} self-play"), each_games_rules()
    learner = Learner(game.NAME, None if fresh else (start or shipped(game.NAME))._network, seed)
    first_rate = _FIRST_RATE if fresh else _FIRST_RATE / 2
    network, recent = learner.network(), deque[list[Forecast]](maxlen=_BATCHES_IN_ERROR)
    for done in range(0, games, _GAMES_A_BATCH):
        batch = [
            self_play(network, r, rng) for r in islice(upcoming, min(_GAMES_A_BATCH, games - done))
        ]
        rate = first_rate + (_LAST_RATE - first_rate) * done / games
        learner.update([example for examples, _ in batch for example in examples], rate)
        network = learner.network()
        recent.append([forecast for _, forecasts in batch for forecast in forecasts])
        yield len(batch), partial(bot, done + len(batch), network, tuple(recent))


def calibration_error(forecasts: Iterable[Forecast]) -> float:
    """Sort stated chances into tenths, and average the gaps to the results in each."""
    gaps, count = defaultdict[int, float](float), 0
    for stated, result in forecasts:
        gaps[min(9, int(10 * stated))] += stated - result
        count += 1
    return sum(map(abs, gaps.values())) / max(1, count)
