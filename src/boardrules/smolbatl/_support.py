"""What the library's code for both games needs of Smol Batl, beyond its public API."""

from boardrules._core.game import Support
from boardrules.smolbatl._actions import VERBS, Action, Done, Promote, Trade
from boardrules.smolbatl._clauses import Reason
from boardrules.smolbatl._encoding import bounds, decisions, observe
from boardrules.smolbatl._odds import dice_to_roll
from boardrules.smolbatl._pieces import Color, Field
from boardrules.smolbatl._position import KEYS, Setup, build, describe, open_position
from boardrules.smolbatl._rules import faces_of
from boardrules.smolbatl._state import State
from boardrules.smolbatl._view import table


def _dice_due(state: State) -> object:
    return tuple(tuple(faces_of(state.rules)[d.name] for d in dice) for dice in dice_to_roll(state))


SUPPORT: Support[State, Action] = Support(
    credit="From the short rules, version 1.0, that its makers publish at "
    "dicethelion.com/pravidla. They give neither the faces of the dice nor the special dice.",
    verbs=VERBS,
    position_keys=KEYS,
    words=(*Field, *Color),
    synonyms={"initiative": "leader", "tie": "draw", "victory": "wins"},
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
    passing_action=Done(),
    optional_actions=(Promote, Trade, Done),
)
