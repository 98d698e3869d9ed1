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
    # A house rule can give more. The points that both have then go first, so that the lead stays.
    shared = max(0, min(*state.points, max(state.points) - most_points))
    points = (state.points[p] - shared for p in (player, player.opponent))
    return {
        "seat": [player == Player.P1, player == (state.to_move or state.roller)],
        "points": [min(1, own / most_points) for own in points],
        "rolled": [state.rolled == color for color in colors],
        "grid": [pips == color for color in colors for pips in cells],
    }


def bounds(rules: Rules) -> Bounds:
    return Bounds(decisions=rules.rows * rules.columns, roll_results=rules.colors)
