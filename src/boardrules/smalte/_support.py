"""Smalte's hooks for the library's generic code."""

from typing import get_args

from boardrules._core._support import Support
from boardrules.smalte._actions import Action
from boardrules.smalte._drawing import status
from boardrules.smalte._encoding import bounds, decisions, observe
from boardrules.smalte._notation import VERBS
from boardrules.smalte._position import parse_position
from boardrules.smalte._setup import Setup, build, describe
from boardrules.smalte._state import Reason, State
from boardrules.smalte._view import table

SUPPORT: Support[State, Action] = Support(
    credit="A game by Vadrya Pokshtya (2026). The source is a description of the game, not the "
    "designer's rule sheet.",
    verbs=VERBS,
    actions=get_args(Action),
    setup=Setup,
    describe=describe,
    build=build,
    status=status,
    table=table,
    decisions=decisions,
    observe=observe,
    bounds=bounds,
    dice_due=lambda state: state.rules.colors,
    length=lambda state: sum(pips is not None for row in state.grid for pips in row),
    length_unit="turns",
    reasons=Reason,
    score="points",
    score_clause="SM-5",
    winning_clause="SM-6",
    open_position=lambda text, rules, log: parse_position(text, rules),
)
