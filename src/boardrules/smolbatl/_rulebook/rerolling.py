"""Picking two fields, and rolling the dice in them (SB-9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules._errors import Illegal
from boardrules._language import all_of, message
from boardrules.smolbatl._model.actions import Reroll, Roll
from boardrules.smolbatl._model.pieces import ARROW, SWORD, THIRD_FIELD, TRAINING
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import FOLLOWER
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.board import require_faces

if TYPE_CHECKING:
    from boardrules.smolbatl._rules import Rules


def pick_fields(side: Side, action: Reroll, turn: Turn, rules: Rules) -> Turn:
    """SB-9: the player picks exactly two of their three fields, empty ones allowed."""
    first, second = action.fields  # A `Reroll` holds two, in board order.
    if first is second:
        raise Illegal(Code.FIELD_PICKED_TWICE)
    if turn.role is FOLLOWER and must_follow_leaders_pick(rules):
        leaders_pick = turn.picked
        if action.fields != leaders_pick:
            raise Illegal(Code.REROLL_BOUND, player=side.player, fields=all_of(leaders_pick))

    return turn.with_picked(action.fields)


def must_follow_leaders_pick(rules: Rules) -> bool:
    """SB-9: whether the follower must pick the two fields that the leader picked."""
    return rules.follower_reroll == "same_fields"


def roll(side: Side, action: Roll, turn: Turn, rules: Rules) -> Side:
    """SB-9: all dice in the two picked fields are rolled. Other dice keep their faces."""
    results = {SWORD: action.sword, ARROW: action.arrow, TRAINING: action.training}
    left_out = THIRD_FIELD[turn.picked]
    if results[left_out]:
        picked = all_of(turn.picked)
        raise Illegal(Code.FIELD_NOT_PICKED, player=side.player, fields=picked, field=left_out)

    rolled = side.replace_dice(turn.picked, results)
    for field in turn.picked:
        before, after = side[field], rolled[field]
        if after.names != before.names:  # Both are sorted, so any order will do.
            expected = before.names or message("it has none")
            raise Illegal(Code.WRONG_DICE, player=side.player, field=field, dice=expected)
        require_faces(after.distinct_dice, rules)
    return rolled


def has_dice_to_roll(side: Side, turn: Turn) -> bool:
    """SB-9: whether either picked field holds a die."""
    first, second = turn.picked
    return bool(side[first].dice or side[second].dice)
