"""Who stands better, and which move is best?"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor
from random import Random
from typing import Literal, NamedTuple

import attrs

from boardrules._core.game import ActionOfGame, GameState, StateOfGame
from boardrules._core.language import counted
from boardrules._core.numbers import counted_from
from boardrules._core.player import Player
from boardrules._registry import game_of
from boardrules.analysis._intervals import Sums, rate
from boardrules.analysis._simulate import limited
from boardrules.bots import TrainedBot, careful
from boardrules.bots._search import ExactSearch, OutOfReach, score_of
from boardrules.bots._trained import require_learned, shipped, value_by

Chances = tuple[str, str]
"""p1's and p2's."""

UNKNOWN = "unknown"
_ROUGH = 0.05  # With such an error, a model's chances are given in tens.


def exactly(score: Fraction) -> Chances:
    p1, p2 = (
        f"{float(own):.1%} ({own})" if 0 < own < 1 else f"{own * 100}%"
        for own in (score, 1 - score)
    )
    return p1, p2


def step_for(error: float) -> int:
    """Say to how many percentage points a model's chances are rounded."""
    return 1 if error < _ROUGH else 10


def estimated(score: float, error: float) -> Chances:
    step = step_for(error)
    ends = {0: f"under {step}%", 100: f"over {100 - step}%"}
    percent = step * round(100 * score / step)
    p1, p2 = (ends.get(own, f"about {own}%") for own in (percent, 100 - percent))
    return p1, p2


def sampled(score: float, games: int) -> Chances:
    """Give the 95% interval alone, rounded outward, so that nobody takes its middle for a fact."""
    wins = round(2 * score * games) / 2
    least, most = (rate(Sums(games, hits, hits)) for hits in (floor(wins), ceil(wins)))
    if not (least and most):
        return UNKNOWN, UNKNOWN
    low, high = floor(100 * least.low), ceil(100 * most.high)
    return f"{low}% to {high}%", f"{100 - high}% to {100 - low}%"


# What a step takes of a budget, besides 1 for each action that careful weighs.
_STEP = 12
_MOST_GAMES = 2000


class Playouts(NamedTuple):
    scores: list[float]
    """p1's mean from each start. Where no game was finished, a half."""
    games: int
    """How many were played from each start that is not over."""

    @property
    def error(self) -> float:
        """Half of the widest 95% interval that so many games can give."""
        interval = rate(Sums(self.games, self.games // 2, self.games // 2))
        return (interval.high - interval.low) / 2 if interval else 0.5


def play_on(starts: Sequence[StateOfGame], seed: object, budget: int) -> Playouts:
    game, totals, games = game_of(starts[0]), [0.0] * len(starts), 0
    while games < _MOST_GAMES and not all(start.outcome for start in starts):
        ends = []
        for now in starts:
            # The same dice from each start, so that their ranking is surer than their scores.
            dice, choices = Random(f"{seed} {games} dice"), Random(f"{seed} {games} bot")
            while not now.outcome and budget > 0:
                budget -= _STEP + len(game.legal_actions(now))
                action = game.sample_chance(now, dice) if now.is_chance else careful(now, choices)
                now = game.apply(now, action)
            ends.append(now.outcome)
        if None in ends:
            break
        totals = [total + score_of(end) for total, end in zip(totals, ends, strict=True)]
        games += 1
    scores = [
        float(score_of(start.outcome)) if start.outcome else total / games if games else 0.5
        for start, total in zip(starts, totals, strict=True)
    ]
    return Playouts(scores, games)


Method = Literal["exact", "model", "playouts"]

EVALUATE_BUDGET = 400_000
_VALUE_COST = 10  # What one value from the network takes of a budget.
_MOST_SEARCHED = 18


@attrs.frozen
class Choice:
    """One legal decision in an :class:`Evaluation`, and how good it is.

    :param action: The decision.
    :param score: p1's expected score after it, from 0 to 1, whoever decides.
    :param rank: Its place among the decisions, from 1. Decisions that the method cannot tell apart
        share a rank, so one is best only if no other has rank 1.
    :param chances: p1's and p2's chances after it, in words as in an :class:`Evaluation`. Decisions
        of one rank have the same.
    """

    action: ActionOfGame
    score: Fraction | float
    rank: int
    chances: tuple[str, str]


@attrs.frozen
class Evaluation:
    """Who stands better in a state, as :func:`evaluate` found it.

    :param method: ``exact`` for a search to the end, ``model`` for a trained bot's estimate, or
        ``playouts`` for games played on by :func:`~boardrules.bots.careful`.
    :param score: p1's expected score, from 0 to 1. p2's is the rest. A win counts 1, and a draw or
        a game cut short counts half. An exact score is a :class:`~fractions.Fraction`.
    :param choices: The legal decisions, the best for the player to move first. There are none if a
        roll is due or the game is over.
    :param error: How far off the score may be. It is 0 when exact. For a model, it is the mean gap
        between its stated chances and the results. For playouts, it is half of a 95% interval.
    :param basis: What the score rests on, in words.
    :param chances: p1's and p2's chances in words, with no more digits than the method supports.
        Show these to people. They read ``41.9% (6517/15552)`` when exact, and ``about 42%`` by a
        model. Playouts give a 95% interval, as in ``35% to 49%``. If they finished no game, the
        chances are ``unknown``, and both ``score`` and ``error`` are 0.5.
    """

    method: Method
    score: Fraction | float
    choices: tuple[Choice, ...]
    error: float
    basis: str
    chances: tuple[str, str]


def evaluate(
    state: GameState,
    *,
    seed: int = 0,
    budget: int = EVALUATE_BUDGET,
    model: TrainedBot | None = None,
) -> Evaluation:
    r"""Give p1's expected score in a state, and rank the legal decisions.

    The first of three methods that applies gives the answer:

    1. An exact search, if it reaches every end of the game within the budget. It gives up at
       a roll with more than 20,000 results.
    2. The model, if it learned these rules.
    3. Playouts: :func:`~boardrules.bots.careful` plays on as often as the budget allows. A decision
       that those games cannot tell from the bot's own gets the same score and rank.

    To weigh a whole game, use :func:`review`.

    :param seed: Decides the dice of the playouts.
    :param budget: How many states to visit. The default takes a few seconds at most, and is exact
        for any Smalte grid of up to nine cells, and any with up to four empty cells. A house rule
        can make a grid need more.
    :param model: A bot that learned these rules, or ``None`` for the one behind
        :func:`~boardrules.bots.expert`.
    :returns: The score, the ranked decisions, and what they rest on.
    :raises ValidationError: If the model learned other rules, or the budget is below 1.

    >>> from boardrules import analysis, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . 3", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> evaluation = analysis.evaluate(state)
    >>> evaluation.method, evaluation.score
    ('exact', Fraction(1, 1))
    """
    return evaluate_before(None, state, seed, budget, model)


def evaluate_before(
    played: ActionOfGame, state: StateOfGame, seed: int, budget: int, model: TrainedBot | None
) -> Evaluation:
    """Evaluate. Given the action that was ``played``, playouts try only that and careful's."""
    game, budget = game_of(state), counted_from(1, budget, "budget")
    if model is not None:
        require_learned(model, state.rules)
    with suppress(OutOfReach):
        return _exactly(state, budget)
    if (model := model or shipped(game.NAME)).knows(state.rules):
        return _by_model(state, model, budget)
    return _by_playouts(state, seed, budget, played)


class _Weighed(NamedTuple):
    score: Fraction | float
    error: float
    chances: Chances


def _sure(score: Fraction) -> _Weighed:
    return _Weighed(score, 0.0, exactly(score))


def _ranked(
    method: Method,
    state: StateOfGame,
    weighed: Mapping[ActionOfGame, _Weighed],
    margin: float,
    basis: str,
) -> Evaluation:
    """``weighed`` has each action, or under ``None`` the state itself.

    An action shares the rank of the last to get a new one, if their scores are within ``margin``.
    What is sure never shares a rank with an estimate.
    """
    sign = -1 if state.to_move is Player.P1 else 1
    order = sorted(weighed, key=lambda a: (sign * weighed[a].score, weighed[a].error > 0))
    first = head = weighed[order[0]]
    choices, rank = [], 1
    for place, action in enumerate(order, 1):
        own = weighed[action]
        if sign * (own.score - head.score) > margin or bool(own.error) != bool(head.error):
            head, rank = own, place
        if action is not None:
            choices.append(Choice(action, own.score, rank=rank, chances=head.chances))
    score = first.score
    return Evaluation(method, score, tuple(choices), first.error, basis, chances=first.chances)


def _ended(state: StateOfGame) -> _Weighed | None:
    """Weigh a game that is over, for a method whose scores are floats."""
    if not state.outcome:
        return None
    score = score_of(state.outcome)
    return _sure(score)._replace(score=float(score))


def _options(state: StateOfGame) -> dict[ActionOfGame, StateOfGame]:
    game = game_of(state)
    options = {action: game.apply(state, action) for action in game.legal_actions(state)}
    return options or {None: state}


def _exactly(state: StateOfGame, budget: int) -> Evaluation:
    search = ExactSearch(state, budget)
    scores = {action: _sure(search.score(after)) for action, after in _options(state).items()}
    return _ranked("exact", state, scores, 0.0, "a search to the end, with best play by both")


def _by_model(state: StateOfGame, model: TrainedBot, budget: int) -> Evaluation:
    options = _options(state)
    # A search takes about six rolls of as many actions again, and adds little to a wide choice.
    is_affordable = _VALUE_COST * 6 * len(options) ** 2 <= budget and len(options) <= _MOST_SEARCHED
    scores = {a: value_by(model, after, searches=is_affordable) for a, after in options.items()}
    basis = f"a player that learned these rules in {counted(model.games, 'game')} against itself"
    weighed = {
        action: _ended(options[action])
        or _Weighed(score, model.error, estimated(score, model.error))
        for action, score in scores.items()
    }
    # Each of two scores may be off, and a better move must also read as better.
    margin = max(2 * model.error, step_for(model.error) / 100)
    return attrs.evolve(_ranked("model", state, weighed, margin, basis), error=model.error)


def _played(start: StateOfGame, score: float, playouts: Playouts) -> _Weighed:
    return _ended(start) or _Weighed(score, playouts.error, sampled(score, playouts.games))


def _by_playouts(state: StateOfGame, seed: object, budget: int, played: ActionOfGame) -> Evaluation:
    """The best of many noisy scores is mostly luck, so careful's own move sets the score."""
    options = _options(limited(state))
    own = careful(state, Random(f"{seed} move")) if state.to_move else None
    start = options.pop(own)
    playouts = play_on([start], seed, budget // 2)
    usual = _played(start, playouts.scores[0], playouts)
    weighed, margin = {own: usual}, usual.error
    basis = f"{counted(playouts.games, 'game')} played on by careful"
    rivals = {a: after for a, after in options.items() if played is None or a == played}
    if rivals:
        others = play_on(list(rivals.values()), seed, budget // 2)
        margin += others.error
        for (action, after), score in zip(rivals.items(), others.scores, strict=True):
            is_clear = start.outcome or after.outcome or abs(score - usual.score) > margin
            weighed[action] = _played(after, score, others) if is_clear else usual
        basis += f" after its own move, and {others.games:,} after each other"
    if start.outcome:
        basis = "a move that ends the game"
        if rivals:
            basis += f", and {counted(others.games, 'game')} played on by careful after each other"
    return _ranked("playouts", state, weighed, margin, basis)
