"""Smalte as numbers. The orders here are documented, and permanent."""

from boardrules._core.game import Bounds
from boardrules._core.player import Player
from boardrules.smalte._actions import Action
from boardrules.smalte._rules import Rules, layout_of
from boardrules.smalte._state import State


def decisions(rules: Rules) -> tuple[Action, ...]:
    return layout_of(rules).paints


def observe(state: State, player: Player) -> dict[str, list[float]]:
    cells = [pips for row in state.grid for pips in row]
    colors = range(1, state.rules.colors + 1)
    most_points = 2 * len(cells)  # SM-5: a grid has fewer edges than this.
    return {
        "seat": [player == Player.P1, player == (state.to_move or state.roller)],
        "points": [min(1, state.points[p] / most_points) for p in (player, player.opponent)],
        "rolled": [state.rolled == color for color in colors],
        "grid": [pips == color for color in colors for pips in cells],
    }


def bounds(rules: Rules) -> Bounds:
    return Bounds(decisions=rules.rows * rules.columns, roll_results=rules.colors)
