"""Smalte as numbers. The orders here are documented, and permanent."""

from collections.abc import Sequence

from boardrules._core.game import Bounds
from boardrules._core.numbers import zeros
from boardrules._core.player import Player
from boardrules.smalte._actions import Action
from boardrules.smalte._rules import Rules, layout_of
from boardrules.smalte._state import State


def decisions(rules: Rules) -> tuple[Action, ...]:
    return layout_of(rules).paints


def observe(state: State, player: Player) -> dict[str, Sequence[float]]:
    cells, colors = len(state._grid), state.rules.colors
    most_points = 2 * cells  # SM-5: a grid has fewer edges than this.
    own, other = state.points[player], state.points[player.opponent]
    # A house rule can give more. The points that both have then go first, so that the lead stays.
    shared = max(0, min(own, other, max(own, other) - most_points))
    rolled, grid = zeros(colors), zeros(colors * cells)
    if state.rolled:
        rolled[state.rolled - 1] = 1
    for cell, color in enumerate(state._grid):
        if color:
            grid[(color - 1) * cells + cell] = 1
    return {
        "seat": [player == Player.P1, player == (state.to_move or state.roller)],
        "points": [min(1, (own - shared) / most_points), min(1, (other - shared) / most_points)],
        "rolled": rolled,
        "grid": grid,
    }


def bounds(rules: Rules) -> Bounds:
    return Bounds(decisions=rules.rows * rules.columns, roll_results=rules.colors)
