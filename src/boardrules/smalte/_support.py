"""Smalte's hooks for the library's generic code."""

from boardrules._core import Support
from boardrules.smalte._actions import Action
from boardrules.smalte._display._encoding import bounds, decisions, observe
from boardrules.smalte._display._view import table
from boardrules.smalte._state import State
from boardrules.smalte._text._notation import VERBS
from boardrules.smalte._text._position import parse_position
from boardrules.smalte._text._setup import Setup, build, describe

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
    open_position=lambda text, rules, log: parse_position(text, rules),
)
