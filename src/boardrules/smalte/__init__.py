"""Smalte, by Vadrya Pokshtya: roll a color, paint a cell, and complete a square first."""

from boardrules._core import Concede
from boardrules.smalte._display.gestures import gesture
from boardrules.smalte._display.picture import draw_svg
from boardrules.smalte._display.teaching import explain, how_to_play
from boardrules.smalte._display.terminal import draw_text
from boardrules.smalte._engine.events import Painted, PointsReceived, Rolled, SquareCompleted
from boardrules.smalte._engine.odds import chance_outcomes, sample_chance
from boardrules.smalte._engine.play import (
    apply,
    legal_actions,
    new_game,
    transition,
    why_illegal,
    winning_cells,
    with_limits,
)
from boardrules.smalte._engine.status import caveat, score, status
from boardrules.smalte._model.actions import Action, Cell, Paint, Roll
from boardrules.smalte._model.clauses import CLAUSES
from boardrules.smalte._model.reasons import Reason
from boardrules.smalte._model.refusals import RefusalCode
from boardrules.smalte._rules import OPTIONS, Rules
from boardrules.smalte._state import State, position_hash, position_key
from boardrules.smalte._text.notation import parse_action
from boardrules.smalte._text.position import format_position, parse_position
from boardrules.smalte._text.setup import with_rules

NAME = "smalte"
TITLE = "Smalte"

__all__ = [
    "CLAUSES",
    "NAME",
    "OPTIONS",
    "TITLE",
    "Action",
    "Cell",
    "Concede",
    "Paint",
    "Painted",
    "PointsReceived",
    "Reason",
    "RefusalCode",
    "Roll",
    "Rolled",
    "Rules",
    "SquareCompleted",
    "State",
    "apply",
    "caveat",
    "chance_outcomes",
    "draw_svg",
    "draw_text",
    "explain",
    "format_position",
    "gesture",
    "how_to_play",
    "legal_actions",
    "new_game",
    "parse_action",
    "parse_position",
    "position_hash",
    "position_key",
    "sample_chance",
    "score",
    "status",
    "transition",
    "why_illegal",
    "winning_cells",
    "with_limits",
    "with_rules",
]
