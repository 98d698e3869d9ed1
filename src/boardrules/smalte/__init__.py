"""Smalte, by Vadrya Pokshtya: roll a color, paint a cell, and complete a square first."""

from boardrules._core import Concede
from boardrules.smalte._actions import Action, Cell, Paint, Roll
from boardrules.smalte._clauses import CLAUSES
from boardrules.smalte._display._drawing import draw_text
from boardrules.smalte._display._gestures import gesture
from boardrules.smalte._display._svg import draw_svg
from boardrules.smalte._display._teaching import explain, how_to_play
from boardrules.smalte._events import Painted, PointsReceived, Rolled, SquareCompleted
from boardrules.smalte._phases._ending import with_limits
from boardrules.smalte._phases._engine import apply, transition, why_illegal
from boardrules.smalte._phases._painting import legal_actions, winning_cells
from boardrules.smalte._phases._rolling import chance_outcomes, sample_chance
from boardrules.smalte._phases._status import caveat, score, status
from boardrules.smalte._refusals import RefusalCode
from boardrules.smalte._rules import OPTIONS, Rules
from boardrules.smalte._state import Reason, State, new_game, position_hash, position_key
from boardrules.smalte._text._notation import parse_action
from boardrules.smalte._text._position import format_position, parse_position
from boardrules.smalte._text._setup import with_rules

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
