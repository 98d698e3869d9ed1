"""Who stands better, and which move is best?"""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Literal

import attrs

from boardrules._core import ActionOfGame, GameState, Player, StateOfGame, counted_from
from boardrules._language import counted
from boardrules._registry import game_of
from boardrules.analysis._positions.playouts import play_on
from boardrules.analysis._simulation.simulate import limited
from boardrules.bots import TrainedBot, careful
from boardrules.bots._support import ExactSearch, OutOfReach, require_learned, shipped, value_by

Method = Literal["exact", "model", "playouts"]

EVALUATE_BUDGET = 400_000
_VALUE_COST = 10  # What one value from the network takes of a budget.
_MOST_SEARCHED = 18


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
    """A search to the end, a trained bot's evaluation, or games played on by ``careful``."""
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


def evaluate(
    state: GameState,
    *,
    seed: int = 0,
    budget: int = EVALUATE_BUDGET,
    model: TrainedBot | None = None,
) -> Evaluation:
    """Give p1's expected score, and rank the legal decisions.

    It is exact if a search reaches every end within the ``budget``, which counts positions. The
    default takes a few seconds at most, and covers any Smalte grid with up to four empty cells.
    Otherwise a ``model`` judges, by default the expert's, if it learned these rules. Otherwise
    ``careful`` plays on, as often as the budget allows, with dice from the ``seed``. Any
    move that those games cannot tell from its own then has the same score, and comes after it.

    :raises ValidationError: for a ``model`` that learned other rules, or a budget below 1.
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


def _ranked(
    method: Method,
    state: StateOfGame,
    scores: Mapping[ActionOfGame, Fraction | float],
    error: float,
    basis: str,
) -> Evaluation:
    """``scores`` are those after each action, or under ``None`` the state's own."""
    best_first = sorted(scores, key=scores.__getitem__, reverse=state.to_move is Player.P1)
    choices = tuple(Choice(action, scores[action]) for action in best_first if action is not None)
    return Evaluation(method, scores[best_first[0]], choices, error, basis)


def _options(state: StateOfGame) -> dict[ActionOfGame, StateOfGame]:
    game = game_of(state)
    options = {action: game.apply(state, action) for action in game.legal_actions(state)}
    return options or {None: state}


def _exactly(state: StateOfGame, budget: int) -> Evaluation:
    search = ExactSearch(state, budget)
    scores = {action: search.score(after) for action, after in _options(state).items()}
    return _ranked("exact", state, scores, 0.0, "a search to the end, with best play by both")


def _by_model(state: StateOfGame, model: TrainedBot, budget: int) -> Evaluation:
    options = _options(state)
    # A search takes about six rolls of as many actions again, and adds little to a wide choice.
    is_affordable = _VALUE_COST * 6 * len(options) ** 2 <= budget and len(options) <= _MOST_SEARCHED
    scores = {a: value_by(model, after, searches=is_affordable) for a, after in options.items()}
    basis = f"a player that learned these rules in {counted(model.games, 'game')} against itself"
    return _ranked("model", state, scores, model.error, basis)


def _by_playouts(state: StateOfGame, seed: object, budget: int, played: ActionOfGame) -> Evaluation:
    """The best of many noisy scores is mostly luck, so careful's own move sets the score."""
    options = _options(limited(state))
    own = careful(state, Random(f"{seed} move")) if state.to_move else None
    usual = play_on([options.pop(own)], seed, budget // 2)
    scores, basis = {own: usual.scores[0]}, f"{counted(usual.games, 'game')} played on by careful"
    if rivals := {a: after for a, after in options.items() if played is None or a == played}:
        others = play_on(list(rivals.values()), seed, budget // 2)
        for (action, after), score in zip(rivals.items(), others.scores, strict=True):
            is_clear = after.outcome or abs(score - scores[own]) > usual.error + others.error
            scores[action] = score if is_clear else scores[own]
        basis += (
            f" after its own move, and {others.games:,} after each other; those that it could not "
            "tell apart share one score"
        )
    return _ranked("playouts", state, scores, usual.error, basis)
