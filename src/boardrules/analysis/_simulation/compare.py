"""Does the difference between two sets of rules matter?"""

from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from itertools import combinations
from typing import TypeAlias

import attrs

from boardrules._core import counted_from, seed_of
from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules._records import changed_options
from boardrules.analysis._readings.first_difference import R, game_for, label
from boardrules.analysis._simulation.running import Progress, play_games, run
from boardrules.analysis._simulation.verdicts import Figure, compared_names, disagree, figures_of
from boardrules.bots import Bot
from boardrules.bots._support import name_of, seat

Players: TypeAlias = str | Bot | tuple[str | Bot, str | Bot]

_TWO_PLAYERS = (
    "Each side has its own player, so a difference may lie in the players and not the rules. "
    "Even two trainings differ by chance: trust what holds under several seeds."
)


@attrs.frozen
class Comparison:
    """The answer of ``compare``."""

    game: str
    """The game's name."""
    base: str
    """What sets the base rules apart, such as ``tie=draw``."""
    changed: str
    """What sets the changed rules apart."""
    shared: tuple[str, ...]
    """The other options that are not at their defaults, any round limit included."""
    games: int
    """How many were played under each."""
    bot: str
    """Who played both seats. The figures describe this bot's play, not people's."""
    seed: int
    """With the rules and the bot, it decides every game."""
    caveat: str | None
    """Says so if either side's die faces are the assumed ones."""
    figures: tuple[Figure, ...]
    """The measures."""
    notes: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    """Says so if the bot met rules that it did not learn, or if each side had its own."""


@attrs.frozen
class Panel:
    """The answer of ``panel``."""

    comparisons: tuple[Comparison, ...]
    """One for each bot. Their verdicts allow for the rows of all of them."""
    disagreements: tuple[str, ...]
    """The figures that differ for some bot, and whose difference is clearly another for another."""


def compare(
    base: R,
    changed: R,
    *,
    games: int = 1000,
    bot: Players = "careful",
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Let a bot play ``games`` games under each set of rules, on the same seeds.

    ``bot`` is a function, a built-in bot's name, a trained bot's file or ``module:function``; or a
    pair of those, one for each set of rules. Smol Batl gets a limit of 200 rounds if it has none.
    The figures are the same with any ``executor`` and without one. ``progress`` is called with the
    number of games just finished on each side.

    :raises ValidationError: for rules of two games, an unknown bot, or ``games`` below 1.
    """
    one = panel(base, changed, [bot], games=games, seed=seed, executor=executor, progress=progress)
    return one.comparisons[0]


def panel(
    base: R,
    changed: R,
    bots: Iterable[Players] = ("random", "careful", "expert"),
    *,
    games: int = 1000,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Panel:
    """Run ``compare`` with each of several bots, and find where their answers disagree.

    :raises ValidationError: as ``compare`` does, or for no bots.
    """
    if isinstance(bots, str) or not (members := list(bots)):
        raise ValidationError(f"expected a list of bots, not {quote(bots)}")
    game, games, seed = game_for(base, changed), counted_from(1, games, "games"), seed_of(seed)
    pairs = [bot if isinstance(bot, tuple) and len(bot) == 2 else (bot, bot) for bot in members]
    first, second = rules = [game.with_limits(base), game.with_limits(changed)]
    seated = [seat(pair, rules) for pair in pairs]  # A wrong bot fails before any game is played.
    theirs = changed_options(game, second)
    results: list[Comparison] = []
    for pair, (players, notes) in zip(pairs, seated, strict=True):
        sides = [(game.new_game(side), [bot] * 2) for side, bot in zip(rules, players, strict=True)]
        task = partial(play_games, sides, compared_names(game), seed)
        comparison = Comparison(
            game=game.NAME,
            base=label(first, second),
            changed=label(second, first),
            shared=tuple(option for option in changed_options(game, first) if option in theirs),
            games=games,
            bot=" and ".join(dict.fromkeys(map(name_of, pair))),
            seed=seed,
            caveat=" ".join(dict.fromkeys(filter(None, map(game.caveat, rules)))) or None,
            figures=figures_of(game, run(task, games, executor, progress), len(pairs)),
            notes=notes + (() if pair[0] == pair[1] else (_TWO_PLAYERS,)),
        )
        results.append(comparison)
    rows = zip(*(result.figures for result in results), strict=True)
    split = (row[0].name for row in rows if any(disagree(*two) for two in combinations(row, 2)))
    return Panel(tuple(results), tuple(split))
