"""Does the difference between two sets of rules matter?"""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations
from typing import TypeAlias

import attrs

from boardrules._core.errors import ValidationError
from boardrules._core.game import AnyGame
from boardrules._core.language import quote
from boardrules._core.rules import BaseRules
from boardrules.analysis import _intervals as adjusted
from boardrules.analysis import _intervals as intervals
from boardrules.analysis._figures import Tally, ending_names, estimate, most_of, sums_of, unit_of
from boardrules.analysis._intervals import ADJUSTED, Estimate, Moments, PairedSums, Row
from boardrules.analysis._running import Plan, Progress, StoppedBy, records_of, run
from boardrules.analysis._witness import R, game_for, label
from boardrules.bots import Bot
from boardrules.bots._players import name_of, seat
from boardrules.records._header import changed_options
from boardrules.records._record import AnyRecord

DIFFERS = "differs"
_RARELY = 0.05
_SCORES = ("p1_score", "starter_score")
# Of a simulation's many details, those that show a change of strategy.
_DETAILS = {"smol-batl": ("action_promote", "action_trade", "action_move", "clause_SB-18")}


@attrs.frozen
class Figure:
    """One measure of a :class:`Comparison`, under both sets of rules.

    An estimate is ``None`` if too few games count for it.

    :param name: The name of a figure of a :class:`Simulation`, or ``came_into_play``. That is the
        share of games in which the other rules would have made a difference.
    :param unit: What a mean counts, or ``None`` for a rate.
    :param base: The estimate under the base rules.
    :param changed: The estimate under the changed rules.
    :param difference: The changed value minus the base value.
    :param verdict: ``differs`` if chance does not explain the difference, allowing for the number
        of figures. Otherwise it is ``never came into play``, ``rarely came into play`` (in under 5%
        of games) or ``within noise``. It is empty where there is no test.
    """

    name: str
    unit: str | None
    base: Estimate | None
    changed: Estimate | None
    difference: Estimate | None
    verdict: str = attrs.field(default="", kw_only=True)

    @property
    def is_within_noise(self) -> bool:
        """Whether this one interval holds 0. Among many figures, go by the ``verdict``."""
        return self.difference is None or self.difference.low <= 0 <= self.difference.high


def compared_names(game: AnyGame, *rules: BaseRules) -> list[str]:
    details = _DETAILS.get(game.NAME, ())
    return ["came_into_play", *ending_names(game, *rules), "p1_wins", "p2_wins", *details, *_SCORES]


def figures_of(
    game: AnyGame,
    tally: Tally,
    among: int,
    rules: Sequence[BaseRules],
    moments: Moments | None = None,
) -> tuple[Figure, ...]:
    names = compared_names(game, *rules)
    measures = {name: partial(_figure, name, unit_of(game, name), tally, rules) for name in names}
    if moments:
        measures |= {score + ADJUSTED: partial(_adjusted, score, moments) for score in _SCORES}
    came, *rest = (measure(intervals.Z) for measure in measures.values())
    share = max(side.value for side in (came.base, came.changed) if side)
    usual = (
        "within noise" if share >= _RARELY else f"{'rarely' if share else 'never'} came into play"
    )
    # A figure that is 0 in every game cannot seem to differ, so it is no test. Nor is a
    # score, which only adds up the wins and the draws.
    tested = (name for name in names[1:] if name not in _SCORES)
    tests = sum(any(sums_of(tally, name, side).total for side in (0, 1)) for name in tested)
    z = intervals.z_for(tests * among)

    def judged(figure: Figure) -> Figure:
        is_noise = measures[figure.name](z).is_within_noise
        return attrs.evolve(figure, verdict=usual if is_noise else DIFFERS)

    return came, *(judged(figure) if figure.difference else figure for figure in rest)


def _figure(
    name: str, unit: str | None, tally: Tally, rules: Sequence[BaseRules], z: float
) -> Figure:
    first, second = sums_of(tally, name, 0), sums_of(tally, name, 1)
    base = estimate(first, unit, most_of(rules[0], name), z)
    changed = estimate(second, unit, most_of(rules[1], name), z)
    if base is None or changed is None:
        return Figure(name, unit, base, changed, None)
    rows = (
        (count, count * a, count * b, count * a * b)
        for (figure, (a, b)), count in tally.items()
        if figure == name and a is not None and b is not None
    )
    pairs = PairedSums(*map(sum, zip(*rows, strict=True)))
    if unit is None:
        apart = intervals.difference_of_rates(first, second, pairs, z)
    else:
        apart = intervals.difference_of_means(base, changed, first.spread * second.spread, pairs)
    return Figure(name, unit, base, changed, apart)


def _adjusted(score: str, moments: Moments, z: float) -> Figure:
    found = (
        adjusted.adjusted_estimate(moments, score, signs, z) for signs in ((1, 0), (0, 1), (-1, 1))
    )
    return Figure(score + ADJUSTED, None, *found)


def disagree(one: Figure, other: Figure) -> bool:
    if one.difference is None or other.difference is None:
        return False
    apart = one.difference.low > other.difference.high or other.difference.low > one.difference.high
    return apart and DIFFERS in (one.verdict, other.verdict)


Players: TypeAlias = str | Bot | tuple[str | Bot, str | Bot]

_TWO_PLAYERS = (
    "Each side has its own player, so a difference may lie in the players and not the rules. "
    "Even two trainings differ by chance: trust what holds under several seeds."
)


@attrs.frozen
class Comparison:
    """How two sets of rules play, side by side, as :func:`compare` measured it.

    :param game: The game's name.
    :param base: What sets the base rules apart, such as ``tie=draw``.
    :param changed: What sets the changed rules apart.
    :param shared: The other options that are not at their defaults, any round limit included.
    :param games: How many games were played under each set of rules.
    :param bot: Who played both seats. The figures describe this bot's play, and not people's.
    :param seed: The seed. With the rules and the bot, it decides every game.
    :param caveat: A warning that the faces of the dice are assumed, or ``None`` if they are not.
    :param figures: Each measure under both sets of rules.
    :param notes: Warnings that the bot met rules that it did not learn, or that each set of rules
        had its own bot.
    :param precision: The precision that was asked for, or ``None``.
    :param stopped_by: ``precision`` if play stopped because that was reached. Otherwise ``games``.
    :param records: The games that were kept. Each pair is one seed's game under the base rules and
        under the changed rules.
    """

    game: str
    base: str
    changed: str
    shared: tuple[str, ...]
    games: int
    bot: str
    seed: int
    caveat: str | None
    figures: tuple[Figure, ...]
    notes: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    precision: float | None = attrs.field(default=None, kw_only=True)
    stopped_by: StoppedBy = attrs.field(default="games", kw_only=True)
    records: tuple[tuple[AnyRecord, AnyRecord], ...] = attrs.field(
        default=(), kw_only=True, repr=False
    )

    def rows(self) -> list[Row]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: One dict for each figure, with the keys ``bot``, ``figure``, ``base``,
            ``changed``, ``difference`` and ``verdict``. The ends of the intervals are under keys
            such as ``base_low`` and ``base_high``. A number is ``None`` if too few games count.
        """
        return [
            {
                "bot": self.bot,
                "figure": figure.name,
                **_cells("base", figure.base),
                **_cells("changed", figure.changed),
                **_cells("difference", figure.difference),
                "verdict": figure.verdict,
            }
            for figure in self.figures
        ]


def _cells(name: str, found: Estimate | None) -> Row:
    numbers = attrs.astuple(found) if found else (None, None, None)
    return dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))


@attrs.frozen
class Panel:
    """One change of rules as several bots play it, which :func:`panel` measured.

    :param comparisons: One comparison for each bot. Their verdicts allow for the number of figures
        in all of them.
    :param disagreements: The names of the figures on which the bots disagree. Such a figure differs
        for one bot, and another bot's interval for the difference does not overlap that bot's.
    """

    comparisons: tuple[Comparison, ...]
    disagreements: tuple[str, ...]

    def rows(self) -> list[Row]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: The :meth:`Comparison.rows` of each bot in turn.
        """
        return [row for comparison in self.comparisons for row in comparison.rows()]


def compare(
    base: R,
    changed: R,
    *,
    games: int = 1000,
    bot: Players = "careful",
    seed: int = 0,
    precision: float | None = None,
    keep: int = 0,
    keep_only: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Measure whether a change of rules matters, by letting a bot play under each.

    Both sets of rules are played on the same seeds. Smol Batl gets a limit of 200 rounds if it has
    none. To measure one set of rules, use :func:`simulate`. To ask several bots, use :func:`panel`.

    :param base: The rules to measure from.
    :param changed: Other rules of the same game.
    :param games: How many games to play under each set of rules.
    :param bot: Who plays both seats: a function, a built-in bot's name, a trained bot's file, or
        ``module:function``, which is imported. A pair of those gives each set of rules its own bot.
    :param seed: Decides the dice and the bots' random choices.
    :param precision: Take the luck of the rolls out, and stop once the interval of the difference
        in ``p1_score_adjusted`` reaches no further than this to either side. ``games`` is then the
        most to play. ``None`` plays all the games.
    :param keep: How many of the first pairs of games to keep as records, up to 10,000.
    :param keep_only: Keep only pairs in which a game counts toward this figure, such as
        ``came_into_play``. ``None`` keeps any pair.
    :param executor: A pool to share the games out to, or ``None`` to play them in this process. The
        figures are the same either way.
    :param progress: A function to call with the number of games just finished under each set of
        rules, or ``None``.
    :returns: Each figure under both sets of rules, with 95% intervals and a verdict.
    :raises ValidationError: For rules of two games, an unknown bot, or a bad number.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> comparison = analysis.compare(base, changed, games=100)
    >>> next(figure.verdict for figure in comparison.figures if figure.name == "draws")
    'differs'
    """
    return panel(
        base,
        changed,
        [bot],
        games=games,
        seed=seed,
        precision=precision,
        keep=keep,
        keep_only=keep_only,
        executor=executor,
        progress=progress,
    ).comparisons[0]


def panel(
    base: R,
    changed: R,
    bots: Iterable[Players] = ("random", "careful", "expert"),
    *,
    games: int = 1000,
    seed: int = 0,
    precision: float | None = None,
    keep: int = 0,
    keep_only: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Panel:
    """Run :func:`compare` with each of several bots, and find where their answers disagree.

    Use it to learn whether an effect lies in the rules, or in one bot's way of playing.

    :param base: The rules to measure from.
    :param changed: Other rules of the same game.
    :param bots: The bots to ask. Each is given as the ``bot`` of :func:`compare` is.
    :param games: How many games each bot plays under each set of rules.
    :param seed: Decides the dice and the bots' random choices.
    :param precision: Take the luck of the rolls out, and stop once the interval of the difference
        in ``p1_score_adjusted`` reaches no further than this to either side. ``games`` is then the
        most to play. ``None`` plays all the games.
    :param keep: How many of the first pairs of games to keep as records, up to 10,000.
    :param keep_only: Keep only pairs in which a game counts toward this figure, such as
        ``came_into_play``. ``None`` keeps any pair.
    :param executor: A pool to share the games out to, or ``None`` to play them in this process. The
        figures are the same either way.
    :param progress: A function to call with the number of games just finished under each set of
        rules, or ``None``.
    :returns: One comparison for each bot, and the figures on which they disagree.
    :raises ValidationError: For rules of two games, no bots, an unknown bot, or a bad number.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> panel = analysis.panel(base, changed, ["random", "careful"], games=20)
    >>> [comparison.bot for comparison in panel.comparisons]
    ['random', 'careful']
    """
    if isinstance(bots, str) or not (members := list(bots)):
        raise ValidationError(f"expected a list of bots, not {quote(bots)}")
    game = game_for(base, changed)
    pairs = [bot if isinstance(bot, tuple) and len(bot) == 2 else (bot, bot) for bot in members]
    first, second = rules = [game.with_limits(base), game.with_limits(changed)]
    seated = [seat(pair, rules) for pair in pairs]  # A wrong bot fails before any game is played.
    theirs = changed_options(game, second)
    results: list[Comparison] = []
    for pair, (players, notes) in zip(pairs, seated, strict=True):
        sides = [(game.new_game(side), [bot] * 2) for side, bot in zip(rules, players, strict=True)]
        plan = Plan(sides, compared_names(game, *rules), games, seed, precision, keep, keep_only)
        played = run(plan, executor, progress)
        records = (records_of(plan, played, side, [bot] * 2) for side, bot in enumerate(pair))
        comparison = Comparison(
            game=game.NAME,
            base=label(first, second),
            changed=label(second, first),
            shared=tuple(option for option in changed_options(game, first) if option in theirs),
            games=played.games,
            bot=" and ".join(dict.fromkeys(map(name_of, pair))),
            seed=plan.seed,
            caveat=" ".join(dict.fromkeys(filter(None, map(game.caveat, rules)))) or None,
            figures=figures_of(game, played.tally, len(pairs), rules, played.moments),
            notes=notes + (() if pair[0] == pair[1] else (_TWO_PLAYERS,)),
            precision=plan.precision,
            stopped_by=played.stopped_by,
            records=tuple(zip(*records, strict=True)),
        )
        results.append(comparison)
    rows = zip(*(result.figures for result in results), strict=True)
    split = (row[0].name for row in rows if any(disagree(*two) for two in combinations(row, 2)))
    return Panel(tuple(results), tuple(split))
