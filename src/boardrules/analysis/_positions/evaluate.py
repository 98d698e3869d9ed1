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
    r"""One legal decision in an :class:`Evaluation`, and how good it is.

    :param action: The decision.
    :param score: p1's expected score after it, from 0 to 1, whoever decides.

    >>> from boardrules import analysis, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . 3", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> best = analysis.evaluate(state).choices[0]
    >>> print(best.action, best.score)
    paint b2 1
    """

    action: ActionOfGame
    score: Fraction | float


@attrs.frozen
class Evaluation:
    r"""Who stands better in a state, as :func:`evaluate` found it.

    :param method: ``exact`` for a search to the end, ``model`` for a trained bot's estimate, or
        ``playouts`` for games played on by :func:`~boardrules.bots.careful`.
    :param score: p1's expected score, from 0 to 1. p2's is the rest. A win counts 1, and a draw or
        a game cut short counts half. An exact score is a :class:`~fractions.Fraction`.
    :param choices: The legal decisions, the best for the player to move first. There are none if a
        roll is due or the game is over.
    :param error: How far off the score may be. It is 0 when exact. For a model, it is the mean gap
        between its stated chances and the results. For playouts, it is half of a 95% interval.
    :param basis: What the score rests on, in words.

    >>> from boardrules import analysis, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . 3", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> analysis.evaluate(state).basis
    'a search to the end, with best play by both'
    """

    method: Method
    score: Fraction | float
    choices: tuple[Choice, ...]
    error: float
    basis: str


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
       that those games cannot tell from the bot's own gets the same score, and ranks after it.

    To weigh a whole game, use :func:`review`.

    :param state: A state of either game.
    :param seed: Decides the dice of the playouts.
    :param budget: How many states to visit. The default takes a few seconds at most, and is exact
        for any Smalte grid with up to four empty cells.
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
