"""The door for the library's other packages: what they need of Smol Batl beyond its public API."""

from boardrules._core import Support
from boardrules.smolbatl._display.view import table
from boardrules.smolbatl._encoding import bounds, decisions, observe
from boardrules.smolbatl._engine.odds import dice_to_roll
from boardrules.smolbatl._model.actions import Action, Done, Promote, Trade
from boardrules.smolbatl._model.pieces import FRONT_FIELDS
from boardrules.smolbatl._model.pile import Pile
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import LEADER, Phase, Reason
from boardrules.smolbatl._rulebook.battle import FACING, forces
from boardrules.smolbatl._rulebook.rerolling import must_follow_leaders_pick
from boardrules.smolbatl._rules import faces_of
from boardrules.smolbatl._state import State
from boardrules.smolbatl._text.notation import VERBS
from boardrules.smolbatl._text.position import open_position
from boardrules.smolbatl._text.setup import Setup, describe
from boardrules.smolbatl._text.validation import build

__all__ = [
    "FACING",
    "FRONT_FIELDS",
    "SUPPORT",
    "Pile",
    "dice_to_roll",
    "faces_of",
    "forces",
    "must_follow_leaders_pick",
    "phase_of",
    "sides_of",
]


def sides_of(state: State) -> tuple[Side, Side]:
    """Return the pieces of the player whose step it is, and then the other's."""
    _, turn, leader, follower = state._table
    return (leader, follower) if turn.role is LEADER else (follower, leader)


def phase_of(state: State) -> Phase:
    return state._phase


def _dice_due(state: State) -> object:
    return tuple(tuple(faces_of(state.rules)[d.name] for d in dice) for dice in dice_to_roll(state))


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
