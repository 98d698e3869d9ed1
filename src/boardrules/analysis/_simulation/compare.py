"""Does the difference between two sets of rules matter?"""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TypeAlias

import attrs

from boardrules._core import AnyGame, RulesOfGame, counted_from, seed_of
from boardrules._records import changed_options
from boardrules.analysis._readings.first_difference import R, game_for, label
from boardrules.analysis._simulation import intervals
from boardrules.analysis._simulation.figures import (
    add_game,
    ending_names,
    estimate,
    play,
    sums_of,
    unit_of,
)
from boardrules.analysis._simulation.intervals import Estimate, PairedSums
from boardrules.analysis._simulation.running import Progress, Tally, run
from boardrules.bots import Bot, expert
from boardrules.bots._support import as_bot, fallback, name_of, notes_on, portable, unlearned

Players: TypeAlias = str | Bot | tuple[str | Bot, str | Bot]

DIFFERS = "differs"
_RARELY = 0.05
_TWO_PLAYERS = (
    "Each side has its own player, so a difference may lie in the players and not the rules. "
    "Even two trainings differ by chance: trust what holds under several seeds."
)
_SIDES = ("base", "changed")
# Of a simulation's many details, those that show a change of strategy.
_DETAILS = {"smol-batl": ("action_promote", "action_trade", "action_move", "clause_SB-18")}


@attrs.frozen
class Figure:
    """One measure under both sets of rules. An estimate is ``None`` if too few games count."""

    name: str
    """``came_into_play``, or as in a ``Simulation``."""
    unit: str | None
    """What a mean counts. ``None`` for a rate."""
    base: Estimate | None
    """Under the base rules."""
    changed: Estimate | None
    """Under the changed rules."""
    difference: Estimate | None
    """Changed minus base."""
    verdict: str = attrs.field(default="", kw_only=True)
    """``differs``, allowing for the number of figures. Otherwise ``never came into play``, ``rarely
    came into play`` (in under 5% of games) or ``within noise``. Empty where there is no test."""

    @property
    def is_within_noise(self) -> bool:
        """Whether this one interval holds 0. Among many figures, go by the ``verdict``."""
        return self.difference is None or self.difference.low <= 0 <= self.difference.high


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
    return compared(base, changed, games, bot, seed, executor, progress, 1)


def compared(
    base: RulesOfGame,
    changed: RulesOfGame,
    games: int,
    bot: Players,
    seed: int,
    executor: Executor | None,
    progress: Progress | None,
    among: int,
) -> Comparison:
    """Compare, as one ``among`` so many comparisons that are read together."""
    game, games, seed = game_for(base, changed), counted_from(1, games, "games"), seed_of(seed)
    first, second = game.with_limits(base), game.with_limits(changed)
    bots = bot if isinstance(bot, tuple) and len(bot) == 2 else (bot, bot)
    notes = notes_on(zip(bots, (first, second), strict=True))
    players = list(map(portable, bots))
    if list(map(as_bot, bots)) == [expert] * 2 and bool(fallback(first)) != bool(fallback(second)):
        # Otherwise the figures would compare two players.
        players = [unlearned] * 2
        notes += ("It does so on both sides, so that only the rules differ.",)
    if bots[0] != bots[1]:
        notes += (_TWO_PLAYERS,)
    task = partial(_task, (first, second), players, seed)
    tally = run(task, games, executor, progress)
    theirs = changed_options(game, second)
    caveats = dict.fromkeys(filter(None, map(game.caveat, (first, second))))
    return Comparison(
        game=game.NAME,
        base=label(first, second),
        changed=label(second, first),
        shared=tuple(option for option in changed_options(game, first) if option in theirs),
        games=games,
        bot=" and ".join(dict.fromkeys(map(name_of, bots))),
        seed=seed,
        caveat=" ".join(caveats) or None,
        figures=figures_of(game, tally, among),
        notes=notes,
    )


def _names(game: AnyGame) -> list[str]:
    details = _DETAILS.get(game.NAME, ())
    return ["came_into_play", *ending_names(game), "p1_wins", "p2_wins", *details]


def _task(
    rules: Sequence[RulesOfGame], bots: Sequence[str | Bot], seed: int, numbers: range
) -> Tally:
    game, tally, players = game_for(*rules), Tally(), list(map(as_bot, bots))
    starts = [game.new_game(side) for side in rules]
    for number in numbers:
        first, second = (
            play(start, (player, player), f"{seed} {number}", shadow)
            for start, player, shadow in zip(starts, players, starts[::-1], strict=True)
        )
        add_pair(game, tally, first, second)
    return tally


def add_pair(game: AnyGame, tally: Tally, first: dict[str, int], second: dict[str, int]) -> None:
    names = _names(game)
    for side, figures in zip(_SIDES, (first, second), strict=True):
        add_game(tally, side, {name: figures[name] for name in names if name in figures})
    for name in first.keys() & second.keys() & set(names):
        a, b = first[name], second[name]
        for key, value in zip(PairedSums._fields, (1, a, b, a * b), strict=True):
            tally[name, "both", key] += value


def figures_of(game: AnyGame, tally: Tally, among: int) -> tuple[Figure, ...]:
    plain = [_figure(name, unit_of(game, name), tally, intervals.Z) for name in _names(game)]
    came, *rest = plain
    share = max(side.value for side in (came.base, came.changed) if side)
    usual = (
        "within noise" if share >= _RARELY else f"{'rarely' if share else 'never'} came into play"
    )
    # A figure that is 0 in every game cannot seem to differ, so it is no test.
    tests = sum(any(tally[figure.name, side, "total"] for side in _SIDES) for figure in rest)
    z = intervals.z_for(tests * among)

    def judged(figure: Figure) -> Figure:
        is_noise = _figure(figure.name, figure.unit, tally, z).is_within_noise
        return attrs.evolve(figure, verdict=usual if is_noise else DIFFERS)

    return came, *(judged(figure) if figure.difference else figure for figure in rest)


def _figure(name: str, unit: str | None, tally: Tally, z: float) -> Figure:
    first, second = (sums_of(tally, side, name) for side in _SIDES)
    base, changed = estimate(first, unit, z), estimate(second, unit, z)
    if base is None or changed is None:
        return Figure(name, unit, base, changed, None)
    pairs = PairedSums(*(tally[name, "both", key] for key in PairedSums._fields))
    spreads = first.spread * second.spread
    apart = intervals.difference(base, changed, spreads, pairs, is_rate=unit is None)
    return Figure(name, unit, base, changed, apart)
