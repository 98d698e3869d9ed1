"""Does the difference between two sets of rules matter?"""

from collections.abc import Iterable
from concurrent.futures import Executor
from itertools import combinations
from typing import TypeAlias

import attrs

from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules._records import AnyRecord, changed_options
from boardrules.analysis._readings.first_difference import R, game_for, label
from boardrules.analysis._simulation.intervals import Estimate, Row
from boardrules.analysis._simulation.running import Plan, Progress, StoppedBy, records_of, run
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

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> comparison = analysis.compare(base, changed, games=20)
    >>> comparison.base, comparison.changed, comparison.bot
    ('tie=draw', 'tie=first_wins', 'careful')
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

        >>> from boardrules import analysis, smalte
        >>> base = smalte.Rules(rows=2, columns=2)
        >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
        >>> rows = analysis.compare(base, changed, games=100).rows()
        >>> [(row["changed"], row["verdict"]) for row in rows if row["figure"] == "draws"]
        [(0.0, 'differs')]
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

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> analysis.panel(base, changed, ["random", "careful"], games=20).disagreements
    ()
    """

    comparisons: tuple[Comparison, ...]
    disagreements: tuple[str, ...]

    def rows(self) -> list[Row]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: The :meth:`Comparison.rows` of each bot in turn.

        >>> from boardrules import analysis, smalte
        >>> base, changed = smalte.Rules(rows=2, columns=2), smalte.Rules(rows=2, columns=3)
        >>> rows = analysis.panel(base, changed, ["random", "careful"], games=20).rows()
        >>> rows[0]["bot"], rows[-1]["bot"]
        ('random', 'careful')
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
