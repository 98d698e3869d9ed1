"""Who stands better, and which move is best?"""

from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Literal

import attrs

from boardrules._core._errors import ValidationError
from boardrules._core._game import ActionOfGame, GameState, StateOfGame
from boardrules._core._numbers import counted_from
from boardrules._core._player import Player
from boardrules._core._words import counted, quote
from boardrules._registry import game_of
from boardrules.analysis._intervals import Sums, rate
from boardrules.analysis._simulate import limited
from boardrules.bots._careful import careful
from boardrules.bots._judgment import gaze, glance
from boardrules.bots._search import ExactSearch, OutOfReach, score_of
from boardrules.bots._trained import TrainedBot, shipped

Method = Literal["exact", "model", "playouts"]

BUDGET = 400_000
# What one judgment of the network, or one step of a playout, takes of a budget.
_GLANCE, _PLAYOUT_STEP = 10, 20
_MOST_GAZED = 18
_MOST_PLAYOUTS = 2000


@attrs.frozen
class Choice:
    """One legal decision, and what it leads to."""

    action: ActionOfGame
    """The decision."""
    score: Fraction | float
    """p1's expected score after it."""


@attrs.frozen
class Evaluation:
    """The answer of ``evaluate``."""

    method: Method
    """A search to the end, a learned player's judgment, or games played on by ``careful``."""
    score: Fraction | float
    """p1's expected score, from 0 to 1; p2's is the rest. It is a ``Fraction`` when it is exact.
    A draw counts half, as does a game that is cut short."""
    choices: tuple[Choice, ...]
    """The legal decisions, the mover's best first."""
    error: float
    """0 when exact. For a model, how far its stated chances were from the results on average. For
    playouts, half of a 95% interval."""
    basis: str
    """What it rests on, in words."""


def _ranked(
    method: Method,
    state: StateOfGame,
    scores: list[Fraction] | list[float],
    error: float,
    basis: str,
) -> Evaluation:
    """``scores`` are those after each legal action, or if there is none the state's own."""
    choices = sorted(
        map(Choice, game_of(state).legal_actions(state), scores),
        key=lambda choice: choice.score,
        reverse=state.to_move is Player.P1,
    )
    return Evaluation(
        method, choices[0].score if choices else scores[0], tuple(choices), error, basis
    )


def _options(state: StateOfGame) -> list[StateOfGame]:
    game = game_of(state)
    return [game.apply(state, action) for action in game.legal_actions(state)] or [state]


def _exactly(state: StateOfGame, budget: int) -> Evaluation:
    search = ExactSearch(state, budget)
    scores = [search.score(after) for after in _options(state)]
    return _ranked("exact", state, scores, 0.0, "a search to the end, with best play by both")


def _by_model(state: StateOfGame, model: TrainedBot, budget: int) -> Evaluation:
    options = _options(state)
    # A gaze takes about six rolls of as many actions again, and adds little to a wide choice.
    is_affordable = _GLANCE * 6 * len(options) ** 2 <= budget and len(options) <= _MOST_GAZED
    judge = gaze if is_affordable else glance
    scores = [judge(model._network, after) for after in options]
    basis = f"a player that learned these rules in {counted(model.games, 'game')} against itself"
    return _ranked("model", state, scores, model.error, basis)


def _by_playouts(state: StateOfGame, seed: object, budget: int) -> Evaluation:
    game, options = game_of(state), _options(limited(state))
    halves, rounds, steps = [0] * len(options), 0, budget // _PLAYOUT_STEP
    while rounds < _MOST_PLAYOUTS:
        results = []
        for now in options:
            # The same dice after each action, so that their ranking is surer than their scores.
            dice, choices = Random(f"{seed} {rounds} dice"), Random(f"{seed} {rounds} bot")
            while not now.outcome and steps > 0:
                action = game.sample_chance(now, dice) if now.is_chance else careful(now, choices)
                now, steps = game.apply(now, action), steps - 1
            results.append(now.outcome)
        if None in results:
            break
        halves = [
            total + int(2 * score_of(end)) for total, end in zip(halves, results, strict=True)
        ]
        rounds += 1
    scores = [
        float(score_of(after.outcome)) if after.outcome else total / (2 * rounds) if rounds else 0.5
        for after, total in zip(options, halves, strict=True)
    ]
    interval = rate(Sums(rounds, rounds // 2, 0))  # The widest that so many can give.
    basis = f"{counted(rounds, 'game')} played on by careful" + " after each move" * bool(
        state.to_move
    )
    return _ranked(
        "playouts", state, scores, (interval.high - interval.low) / 2 if interval else 0.5, basis
    )


def evaluate(
    state: GameState, *, seed: int = 0, budget: int = BUDGET, model: TrainedBot | None = None
) -> Evaluation:
    """Give p1's expected score, and rank the legal decisions.

    It is exact if a search reaches every end within the ``budget``, which counts positions. The
    default takes a few seconds at most, and covers any Smalte grid with up to four empty cells.
    Otherwise a ``model`` judges, by default the expert's, if it learned these rules. Otherwise
    ``careful`` plays on, as often as the budget allows, with dice from the ``seed``.

    :raises ValidationError: for a ``model`` that learned other rules, or a budget below 1.
    """
    game, budget = game_of(state), counted_from(1, budget, "budget")
    if model is not None and not (isinstance(model, TrainedBot) and model.knows(state.rules)):
        raise ValidationError(f"{quote(model)} did not learn {state.rules!r}")
    with suppress(OutOfReach):
        return _exactly(state, budget)
    if (model := model or shipped(game.NAME)).knows(state.rules):
        return _by_model(state, model, budget)
    return _by_playouts(state, seed, budget)
