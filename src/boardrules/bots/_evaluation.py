"""Scoring states, decisions and rolls by a network. Every score is p1's."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import itemgetter
from random import Random
from statistics import fmean
from typing import NamedTuple

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.numbers import pick
from boardrules._core.player import Player
from boardrules._registry import game_of
from boardrules.bots import _features_smalte, _features_smolbatl
from boardrules.bots._battle import even_throws
from boardrules.bots._features_old_formats import describer_in_format_2, in_format_1
from boardrules.bots._network import FORMAT, Inputs, Network
from boardrules.bots._search import BEST, ExactSearch, score_of
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._rules import layout_of
from boardrules.smolbatl._actions import sorted_roll
from boardrules.smolbatl._odds import dice_to_roll
from boardrules.smolbatl._state import ASSIGN, RESPOND, TRAIN

_ENDGAME_CELLS = 4
_ENDGAME_BUDGET = 400_000  # More than four cells can need.
_MOST_PAINTS, _LATE_CELLS = 8, 8
# Looking ahead is for the few actions whose values are close.
_CLOSE, _MOST_CLOSE = 0.03, 3
_LOOKAHEAD_CELLS, _LUCK_CELLS = 14, 18


class Scored(NamedTuple):
    score: float
    action: ActionOfGame
    after: StateOfGame


def inputs_of(state: StateOfGame, format: int = FORMAT) -> Inputs:
    """Describe a running state: in Smalte, one whose roll is due."""
    if type(state) is smalte.State:
        return _features_smalte.inputs_of(state, format)
    if format == 1:
        return in_format_1(state)
    describer = _features_smolbatl.describer_of if format == FORMAT else describer_in_format_2
    return _features_smolbatl.inputs_of(state, describer(state.rules))


def for_p1(player: Player, score: float) -> float:
    """Turn a player's score into p1's, or back."""
    return score if player is Player.P1 else 1 - score


def value(network: Network, state: StateOfGame) -> float:
    """Score the state after a decision, with no search."""
    if _may_only_move(state):
        state = smolbatl.apply(state, smolbatl.Done())
    if state.outcome:
        return float(score_of(state.outcome))
    inputs = inputs_of(state, network.format)
    return for_p1(inputs.player, inputs.chance(network.weigh(inputs.facts)))


def _may_only_move(state: StateOfGame) -> bool:
    """Whether only SB-12's move keeps a training open. A network would expect dice to train."""
    if type(state) is not smolbatl.State or state.step is not TRAIN:
        return False
    return all(type(a) in (smolbatl.Move, smolbatl.Done) for a in smolbatl.legal_actions(state))


def is_training(state: StateOfGame, player: Player | None) -> bool:
    return type(state) is smolbatl.State and state.step is TRAIN and state.to_move is player


def _awaits_response(state: StateOfGame) -> bool:
    """Whether the field for the follower's die is settled, and that die is yet to come (SB-7)."""
    if type(state) is not smolbatl.State:
        return False
    return state.step is RESPOND or (
        state.step is ASSIGN and len(smolbatl.legal_actions(state)) == 1
    )


def value_for(network: Network, player: Player | None, after: StateOfGame) -> float:
    """Score the state after a player's decision, so that it compares with the other choices.

    The network's error differs from step to step, by more than one die's training may be worth.
    So each promotion and trade is judged as if ``done`` followed, unless that would lose the game.
    And the network misjudges a die that is yet to come, so the best response is played first.
    """
    if _awaits_response(after):
        return best_first(network, after)[0].score
    if is_training(after, player):
        done = smolbatl.apply(after, smolbatl.Done())
        if not done.outcome or done.outcome.winner is player:
            return value(network, done)
    return value(network, after)


def best_first(network: Network, state: StateOfGame) -> list[Scored]:
    """Score the decisions that are worth a look, the best for their player first.

    Looking ahead, judging luck and deciding ask about the same states in turn, so those are kept.
    """
    found: list[Scored] | None = network.recent.get(state)
    if found is None:
        game, me = game_of(state), state.to_move
        actions = _promising(state) if game is smalte else game.legal_actions(state)
        afters = [(action, game.apply(state, action)) for action in actions]
        wins = [(a, s) for a, s in afters if s.outcome and s.outcome.winner is me]
        found = [Scored(value_for(network, me, s), a, s) for a, s in wins or afters]
        found.sort(key=itemgetter(0), reverse=me is Player.P1)
        if is_training(state, me):
            found = _training_before_moving(found)
        network.recent.keep(state, found)
    return found


def _training_before_moving(found: list[Scored]) -> list[Scored]:
    """SB-12's move ends a training, so it waits while a promotion or trade beats ``done``."""
    others = [option for option in found if type(option.action) is not smolbatl.Move]
    return others if others and type(others[0].action) is not smolbatl.Done else found


def _promising(state: smalte.State) -> Sequence[smalte.Action]:
    """Pick the paints that score a square, and a few of those that are safest and cheapest."""
    rules, grid, color = state.rules, state._grid, state.rolled
    assert color is not None
    surveyor, paints = _features_smalte.surveyor(rules), layout_of(rules).paints
    threats, risks, *_ = surveyor.survey(grid)
    risk, aim = risks[color - 1], surveyor.aims[state._player]
    cells = [n for n, painted in enumerate(grid) if painted == EMPTY]
    if rules._restricts:
        allowed = set(smalte.legal_actions(state))
        cells = [n for n in cells if paints[n] in allowed]
    squares = [n for n in cells if threats.get(n, 0) >> color - 1 & 1] if threats else []
    if squares and not aim:
        return [paints[n] for n in squares]
    cells = [n for n in cells if n not in squares]
    if cells and not aim:
        most = min([risk[n] for n in cells]) + (len(cells) <= _LATE_CELLS)
        cells = [n for n in cells if risk[n] <= most]
    if len(cells) > _MOST_PAINTS:
        # The last key scatters the choice over the grid, and differs from one turn to the next.
        sign, turn = 1 if surveyor.likes_points else -1, grid.count(EMPTY) * 7 + color
        given = {
            n: sign * rules.points_given(surveyor.neighbors[n](grid).count(color)) for n in cells
        }
        is_wary = aim != "loses: "
        cells.sort(key=lambda n: (is_wary * risk[n], given[n], (n + 1) * turn % 149))
    return [paints[n] for n in squares + cells[:_MOST_PAINTS]]


def looked_ahead(network: Network, state: StateOfGame) -> float:
    """Score a state by looking through its roll or its decision, and in Smalte through both."""
    if state.outcome:
        return value(network, state)
    if state.to_move is not None:
        return best_first(network, state)[0].score
    if type(state) is smalte.State:
        return fmean(_by_color(network, state))
    return fmean(by_roll(network, state, Random(0)))


def _by_color(network: Network, state: smalte.State) -> list[float]:
    rolls = map(smalte.Roll, range(1, state.rules.colors + 1))
    return [best_first(network, smalte.apply(state, roll))[0].score for roll in rolls]


def by_roll(network: Network, state: smolbatl.State, rng: Random) -> list[float]:
    """Score rolls that stand for all that could come, each with the same weight."""
    rolls: list[smolbatl.Action] = [*map(smolbatl.Start, Player)]
    if state.step is not smolbatl.Step.START:
        fields = [even_throws(state.rules, dice, rng) for dice in dice_to_roll(state)]
        rolls = [*map(sorted_roll, *fields)]
    values = {roll: value(network, smolbatl.apply(state, roll)) for roll in set(rolls)}
    return [values[roll] for roll in rolls]


def best_action(
    network: Network, state: StateOfGame, rng: Random, *, looks_ahead: bool = False
) -> ActionOfGame:
    """Choose by each action's value, and if it ``looks_ahead`` by a search of the close ones."""
    actions = game_of(state).legal_actions(state)
    if len(actions) < 2:
        return pick(actions, rng)
    empty = state._grid.count(EMPTY) if type(state) is smalte.State else None
    scores: Mapping[ActionOfGame, float | Fraction]
    if empty is not None and empty <= _ENDGAME_CELLS:
        search = ExactSearch(state, _ENDGAME_BUDGET)
        scores = {action: search.score_after(state, action) for action in actions}
    else:
        options = best_first(network, state)
        close = [o for o in options[:_MOST_CLOSE] if abs(o.score - options[0].score) < _CLOSE]
        looks_ahead &= not is_training(state, state.to_move)
        if looks_ahead and len(close) > 1 and (empty or 0) <= _LOOKAHEAD_CELLS:
            scores = {option.action: looked_ahead(network, option.after) for option in close}
        else:
            scores = {option.action: option.score for option in options}
    best = BEST[state.to_move](scores.values())
    return pick([action for action, score in scores.items() if score == best], rng)


def luck_of(
    network: Network, state: StateOfGame, roll: ActionOfGame, after: StateOfGame, rng: Random
) -> float:
    """Say what a roll's result is worth to p1, less what the roll was worth on average.

    Its mean is 0 however poorly the network judges, so taking it from a score adds no bias. The
    same holds of a sampled average, and of rolls that are passed over.
    """
    if type(state) is not smalte.State:
        return value(network, after) - fmean(by_roll(network, state, rng))
    surveyor = _features_smalte.surveyor(state.rules)
    # On an emptier grid, nearly all the luck lies in whether the color completes a square.
    if state._grid.count(EMPTY) > _LUCK_CELLS and not surveyor.survey(state._grid).threats:
        return 0
    values = _by_color(network, state)
    return values[int(roll.color) - 1] - fmean(values)
