"""Careful play in Smalte: a square, then safety, then the points."""

from collections.abc import Sequence
from random import Random

from boardrules._core.player import Player, replaced
from boardrules._core.rules import house_rule
from boardrules.bots._random import pick
from boardrules.smalte import (
    Paint,
    Roll,
    State,
    apply,
    chance_outcomes,
    legal_actions,
    winning_cells,
)
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._play import completing_cells
from boardrules.smalte._rulebook import squares_end_the_game
from boardrules.smalte._support import colors_of


def choose(state: State, paints: Sequence[Paint], rng: Random) -> Paint:
    me, rolled = state.to_move, state.rolled
    assert me is not None
    assert rolled is not None
    if squares := winning_cells(state, rolled):
        return Paint(pick(squares, rng))

    colors = range(1, state.rules.colors + 1)
    cost = _final_cost if colors_of(state).count(EMPTY) == 2 else _points_cost

    # Counting winning colors is the slow part, so each paint first gets a lower bound: a color
    # that wins now still wins afterward, unless its only cell is the one painted. These two
    # rulings can tell the players apart, and then there is no such bound.
    is_bounded = not house_rule(state.rules, "allows", "square_winner")
    threats = [cells for color in colors if is_bounded and (cells := winning_cells(state, color))]
    candidates = []
    for paint in paints:
        after = apply(state, paint)
        if not after.outcome:  # There is a choice of cells, so only a losing square ends the game.
            at_least = len(threats) - threats.count((paint.cell,))
            candidates.append(((at_least, cost(after, me), rng.random()), paint, after))
    candidates.sort(key=lambda candidate: candidate[0])

    best, choice = (len(colors) + 1, 0.0, 0.0), paints[0]
    for bound, paint, after in candidates:
        if bound >= best:
            break
        rank = (sum(1 for color in colors if winning_cells(after, color)), *bound[1:])
        if rank < best:
            best, choice = rank, paint
    return choice


def _points_cost(state: State, me: Player) -> float:
    rules, lead = state.rules, state.points[me.opponent] - state.points[me]
    if rules.full_grid_winner(replaced((0, 0), me.opponent, 1)) == me:  # Giving points wins.
        return -lead
    if house_rule(rules, "square_points") and not squares_end_the_game(rules):
        colors = range(1, rules.colors + 1)
        return lead + sum(_best_square(state, color, me.opponent) for color in colors) / len(colors)
    return lead


def _best_square(state: State, color: int, player: Player) -> int:
    """Return the most points that the next player could earn by squares with this roll."""
    ends = (
        apply(apply(state, Roll(color)), Paint(cell)) for cell in completing_cells(state, color)
    )
    return max((end.points[player] - state.points[player] for end in ends), default=0)


def _final_cost(state: State, me: Player) -> float:
    """Count the last roll's losing colors less its winning ones. Only here can ``tie`` matter."""
    winners = []
    for roll, _ in chance_outcomes(state):
        rolled = apply(state, roll)
        outcome = apply(rolled, *legal_actions(rolled)).outcome
        assert outcome is not None
        winners.append(outcome.winner)
    return winners.count(me.opponent) - winners.count(me)
