"""The door for the library's other packages: what they need of Smalte beyond its public API."""

from boardrules._core import Support
from boardrules.smalte._display.view import table
from boardrules.smalte._encoding import bounds, decisions, observe
from boardrules.smalte._engine.play import completing_cells
from boardrules.smalte._model.actions import Action
from boardrules.smalte._model.grid import EMPTY, IS_EMPTY
from boardrules.smalte._rulebook import paint, squares_end_the_game, whose_turn
from boardrules.smalte._rules import Rules, layout_of
from boardrules.smalte._state import State
from boardrules.smalte._text.notation import VERBS
from boardrules.smalte._text.position import parse_position
from boardrules.smalte._text.setup import Setup, build, describe

__all__ = [
    "EMPTY",
    "IS_EMPTY",
    "SUPPORT",
    "blocks_of",
    "colors_of",
    "completing_cells",
    "layout_of",
    "paint",
    "squares_end_the_game",
    "whose_turn",
]


def colors_of(state: State) -> bytes:
    """Return the color of each cell, row by row, or ``EMPTY``."""
    return state._grid


def blocks_of(rules: Rules) -> list[tuple[int, ...]]:
    """List the blocks, each as the places of its cells in ``colors_of``."""
    return [block.offsets for block in layout_of(rules).blocks]


SUPPORT: Support[State, Action] = Support(
    credit="A game by Vadrya Pokshtya (2026). The source is a description of the game, not the "
    "designer's rule sheet.",
    verbs=VERBS,
    setup=Setup,
    describe=describe,
    build=build,
    table=table,
    decisions=decisions,
    observe=observe,
    bounds=bounds,
    dice_due=lambda state: state.rules.colors,
    length=lambda state: sum(pips is not None for row in state.grid for pips in row),
    length_unit="turns",
    score_name="points",
    score_clause="SM-5",
    turn_clause="SM-2",
    winning_clause="SM-6",
    open_position=lambda text, rules: (parse_position(text, rules), ()),
)
