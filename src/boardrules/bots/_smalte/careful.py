"""Careful play in Smalte: a square, then safety, then the points."""

from collections.abc import Sequence
from random import Random

from boardrules._core import Player, replaced
from boardrules.bots._random import pick
from boardrules.smalte import Paint, State, apply, chance_outcomes, legal_actions, winning_cells


def choose(state: State, paints: Sequence[Paint], rng: Random) -> Paint:
    me, rolled = state.to_move, state.rolled
    assert me is not None
    assert rolled is not None
    if squares := winning_cells(state, rolled):
        return Paint(pick(squares, rng))

    colors = range(1, state.rules.colors + 1)
    threats = [cells for color in colors if (cells := winning_cells(state, color))]
    cost = _final_cost if len(paints) == 2 else _points_cost

    # Counting winning colors is the slow part, so each paint first gets a lower bound: a color
    # that wins now still wins afterward, unless its only cell is the one painted.
    candidates = []
    for paint in paints:
        after = apply(state, paint)
        at_least = len(threats) - threats.count((paint.cell,))
        candidates.append(((at_least, cost(after, me), rng.random()), paint, after))
    candidates.sort(key=lambda candidate: candidate[0])

    best, choice = (len(colors) + 1, 0, 0.0), paints[0]
    for bound, paint, after in candidates:
        if bound >= best:
            break
        rank = (sum(1 for color in colors if winning_cells(after, color)), *bound[1:])
        if rank < best:
            best, choice = rank, paint
    return choice


def _points_cost(state: State, me: Player) -> int:
    given = state.points[me.opponent]
    giving_wins = state.rules.full_grid_winner(replaced((0, 0), me.opponent, 1)) == me
    return -given if giving_wins else given


def _final_cost(state: State, me: Player) -> int:
    """Count the last roll's losing colors less its winning ones. Only here can ``tie`` matter."""
    winners = []
    for roll, _ in chance_outcomes(state):
        rolled = apply(state, roll)
        outcome = apply(rolled, *legal_actions(rolled)).outcome
        assert outcome is not None
        winners.append(outcome.winner)
    return winners.count(me.opponent) - winners.count(me)
