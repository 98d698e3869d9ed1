"""What the library's code for both games needs of Smalte, beyond its public API."""

from boardrules._core.game import Support
from boardrules.smalte._actions import VERBS, Action
from boardrules.smalte._encoding import bounds, decisions, observe
from boardrules.smalte._position import KEYS, Setup, build, describe, parse_position
from boardrules.smalte._state import State
from boardrules.smalte._view import table

_TERMS = {
    "SM-1": "size, board, paper, pencil, pen, d6, 6x6, equipment, need, big, large, many",
    "SM-2": "first, begin, order, alternate, number",
    "SM-3": "result, dictate, determine, throw, reroll, again, choose color, must use",
    "SM-4": "placement, restriction, freedom, anywhere, location, where, place, skip, overwrite, "
    "repaint, recolor, erase, own, occupied, any empty",
    "SM-5": "orthogonal, adjacent, neighbor, touch, next, beside, connection, score, penalty, "
    "corner, gain, same color",
    "SM-6": "2x2, instant, victory, objective, goal, sudden, four, form, winning",
    "SM-7": "winning move, final score, still",
    "SM-8": "no one formed, fewer cluster, filled, board full, nobody, no square, less, fewer "
    "points, gave, tiebreak, end",
    "SM-9": "tied, level, even, same points, same score, same number, equal",
    "SM-10": "resign, surrender, quit, give up, timeout, clock",
}


def colors_of(state: State) -> bytes:
    """Return the color of each cell, row by row, or ``EMPTY``."""
    return state._grid


SUPPORT: Support[State, Action] = Support(
    credit="A game by Vadrya Pokshtya (2026). The source is a description of the game, not the "
    "designer's rule sheet.",
    verbs=VERBS,
    position_keys=KEYS,
    words=(),
    terms=_TERMS,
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
