"""Where was a game won and lost, and how much of that was luck?"""

import attrs

from boardrules._core.errors import ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import ActionOfGame
from boardrules._core.language import quote
from boardrules._core.player import PLAYERS, Player
from boardrules.analysis._evaluate import Method, evaluate_before
from boardrules.analysis._running import Progress
from boardrules.bots import TrainedBot
from boardrules.records._record import AnyRecord, Record

REVIEW_BUDGET = 100_000


@attrs.frozen
class ReviewStep:
    """One action of a game, as :func:`review` weighed it. Scores are p1's, from 0 to 1.

    :param number: The action's place among the record's actions, counted from 1.
    :param player: Who decided or rolled.
    :param action: What was played.
    :param best: The decision that scores best, if the method can tell that it beats the one played.
        Otherwise it is the one played, as it is for a concession. It is ``None`` for a roll.
    :param before: The score that the best decision, or an average roll, would have kept.
    :param after: The score that the action left.
    :param method: How the action was weighed, as in an :class:`Evaluation`.
    :param chances: ``before`` and ``after`` as the chances of ``player``, in words as in an
        :class:`Evaluation`.
    """

    number: int
    player: Player
    action: ActionOfGame
    best: ActionOfGame | None
    before: float
    after: float
    method: Method
    chances: tuple[str, str]

    @property
    def cost(self) -> float:
        """What a decision took from its player's chances. 0 for a roll."""
        return 0.0 if self.best is None else abs(self.after - self.before)

    @property
    def luck(self) -> float:
        """What a roll added to p1's chances. 0 for a decision."""
        return self.after - self.before if self.best is None else 0.0


@attrs.frozen
class Review:
    """Where a game was won and lost, as :func:`review` found it.

    The parts add up: ``end`` is ``start + luck - cost[0] + cost[1] + unexplained``.

    :param game: The game's name.
    :param start: p1's expected score before the first action, from 0 to 1.
    :param end: p1's expected score after the last action.
    :param steps: One step for each action, in order.
    :param error: The largest ``error`` of any :class:`Evaluation` behind the review.
    :param caveat: A warning that the faces of the dice are assumed, or ``None`` if they are not.
    """

    game: str
    start: float
    end: float
    steps: tuple[ReviewStep, ...]
    error: float
    caveat: str | None

    @property
    def luck(self) -> float:
        """What all rolls together added to p1's chances."""
        return sum(step.luck for step in self.steps)

    @property
    def cost(self) -> tuple[float, float]:
        """What each player's decisions took from their own chances, a concession included."""
        first, second = (sum(s.cost for s in self.steps if s.player is p) for p in PLAYERS)
        return first, second

    @property
    def unexplained(self) -> float:
        """The evaluation error: what no roll or decision explains. It is 0 where all is exact."""
        return self.end - self.start - self.luck + self.cost[0] - self.cost[1]

    def costliest(self, count: int = 5) -> tuple[ReviewStep, ...]:
        """Find the worst decisions of the game.

        :param count: The most steps to return.
        :returns: The decisions that cost their player most, the worst first. A concession is
            left out, and so is any decision that the review could not tell from the best.
        """
        costly = (step for step in self.steps if step.cost > 0 and step.best != step.action)
        return tuple(sorted(costly, key=lambda step: -step.cost)[:count])


def review(
    record: AnyRecord,
    *,
    seed: int = 0,
    budget: int = REVIEW_BUDGET,
    model: TrainedBot | None = None,
    progress: Progress | None = None,
) -> Review:
    r"""Evaluate each state of a game, and put each change down to a decision or to a roll.

    Where :func:`evaluate` uses playouts, a decision is weighed only against that of
    :func:`~boardrules.bots.careful`. By any method, a decision that cannot be told from the best
    costs nothing. So a review that lists no mistake proves perfect play only where it is exact.

    :param record: The game, which need not be over.
    :param seed: Decides the dice of the playouts.
    :param budget: How many states each evaluation may visit.
    :param model: A bot that learned these rules, or ``None`` for the one behind
        :func:`~boardrules.bots.expert`.
    :param progress: A function to call with 1 after each action, or ``None``.
    :returns: The cost of each decision, and the luck of each roll.
    :raises ValidationError: If ``record`` is no record, the model learned other rules, or the
        budget is below 1.

    >>> from boardrules import Record, analysis
    >>> record = Record.loads("game: smalte\nrows: 2\ncolumns: 2\nroll 3\npaint a1")
    >>> [step.method for step in analysis.review(record).steps]
    ['exact', 'exact']
    """
    if not isinstance(record, Record):
        raise ValidationError(f"expected a Record, not {quote(record)}")
    actions = iter(record.actions)
    now = evaluate_before(next(actions, None), record.start, seed, budget, model)
    start = end = float(now.score)
    steps, error, left = [], now.error, now.chances
    for number, step in enumerate(record.steps(), 1):
        then = evaluate_before(next(actions, None), step.after, seed, budget, model)
        action, player = step.action, step.before.to_move or step.before.roller
        best, before, after = None, float(now.score), float(then.score)
        had, left = left, then.chances
        if isinstance(action, Concede):
            player, best, had = action.player, action, now.chances
        elif not now.choices:
            before = end  # As the last decision left it, so that a roll is measured from there.
        else:
            played = next(choice for choice in now.choices if choice.action == action)
            best, after = now.choices[0].action, float(played.score)
            had, left = now.chances, played.chances
            if played.rank == 1:
                best, before = action, after
        chances = had[player], left[player]
        steps.append(
            ReviewStep(number, player, action, best, before, after, now.method, chances=chances)
        )
        now, end, error = then, after, max(error, then.error)
        if progress:
            progress(1)
    game = record.game
    return Review(game.NAME, start, end, tuple(steps), error, game.caveat(record.start.rules))
