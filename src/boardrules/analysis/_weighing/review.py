"""Where was a game won and lost, and how much of that was luck?"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from math import hypot
from random import Random
from typing import Generic

import attrs

from boardrules._core.errors import ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import A, ActionOfGame, S, StateOfGame
from boardrules._core.language import quote
from boardrules._core.numbers import counted_from, seed_of
from boardrules._core.player import PLAYERS, Player
from boardrules._core.work import Progress, in_order, report, run
from boardrules.analysis._measuring.figures import Seating
from boardrules.analysis._measuring.intervals import Estimate, z_for
from boardrules.analysis._measuring.simulate import limited
from boardrules.analysis._measuring.trial import AUTO, bot_for_workers
from boardrules.analysis._weighing.evaluate import (
    BUDGET,
    PRECISION,
    Measure,
    Method,
    Playouts,
    guide,
    names_of,
    seating_for,
)
from boardrules.bots import Bot
from boardrules.bots._evaluation import best_first, for_p1, luck_of, value_for
from boardrules.bots._search import ExactSearch, OutOfReach
from boardrules.records._record import AnyRecord, Record

_MOST_SUSPECTS, _MOST_ROLLS, _POINTS = 8, 5, 6
_SUSPICIOUS, _LUCKY = 0.02, 0.05
_GAMES_A_SUSPECT, _QUICK_SEARCH = 100, 200


@attrs.frozen
class ReviewStep(Generic[A]):
    """One action of a game, as :func:`review` weighed it. Scores are p1's, from 0 to 1.

    If the review did not look at it closely, all that follows ``action`` is ``None``.

    :param number: The action's place among the record's actions, counted from 1.
    :param player: Who decided or rolled.
    :param action: What was played.
    :param best: A decision that is confirmed to beat the one played. Otherwise it is the one
        played, as it is for a concession. It is ``None`` for a roll.
    :param before: The score that the best decision, or an average roll, would have kept.
    :param after: The score that the action left.
    :param method: How the action was weighed, as in an :class:`Evaluation`.
    :param chances: ``before`` and ``after`` as the chances of ``player``, in words.
    :param error: Half the width of the 95% interval of its ``cost`` or ``luck``.
    """

    number: int
    player: Player
    action: A
    best: A | None = None
    before: float | None = None
    after: float | None = None
    method: Method | None = None
    chances: tuple[str, str] | None = None
    error: float | None = None

    @property
    def cost(self) -> float:
        """What a confirmed mistake or a concession took from its player's chances, or else 0."""
        return 0.0 if self.best is None else abs(self._change)

    @property
    def luck(self) -> float:
        """What a roll that was measured added to p1's chances, or else 0."""
        return self._change if self.best is None else 0.0

    @property
    def _change(self) -> float:
        return (self.after or 0.0) - (self.before or 0.0)


@attrs.frozen
class Review(Generic[A]):
    """Where a game was won and lost, as :func:`review` found it.

    The parts add up: ``end`` is ``start + luck - cost[0] + cost[1] + unexplained``.

    :param game: The game's name.
    :param start: p1's expected score before the first action, from 0 to 1.
    :param end: p1's expected score after the last action.
    :param steps: One step for each action, in order.
    :param error: Half the width of the 95% interval of ``luck``.
    :param caveat: A warning that the faces of the dice are assumed, or ``None`` if they are not.
    :param points: p1's score wherever it was measured, by the number of actions played.
    :param bots: Who played the positions out, or ``None`` if all were solved.
    :param is_complete: ``False`` if the review was interrupted.
    """

    game: str
    start: float
    end: float
    steps: tuple[ReviewStep[A], ...]
    error: float
    caveat: str | None
    points: Mapping[int, Estimate] = attrs.field(hash=False)
    bots: str | None
    is_complete: bool

    @property
    def luck(self) -> float:
        """What the rolls that were measured added to p1's chances."""
        return sum(step.luck for step in self.steps)

    @property
    def cost(self) -> tuple[float, float]:
        """What each player's confirmed mistakes and concession took from their own chances."""
        first, second = (sum(s.cost for s in self.steps if s.player is p) for p in PLAYERS)
        return first, second

    @property
    def unexplained(self) -> float:
        """What the other rolls and decisions added to p1's chances. It is 0 where all is exact."""
        return self.end - self.start - self.luck + self.cost[0] - self.cost[1]

    @property
    def examined(self) -> int:
        """How many decisions were solved or played out."""
        return sum(not (s.best is None or isinstance(s.action, Concede)) for s in self.steps)

    def costliest(self, count: int = 5) -> tuple[ReviewStep[A], ...]:
        """Find the worst decisions of the game.

        :param count: The most steps to return.
        :returns: The confirmed mistakes, the worst first. A concession is none.
        """
        costly = (step for step in self.steps if step.cost > 0 and step.best != step.action)
        return tuple(sorted(costly, key=lambda step: -step.cost)[:count])


def review(
    record: Record[S, A],
    *,
    seed: int = 0,
    budget: int = BUDGET,
    model: str | Bot | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Review[A]:
    r"""Find a game's mistakes and its luck.

    The end of the game is solved as far back as the budget allows. Before that, a network picks up
    to eight decisions that look worst, and five rolls that look luckiest. Bots play those out. A
    decision is a mistake only if that play confirms it, so a review can miss mistakes.

    :param record: The game, which need not be over.
    :param seed: Decides the dice of the playouts.
    :param budget: How much work each decision or point may take, as in :func:`evaluate`.
    :param model: The bot that plays positions out, as in :func:`evaluate`.
    :param executor: A pool to share the work out to. The result is the same without one.
    :param progress: A function to call with 1 as the work goes on, once for each action in all.
        It is called at least about once a second, with 0 if nothing has finished.
    :returns: The confirmed mistakes, the luck, and the chances at some points of the game.
    :raises ValidationError: If ``record`` is no record, the bot is unknown, or the budget is
        below 1.
    :raises Interrupted: At Ctrl-C, with what is confirmed so far.

    >>> from boardrules import Record, analysis
    >>> record = Record.loads("game: smalte\nrows: 2\ncolumns: 2\nroll 3\npaint a1")
    >>> [step.method for step in analysis.review(record).steps]
    ['exact', 'exact']
    """
    return run(ReviewJob(record, seed, budget, model), executor, progress)


def _measure(
    starts: Sequence[StateOfGame], seating: Seating, seed: str, budget: int, games: int | None
) -> list[Measure]:
    """Play each state out on the same dice: that many games, or until the first is precise."""
    playouts, rows = Playouts(seating, seed, budget), []
    if games is None:
        first = playouts.until(PRECISION, lambda number: starts[0])
        games, playouts.left = len(first.games), budget
    with suppress(OutOfReach):
        for number in range(games):
            rows.append([playouts.game(start, number) for start in starts])
    found = [Measure.of([row[n] for row in rows]) for n in range(len(starts))]
    for n, start in enumerate(starts):
        with suppress(OutOfReach):  # The game is over, or a win is at hand.
            found[n] = Measure(ExactSearch(start, _QUICK_SEARCH).score(start), 0.0)
    return found


class ReviewJob:
    unit = "actions"

    def __init__(self, record: AnyRecord, seed: int, budget: int, model: str | Bot | None) -> None:
        if not isinstance(record, Record):
            raise ValidationError(f"expected a Record, not {quote(record)}")
        self._record, self._game = record, record.game
        self._bot = bot_for_workers(model or AUTO, record.start.rules)
        self._seed, self._budget = seed_of(seed), counted_from(1, budget, "budget")
        self._states = [record.start, *(step.after for step in record.steps())]
        self._steps = [
            ReviewStep(n, action.player if isinstance(action, Concede) else _actor(state), action)
            for n, (state, action) in enumerate(zip(self._states, record.actions, strict=False), 1)
        ]
        self._points: dict[int, Measure] = {}
        self._bots: str | None = None
        self._is_complete = False
        self.total: int | None = len(self._steps)

    def work(self, executor: Executor | None) -> None:
        unsolved, told = self._solve_the_end(), 0
        for share in self._play_out(unsolved, executor) if unsolved else [1.0]:
            while told < int(share * len(self._steps)):
                told += 1
                report(1)
        self._is_complete = True

    def _solve_the_end(self) -> int:
        """Work back from the end, and return how many states are left."""
        game, solved = self._game, len(self._states)
        with suppress(OutOfReach):
            for number, state in reversed([*enumerate(self._states)]):
                search = ExactSearch(state, self._budget)
                self._points[number] = now = Measure(search.score(state), 0.0)
                if number < len(self._steps):
                    legal = game.legal_actions(state)
                    best = next((a for a in legal if search.reaches(state, a, now.score)), None)
                    if legal and not best:
                        raise OutOfReach
                    self._weigh(number + 1, now, self._points[number + 1], best, 1)
                solved = number
        return solved

    def _play_out(self, unsolved: int, executor: Executor | None) -> Iterator[float]:
        """Yield the share of the work that is done."""
        seating = seating_for(self._bot, self._record.start.rules, self._budget)
        rules, self._bots = limited(self._states[unsolved - 1]).rules, names_of(seating)
        states = [self._game.with_rules(state, rules) for state in self._states[: unsolved + 1]]
        suspects, rolls = self._pick(states, seating)
        spaced = {(unsolved - 1) * n // (_POINTS - 1) for n in range(_POINTS)}
        known = {n for number in rolls for n in (number - 1, number)} | {*suspects}
        jobs = [
            *((n, [self._game.apply(states[n - 1], a), states[n]]) for n, a in suspects.items()),
            *((n, states[n - 1 : n + 1]) for n in rolls),
            *((n, [states[n]]) for n in sorted(spaced - known)),
        ]
        tasks = (
            partial(_measure, starts, seating, f"{self._seed} {n}", self._budget, games)
            for n, starts in jobs
            for games in [_GAMES_A_SUSPECT if n in suspects and len(starts) == 2 else None]
        )
        with closing(in_order(executor, tasks)) as results:
            for done, ((number, _), found) in enumerate(zip(jobs, results, strict=True), 1):
                after = self._points.setdefault(number, found[-1])
                if len(found) == 2:
                    if number in rolls:
                        self._points.setdefault(number - 1, found[0])
                    after = found[1] if after.error else after
                    self._weigh(number, found[0], after, suspects.get(number), len(suspects))
                yield done / len(jobs)
        if unsolved == len(self._steps) and isinstance(self._steps[-1].action, Concede):
            self._weigh(unsolved, self._points[unsolved - 1], self._points[unsolved], None, 1)

    def _pick(
        self, states: Sequence[StateOfGame], seating: Seating
    ) -> tuple[dict[int, ActionOfGame], list[int]]:
        """Give each suspect with the decision that looks better, and the rolls that look lucky."""
        network, rng = guide(seating, states[0]), Random(self._seed)
        losses, better, lucks = {}, {}, {}
        for step, before, after in zip(self._steps, states, states[1:], strict=False):
            report()
            if isinstance(step.action, Concede):
                continue
            if before.is_chance:
                lucks[step.number] = abs(luck_of(network, before, step.action, after, rng))
            else:
                score, better[step.number], _ = best_first(network, before)[0]
                played = value_for(network, step.player, after)
                losses[step.number] = for_p1(step.player, score) - for_p1(step.player, played)
        suspects = {n: better[n] for n in _largest(losses, _SUSPICIOUS, _MOST_SUSPECTS)}
        return suspects, _largest(lucks, _LUCKY, _MOST_ROLLS)

    def _weigh(
        self, number: int, before: Measure, after: Measure, best: ActionOfGame | None, among: int
    ) -> None:
        """The interval of a cost allows for the number of suspects."""
        step = self._steps[number - 1]
        lead = before.lead(after, step.player, z_for(among if best else 1))
        error = max(lead.high - lead.value, lead.value - lead.low)
        method = before.method if before.error else after.method
        if isinstance(step.action, Concede):
            best = step.action
        elif best and lead.low <= 0:
            best, before = step.action, after
        chances = before.chances()[step.player], after.chances()[step.player]
        scores = float(before.score), float(after.score)
        self._steps[number - 1] = ReviewStep(
            number, step.player, step.action, best, *scores, method, chances, error
        )

    def result(self) -> Review:
        points = {
            number: Estimate(float(score), max(0.0, score - error), min(1.0, score + error))
            for number, (score, error, _) in sorted(self._points.items())
            if error < Measure().error
        }
        start, end = (float(self._points.get(n, Measure()).score) for n in (0, len(self._steps)))
        error = hypot(*(step.error or 0 for step in self._steps if step.best is None))
        caveat, steps = self._game.caveat(self._record.start.rules), tuple(self._steps)
        return Review(
            self._game.NAME, start, end, steps, error, caveat, points, self._bots, self._is_complete
        )


def _actor(state: StateOfGame) -> Player:
    player: Player = state.to_move or state.roller
    return player


def _largest(sizes: Mapping[int, float], least: float, most: int) -> list[int]:
    return sorted((n for n in sizes if sizes[n] > least), key=lambda n: -sizes[n])[:most]
