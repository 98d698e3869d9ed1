"""Smol Batl's hooks for the library's generic code."""

from typing import get_args

from boardrules._core._support import Support
from boardrules.smolbatl._actions import Action, Done, Promote, Trade
from boardrules.smolbatl._due import status
from boardrules.smolbatl._encoding import bounds, decisions, observe
from boardrules.smolbatl._notation import VERBS
from boardrules.smolbatl._position import open_position
from boardrules.smolbatl._rolling import dice_to_roll
from boardrules.smolbatl._rules import faces_caveat
from boardrules.smolbatl._setup import Setup, describe
from boardrules.smolbatl._state import Reason, State
from boardrules.smolbatl._validation import build
from boardrules.smolbatl._view import table

AUTOMATED_ROUNDS = 200


def _limits(state: State) -> dict[str, object]:
    # SB-25: the game need not end by itself.
    return {"round_limit": state.rules.round_limit or state.round - 1 + AUTOMATED_ROUNDS}


def _dice_due(state: State) -> object:
    return tuple(tuple(state.rules._faces[d.name] for d in dice) for dice in dice_to_roll(state))


SUPPORT: Support[State, Action] = Support(
    credit="From the short rules, version 1.0, that its makers publish at "
    "dicethelion.com/pravidla. They give neither the faces of the dice nor the special dice.",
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
    dice_due=_dice_due,
    length=lambda state: state.round,
    length_unit="rounds",
    cut_short_by=Reason.ROUND_LIMIT,
    reasons=Reason,
    score="life",
    score_clause="SB-16",
    winning_clause="SB-21",
    open_position=open_position,
    caveat=faces_caveat,
    limits=_limits,
    closer=Done(),
    optional_actions=(Promote, Trade, Done),
)
