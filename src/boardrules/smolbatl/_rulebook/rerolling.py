"""Picking two fields, and rolling the dice in them (SB-9)."""

from boardrules._errors import Illegal
from boardrules._language import all_of, message
from boardrules.smolbatl._model.actions import Reroll, Roll
from boardrules.smolbatl._model.pieces import ARROW, SWORD, THIRD_FIELD, TRAINING, Dice, Field
from boardrules.smolbatl._model.pile import Pile
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import FOLLOWER
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.board import require_faces
from boardrules.smolbatl._rules import Rules


def reroll(side: Side, action: Reroll, turn: Turn, rules: Rules) -> Side:
    """SB-9: the player picks exactly two of their three fields, empty ones allowed."""
    first, second = action.fields
    if first is second:
        raise Illegal(Code.FIELD_PICKED_TWICE)
    if turn.role is FOLLOWER and must_follow_leaders_pick(rules):
        leaders_pick = turn.picked
        if action.fields != leaders_pick:
            raise Illegal(Code.REROLL_BOUND, player=side.player, fields=all_of(leaders_pick))

    return side


def must_follow_leaders_pick(rules: Rules) -> bool:
    """SB-9: whether the follower must pick the two fields that the leader picked."""
    return rules.follower_reroll == "same_fields"


def roll(side: Side, action: Roll, turn: Turn, rules: Rules) -> Side:
    """SB-9: all dice in the two picked fields are rolled. Other dice keep their faces."""
    first, second = turn.picked
    results = {SWORD: action.sword, ARROW: action.arrow, TRAINING: action.training}
    if results[third := THIRD_FIELD[turn.picked]]:
        picked = all_of(turn.picked)
        raise Illegal(Code.FIELD_NOT_PICKED, player=side.player, fields=picked, field=third)

    in_first = rolled(side, first, results[first], rules)
    in_second = rolled(side, second, results[second], rules)
    return side.with_piles(first, in_first, second, in_second)


def rolled(side: Side, field: Field, result: Dice, rules: Rules) -> Pile:
    """SB-9: a result gives a face for each die in the field, and for no other."""
    before = side[field]
    after = before.showing[result]
    if after.names != before.names:
        expected = before.names or message("it has none")
        raise Illegal(Code.WRONG_DICE, player=side.player, field=field, dice=expected)
    require_faces(after.kinds, rules)
    return after


def has_dice_to_roll(side: Side, turn: Turn) -> bool:
    """SB-9: whether either picked field holds a die."""
    first, second = turn.picked
    return bool(side[first].dice or side[second].dice)
