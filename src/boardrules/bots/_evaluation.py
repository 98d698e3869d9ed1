"""Scoring states and decisions by a network. Every score is p1's."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from random import Random

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.player import Player
from boardrules._registry import game_of
from boardrules.bots._features_format_1 import features_of as in_smolbatl_format_1
from boardrules.bots._features_smalte import features_of as in_smalte
from boardrules.bots._features_smolbatl import features_of as in_smolbatl
from boardrules.bots._network import FORMAT, Inputs, Network
from boardrules.bots._random import pick
from boardrules.bots._search import BEST, ExactSearch, score_of
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._support import colors_of

_ENDGAME_CELLS = 4
_ENDGAME_BUDGET = 400_000  # More than four cells can need.
# Looking ahead is for the few actions whose values are close.
_CLOSE, _MOST_CLOSE = 0.03, 3
_MOST_TO_LOOK_AHEAD: dict[type, int] = {smalte.State: 14, smolbatl.State: 100}
_MOST_RESULTS = 100


def features_of(state: StateOfGame, format: int = FORMAT) -> Inputs:
    """Describe a running state: in Smalte, one whose roll is due."""
    if isinstance(state, smalte.State):
        return in_smalte(state, format)
    return in_smolbatl(state) if format > 1 else in_smolbatl_format_1(state)


def for_p1(player: Player, score: float) -> float:
    """Turn a player's score into p1's, or back."""
    return score if player is Player.P1 else 1 - score


def value(network: Network, state: StateOfGame) -> float:
    """Score the state after a decision, with no search."""
    if state.outcome:
        return float(score_of(state.outcome))
    player, features, sure = features_of(state, network.format)
    return for_p1(player, sure + (1 - sure) * network.chance(features))


def one_ply_search(network: Network, state: StateOfGame) -> float:
    """Score a state by looking through its roll, if that is small, and the next decision."""
    game = game_of(state)
    if state.outcome:
        return float(score_of(state.outcome))
    if state.to_move is not None:
        options = [game.apply(state, action) for action in game.legal_actions(state)]
        if any(after.outcome and after.outcome.winner is state.to_move for after in options):
            return for_p1(state.to_move, 1)
        return BEST[state.to_move](value(network, after) for after in options)
    rolls = list(islice(game.chance_outcomes(state), _MOST_RESULTS + 1))
    if len(rolls) > _MOST_RESULTS:
        return value(network, state)
    # Every paint leads to a roll, so Smalte's network has never scored a state before one.
    then = one_ply_search if isinstance(state, smalte.State) else value
    return sum(float(odds) * then(network, game.apply(state, roll)) for roll, odds in rolls)


def _best_of(
    state: StateOfGame, scores: Mapping[ActionOfGame, float | Fraction], rng: Random
) -> ActionOfGame:
    best = BEST[state.to_move](scores.values())
    return pick([action for action, score in scores.items() if score == best], rng)


def endgame_action(state: StateOfGame, rng: Random) -> ActionOfGame | None:
    """Return a perfect move, if a Smalte grid is nearly full."""
    actions = game_of(state).legal_actions(state)
    if not isinstance(state, smalte.State) or len(actions) < 2:
        return None
    if colors_of(state).count(EMPTY) > _ENDGAME_CELLS:
        return None
    search = ExactSearch(state, _ENDGAME_BUDGET)
    return _best_of(state, {action: search.score_after(state, action) for action in actions}, rng)


def best_action(
    network: Network, state: StateOfGame, rng: Random, *, looks_ahead: bool = False
) -> ActionOfGame:
    """Choose by each action's value, and if it ``looks_ahead`` by a search of the close ones."""
    game = game_of(state)
    actions = game.legal_actions(state)
    if len(actions) < 2:
        return pick(actions, rng)
    if perfect := endgame_action(state, rng):
        return perfect
    options = {action: game.apply(state, action) for action in actions}
    scores = {action: value(network, after) for action, after in options.items()}
    if looks_ahead and len(actions) <= _MOST_TO_LOOK_AHEAD[type(state)]:
        ranked = sorted(scores, key=scores.__getitem__, reverse=state.to_move is Player.P1)
        close = [a for a in ranked[:_MOST_CLOSE] if abs(scores[a] - scores[ranked[0]]) < _CLOSE]
        if len(close) > 1:
            scores = {action: one_ply_search(network, options[action]) for action in close}
    return _best_of(state, scores, rng)
