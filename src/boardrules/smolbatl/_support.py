"""Smol Batl's hooks for the library's generic code."""

from boardrules._core import Support
from boardrules.smolbatl._actions import Action, Done, Promote, Trade
from boardrules.smolbatl._display._encoding import bounds, decisions, observe
from boardrules.smolbatl._display._view import table
from boardrules.smolbatl._phases._rerolling import dice_to_roll
from boardrules.smolbatl._state import Reason, State
from boardrules.smolbatl._text._notation import VERBS
from boardrules.smolbatl._text._position import open_position
from boardrules.smolbatl._text._setup import Setup, describe
from boardrules.smolbatl._text._validation import build


def _dice_due(state: State) -> object:
    return tuple(
        tuple(state.rules._tables.sides[d.name] for d in dice) for dice in dice_to_roll(state)
    )


SUPPORT: Support[State, Action] = Support(
    credit="From the short rules, version 1.0, that its makers publish at "
    "dicethelion.com/pravidla. They give neither the faces of the dice nor the special dice.",
    verbs=VERBS,
    setup=Setup,
    describe=describe,
    build=build,
    table=table,
    decisions=decisions,
    observe=observe,
    bounds=bounds,
    dice_due=_dice_due,
    length=lambda state: state.round,
    length_unit="rounds",
    cut_short_by=Reason.ROUND_LIMIT,
    score_name="life",
    score_clause="SB-16",
    turn_clause="SB-4",
    winning_clause="SB-21",
    open_position=open_position,
    closer=Done(),
    optional_actions=(Promote, Trade, Done),
)
