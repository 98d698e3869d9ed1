"""Where was a game won and lost, and how much of that was luck?"""

import attrs

from boardrules._core import PLAYERS, ActionOfGame, Concede, Player
from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules._records import AnyRecord, Record
from boardrules.analysis._positions.evaluate import Method, evaluate_before
from boardrules.analysis._simulation.running import Progress
from boardrules.bots import TrainedBot

REVIEW_BUDGET = 100_000


@attrs.frozen
class ReviewStep:
    """One action of a game, weighed. Scores are p1's, from 0 to 1."""

    number: int
    """Its place among the record's actions, from 1."""
    player: Player
    """Who decided or rolled."""
    action: ActionOfGame
    """What was played."""
    best: ActionOfGame | None
    """The decision that scores best, which may be the same. ``None`` for a roll."""
    before: float
    """The score that best play, or an average roll, would have kept."""
    after: float
    """The score that it left."""
    method: Method
    """How it was weighed, as for an ``Evaluation``."""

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
    """The answer of ``review``. ``end`` is ``start + luck - cost[0] + cost[1] + unexplained``."""

    game: str
    """The game's name."""
    start: float
    """p1's expected score before the first action."""
    end: float
    """p1's score after the last."""
    steps: tuple[ReviewStep, ...]
    """One for each action."""
    error: float
    """The largest ``error`` of any evaluation behind it."""
    caveat: str | None
    """Says so if the die faces are the assumed ones."""

    @property
    def luck(self) -> float:
        """What all rolls together added to p1's chances."""
        return sum(step.luck for step in self.steps)

    @property
    def cost(self) -> tuple[float, float]:
        """What each player's decisions took from their own chances."""
        first, second = (sum(s.cost for s in self.steps if s.player is p) for p in PLAYERS)
        return first, second

    @property
    def unexplained(self) -> float:
        """The evaluation error: what no roll or decision explains. It is 0 where all is exact."""
        return self.end - self.start - self.luck + self.cost[0] - self.cost[1]

    def costliest(self, count: int = 5) -> tuple[ReviewStep, ...]:
        """Return the decisions that cost most, the worst first."""
        costly = (step for step in self.steps if step.cost > 0)
        return tuple(sorted(costly, key=lambda step: -step.cost)[:count])


def review(
    record: AnyRecord,
    *,
    seed: int = 0,
    budget: int = REVIEW_BUDGET,
    model: TrainedBot | None = None,
    progress: Progress | None = None,
) -> Review:
    """Evaluate each position of a game, and put each change down to a decision or to a roll.

    ``seed``, ``budget`` and ``model`` are for each ``evaluate``. ``progress`` is called with 1
    after each action. Playouts weigh a decision only against careful's, and count no cost that
    chance could explain.

    :raises ValidationError: as ``evaluate`` does, or if ``record`` is no ``Record``.
    """
    if not isinstance(record, Record):
        raise ValidationError(f"expected a Record, not {quote(record)}")
    actions = iter(record.actions)
    now = evaluate_before(next(actions, None), record.start, seed, budget, model)
    start = end = float(now.score)
    steps, error = [], now.error
    for number, step in enumerate(record.steps(), 1):
        then = evaluate_before(next(actions, None), step.after, seed, budget, model)
        action, player = step.action, step.before.to_move or step.before.roller
        scores = {choice.action: choice.score for choice in now.choices}  # The best is first.
        best, before, after = next(iter(scores), None), float(now.score), float(then.score)
        if isinstance(action, Concede):
            player, best = action.player, best or action
        elif best is None:
            before = end  # As the last decision left it, so that a roll is measured from there.
        else:
            best, after = action if scores[action] == scores[best] else best, float(scores[action])
        steps.append(ReviewStep(number, player, action, best, before, after, now.method))
        now, end, error = then, after, max(error, then.error)
        if progress:
            progress(1)
    game = record.game
    return Review(game.NAME, start, end, tuple(steps), error, game.caveat(record.start.rules))
