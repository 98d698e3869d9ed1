"""Smol Batl: field dice, train them, and wear the opponent's life down.

The published rules do not give the faces of the dice, so the default faces are assumed.
"""

from boardrules._core import Concede
from boardrules.smolbatl._display.gestures import gesture
from boardrules.smolbatl._display.how_to_play import how_to_play
from boardrules.smolbatl._display.picture import draw_svg
from boardrules.smolbatl._display.teaching import explain
from boardrules.smolbatl._display.terminal import draw_text
from boardrules.smolbatl._engine.attack import Attack, battle
from boardrules.smolbatl._engine.events import (
    Attacked,
    DiceRolled,
    DieMoved,
    DiePlaced,
    DieTraded,
    FieldAssigned,
    FieldsPicked,
    LifeLost,
    RoundStarted,
    SecondPhaseChanged,
    StepSkipped,
    SupplyEmptied,
    TrainingEnded,
)
from boardrules.smolbatl._engine.keys import position_hash, position_key
from boardrules.smolbatl._engine.odds import chance_outcomes, field_odds, sample_chance
from boardrules.smolbatl._engine.play import (
    apply,
    legal_actions,
    new_game,
    transition,
    why_illegal,
    with_limits,
)
from boardrules.smolbatl._engine.status import caveat, score, status
from boardrules.smolbatl._model.actions import (
    Action,
    Assign,
    Done,
    Move,
    Place,
    Promote,
    Reroll,
    Roll,
    Start,
    Trade,
)
from boardrules.smolbatl._model.clauses import CLAUSES
from boardrules.smolbatl._model.pieces import Color, Die, Field, Pieces, Slot
from boardrules.smolbatl._model.refusals import RefusalCode
from boardrules.smolbatl._model.special import SpecialDie
from boardrules.smolbatl._model.steps import Reason, Step
from boardrules.smolbatl._rules import OPTIONS, Rules
from boardrules.smolbatl._state import State
from boardrules.smolbatl._text.notation import parse_action
from boardrules.smolbatl._text.position import format_position, parse_position
from boardrules.smolbatl._text.validation import with_rules

NAME = "smol-batl"
TITLE = "Smol Batl"

__all__ = [
    "CLAUSES",
    "NAME",
    "OPTIONS",
    "TITLE",
    "Action",
    "Assign",
    "Attack",
    "Attacked",
    "Color",
    "Concede",
    "DiceRolled",
    "Die",
    "DieMoved",
    "DiePlaced",
    "DieTraded",
    "Done",
    "Field",
    "FieldAssigned",
    "FieldsPicked",
    "LifeLost",
    "Move",
    "Pieces",
    "Place",
    "Promote",
    "Reason",
    "RefusalCode",
    "Reroll",
    "Roll",
    "RoundStarted",
    "Rules",
    "SecondPhaseChanged",
    "Slot",
    "SpecialDie",
    "Start",
    "State",
    "Step",
    "StepSkipped",
    "SupplyEmptied",
    "Trade",
    "TrainingEnded",
    "apply",
    "battle",
    "caveat",
    "chance_outcomes",
    "draw_svg",
    "draw_text",
    "explain",
    "field_odds",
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
    "with_limits",
    "with_rules",
]
