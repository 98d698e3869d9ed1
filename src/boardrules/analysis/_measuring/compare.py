"""Does the difference between two sets of rules matter?"""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations
from typing import Generic, TypeAlias, Unpack

import attrs

from boardrules._core.errors import Interrupted, ValidationError
from boardrules._core.game import A, AnyGame, RulesOf, RulesOfGame, S
from boardrules._core.language import quote
from boardrules._core.rules import BaseRules
from boardrules._core.work import Progress, run
from boardrules.analysis._measuring.figures import (
    OTHER_WINNER,
    SCORES,
    Tally,
    ending_names,
    estimate,
    most_of,
    sums_of,
    unit_of,
    usage_names,
)
from boardrules.analysis._measuring.intervals import (
    Estimate,
    PairedSums,
    ResultRow,
    Z,
    adjusted,
    difference_of_means,
    difference_of_rates,
    z_for,
)
from boardrules.analysis._measuring.luck import Ledger
from boardrules.analysis._measuring.simulate import (
    RUN_COLUMNS,
    Keywords,
    Run,
    Runs,
    Settings,
    Simulation,
    StoppedBy,
    Totals,
)
from boardrules.analysis._measuring.trial import AUTO
from boardrules.analysis._readings.witness import game_for, label
from boardrules.bots import Bot
from boardrules.bots._training import TrainJob
from boardrules.records._record import Record

USUAL_BOTS = ("random", "careful", "expert")
DIFFERS = "differs"
NEVER = "never came into play"
_RARELY = 0.05
# Of a simulation's many details, those that show a change of strategy.
_DETAILS = {"smol-batl": ("action_promote", "action_trade", "action_move", "clause_SB-18")}


@attrs.frozen
class Figure:
    """One measure of a :class:`Comparison`, under both sets of rules.

    An estimate is ``None`` if too few games count for it.

    :param name: The name of a figure of a :class:`Simulation`, or one of two more.
        ``came_into_play`` is the share of games in which the other rules would have made a
        difference. ``other_winner`` is the share that, with the very same actions, also end under
        the other rules, and with another result. It has no ``difference``.
    :param unit: What a mean counts, or ``None`` for a rate.
    :param base: The estimate under the base rules.
    :param changed: The estimate under the changed rules.
    :param difference: The changed value minus the base value. It is ``None`` too if the change
        never came into play.
    :param verdict: ``differs`` if chance does not explain the difference, allowing for the number
        of figures. Otherwise it is ``never came into play``, ``rarely came into play`` (in under 5%
        of games) or ``within noise``. It is empty where there is no test.
    """

    name: str
    unit: str | None
    base: Estimate | None
    changed: Estimate | None
    difference: Estimate | None
    verdict: str = ""

    @property
    def is_within_noise(self) -> bool:
        """Whether this one interval holds 0. Among many figures, go by the ``verdict``."""
        return self.difference is None or self.difference.low <= 0 <= self.difference.high


def compared_names(game: AnyGame, *rules: BaseRules) -> list[str]:
    details = [*_DETAILS.get(game.NAME, ()), *usage_names(*rules)]
    wins = "p1_wins", "p2_wins"
    return ["came_into_play", *ending_names(game, *rules), *wins, *details, *SCORES[:2]]


def figures_of(
    game: AnyGame,
    totals: Totals,
    among: int,
    rules: Sequence[BaseRules],
    counted: Iterable[str] = (),
) -> tuple[Figure, ...]:
    names, tally = [*compared_names(game, *rules), *counted], totals.tally
    measures = {name: partial(_figure, name, unit_of(game, name), tally, rules) for name in names}
    measures |= {name: partial(_adjusted, name, sums) for name, sums in totals.adjusted.items()}
    came, *rest = (measure(Z) for measure in measures.values())
    decides = attrs.evolve(_figure(OTHER_WINNER, None, tally, rules, Z), difference=None)
    share = max(side.value for side in (came.base, came.changed) if side)
    if not share:
        # Each base game is then a game under the changed rules too. Any gap lies in a bot's habits.
        return came, *(Figure(f.name, f.unit, f.base, f.base, None, NEVER) for f in rest), decides
    usual = "within noise" if share >= _RARELY else "rarely came into play"
    # A figure that is 0 in every game cannot seem to differ, so it is no test. Nor is a
    # score, which only adds up the wins and the draws.
    tested = (name for name in names[1:] if name not in SCORES)
    tests = sum(any(sums_of(tally, name, side).total for side in (0, 1)) for name in tested)
    z = z_for(tests * among)

    def judged(figure: Figure) -> Figure:
        is_noise = measures[figure.name](z).is_within_noise
        return attrs.evolve(figure, verdict=usual if is_noise else DIFFERS)

    return came, *(judged(figure) if figure.difference else figure for figure in rest), decides


def _adjusted(name: str, scores: Ledger, z: float) -> Figure:
    base, changed = adjusted(scores.sums(1), z), adjusted(scores.sums(0, 1), z)
    return Figure(name, None, base, changed, adjusted(scores.sums(-1, 1), z, -1))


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
        apart = difference_of_rates(first, second, pairs, z)
    else:
        apart = difference_of_means(base, changed, first.spread * second.spread, pairs)
    return Figure(name, unit, base, changed, apart)


def disagree(one: Figure, other: Figure) -> bool:
    if one.difference is None or other.difference is None:
        return False
    apart = one.difference.low > other.difference.high or other.difference.low > one.difference.high
    return apart and DIFFERS in (one.verdict, other.verdict)


Players: TypeAlias = str | Bot | tuple[str | Bot, str | Bot]


@attrs.frozen
class Comparison(Generic[S, A]):
    """How two sets of rules play, side by side, as :func:`compare` measured it.

    :param base: What sets the base rules apart, such as ``tie=draw``.
    :param changed: What sets the changed rules apart.
    :param figures: Each measure under both sets of rules.
    :param sides: The simulation of the base rules, and that of the changed ones.
    """

    base: str
    changed: str
    figures: tuple[Figure, ...]
    sides: tuple[Simulation[S, A], Simulation[S, A]] = attrs.field(repr=False)

    @property
    def game(self) -> str:
        """The game's name."""
        return self.sides[0].game

    @property
    def shared(self) -> tuple[str, ...]:
        """The other options that are not at their defaults, any round limit included."""
        return tuple(option for option in self.sides[0].options if option in self.sides[1].options)

    @property
    def games(self) -> int:
        """How many games were played under each set of rules."""
        return self.sides[0].games

    @property
    def bot(self) -> str:
        """Who played. If that was several bots, ``sides`` says which had which seat."""
        return _joined(" and ", (name for side in self.sides for name in (side.p1, side.p2)))

    @property
    def seed(self) -> int:
        """The seed. With the rules and the bots, it decides every game."""
        return self.sides[0].seed

    @property
    def caveat(self) -> str | None:
        """A warning that the faces of the dice are assumed, or ``None`` if they are not."""
        return _joined(" ", (side.caveat for side in self.sides)) or None

    @property
    def notes(self) -> tuple[str, ...]:
        """The notes of both sides."""
        return tuple(dict.fromkeys(self.sides[0].notes + self.sides[1].notes))

    @property
    def precision(self) -> float | None:
        """The precision that play aimed at, or ``None``."""
        return self.sides[0].precision

    @property
    def stopped_by(self) -> StoppedBy:
        """Why play stopped, as in a :class:`Simulation`."""
        return self.sides[0].stopped_by

    @property
    def records(self) -> tuple[tuple[Record[S, A], Record[S, A]], ...]:
        """The games that were kept. Each pair is one seed's game under both sets of rules."""
        return tuple(zip(self.sides[0].records, self.sides[1].records, strict=True))

    def rows(self) -> list[ResultRow]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: One dict for each figure, with the keys ``bot``, ``figure``, ``base``,
            ``changed``, ``difference`` and ``verdict``. The ends of the intervals are under keys
            such as ``base_low`` and ``base_high``. A number is ``None`` if too few games count.
            Each also has ``games``, ``p1``, ``p2``, ``seed`` and ``stopped_by``. Where the two
            sides' bots differ, ``p1`` or ``p2`` reads like ``expert / careful``.
        """
        shared: ResultRow = {key: getattr(self.sides[0], key) for key in RUN_COLUMNS}
        shared |= {
            p: _joined(" / ", (getattr(side, p) for side in self.sides)) for p in ("p1", "p2")
        }
        return [
            {
                "bot": self.bot,
                "figure": figure.name,
                **_cells("base", figure.base),
                **_cells("changed", figure.changed),
                **_cells("difference", figure.difference),
                "verdict": figure.verdict,
                **shared,
            }
            for figure in self.figures
        ]


def _joined(joiner: str, texts: Iterable[str | None]) -> str:
    return joiner.join(dict.fromkeys(filter(None, texts)))


def _cells(name: str, found: Estimate | None) -> ResultRow:
    numbers = attrs.astuple(found) if found else (None, None, None)
    return dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))


@attrs.frozen
class Panel(Generic[S, A]):
    """One change of rules as several bots play it, which :func:`panel` measured.

    :param comparisons: One comparison for each bot. Their verdicts allow for the number of figures
        in all of them.
    :param disagreements: The names of the figures on which the bots disagree. Such a figure differs
        for one bot, and another bot's interval for the difference does not overlap that bot's.
    :param is_complete: ``False`` if play was interrupted, so that games or bots are missing.
    """

    comparisons: tuple[Comparison[S, A], ...]
    disagreements: tuple[str, ...]
    is_complete: bool = True

    def rows(self) -> list[ResultRow]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: The :meth:`Comparison.rows` of each bot in turn.
        """
        return [row for comparison in self.comparisons for row in comparison.rows()]


def compare(
    base: RulesOf[S, A],
    changed: RulesOf[S, A],
    *,
    bot: Players = AUTO,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Comparison[S, A]:
    """Measure whether a change of rules matters, by letting bots play under each.

    Both sets of rules are played on the same dice. Smol Batl gets a limit of 200 rounds if it has
    none. To measure one set of rules, use :func:`simulate`. To ask several bots, use :func:`panel`.

    :param base: The rules to measure from.
    :param changed: Other rules of the same game.
    :param bot: Who plays both seats, given as ``p1`` is to :func:`simulate`. A pair of those gives
        each set of rules its own bot.
    :param executor: A pool to share the games out to, as in :func:`simulate`.
    :param progress: A function to call with the number of games just finished under each set of
        rules, or ``None``.
    :param settings: ``games``, ``precision``, ``seed``, ``keep``, ``keep_only`` and ``count``, as
        in :func:`simulate`. The precision is that of the differences in the scores.
        ``keep_only`` may also be ``came_into_play`` or ``other_winner``.
    :returns: Each figure under both sets of rules, with 95% intervals and a verdict.
    :raises ValidationError: For rules of two games, an unknown bot, or a bad number.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.
    :raises Interrupted: At Ctrl-C, with the games so far.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> comparison = analysis.compare(base, changed, games=100)
    >>> next(figure.verdict for figure in comparison.figures if figure.name == "draws")
    'differs'
    """
    try:
        result = panel(base, changed, [bot], executor=executor, progress=progress, **settings)
    except Interrupted as stop:
        stop.result = stop.result and stop.result.comparisons[0]
        raise
    return result.comparisons[0]


def panel(
    base: RulesOf[S, A],
    changed: RulesOf[S, A],
    bots: Iterable[Players] = USUAL_BOTS,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Panel[S, A]:
    """Run :func:`compare` with each of several bots, and find where their answers disagree.

    Use it to learn whether an effect lies in the rules, or in one bot's way of playing.

    :param base: The rules to measure from.
    :param changed: Other rules of the same game.
    :param bots: The bots to ask. Each is given as the ``bot`` of :func:`compare` is.
    :param executor: A pool to share the games out to, as in :func:`simulate`.
    :param progress: A function to call with the number of games just finished under each set of
        rules, or ``None``.
    :param settings: ``games``, ``precision``, ``seed``, ``keep``, ``keep_only`` and ``count``, as
        in :func:`simulate`.
    :returns: One comparison for each bot, and the figures on which they disagree.
    :raises ValidationError: For rules of two games, no bots, an unknown bot, or a bad number.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.
    :raises Interrupted: At Ctrl-C, with the games so far.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> panel = analysis.panel(base, changed, ["random", "careful"], games=20)
    >>> [comparison.bot for comparison in panel.comparisons]
    ['random', 'careful']
    """
    if isinstance(bots, str) or not (members := list(bots)):
        raise ValidationError(f"expected a list of bots, not {quote(bots)}")
    return run(PanelJob(base, changed, members, Settings(**settings)), executor, progress)


class PanelJob(Runs):
    """With games to ``train`` on, each side first trains a bot, and that pair joins the panel."""

    def __init__(
        self,
        base: RulesOfGame,
        changed: RulesOfGame,
        bots: Sequence[Players],
        settings: Settings,
        train: int | None = None,
    ) -> None:
        game = game_for(base, changed)
        self._starts, self._settings = [game.new_game(base), game.new_game(changed)], settings
        super().__init__([*map(self._run_of, bots)], settings)
        self._training = [TrainJob(r, train, settings.seed) for r in (base, changed) if train]
        if train:
            self._run_of(AUTO)  # It checks the settings, before the long training.
            self.total = None

    def _run_of(self, bot: Players) -> Run:
        first, second = bot if isinstance(bot, tuple) and len(bot) == 2 else (bot, bot)
        return Run(self._starts, [(first, first), (second, second)], self._settings)

    def work(self, executor: Executor | None) -> None:
        if self._training:
            for job in self._training:
                job.work(executor)
            first, second = filter(None, (job.result() for job in self._training))
            self.runs.append(self._run_of((first, second)))
        super().work(executor)

    def result(self) -> Panel | None:
        results = []
        for one in self.played:
            base, changed = rules = [start.rules for start in one.starts]
            figures = figures_of(one.game, one.totals, len(self.played), rules, one.conditions)
            sides = one.simulation(0), one.simulation(1)
            results.append(Comparison(label(base, changed), label(changed, base), figures, sides))
        rows = zip(*(result.figures for result in results), strict=False)
        split = (row[0].name for row in rows if any(disagree(*two) for two in combinations(row, 2)))
        return Panel(tuple(results), tuple(split), self.is_complete) if results else None
