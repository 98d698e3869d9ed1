"""Place, assign and respond: how each player's die reaches a field (SB-5 to SB-8, SB-19)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules._errors import Illegal
from boardrules.smolbatl._model.actions import Assign, Move, Place
from boardrules.smolbatl._model.pieces import OTHER_FIELDS, Die, Field, crossed, named
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import RESPOND
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.board import has_room

if TYPE_CHECKING:
    from boardrules.smolbatl._rules import Rules


def place(side: Side, action: Place, turn: Turn, rules: Rules) -> tuple[Side, Turn]:
    """SB-5, SB-7: put a die from the supply in a field. SB-8: it is turned to a cross."""
    name, target = action.name, action.target
    if illegal := why_not_place(side, name, target, turn, rules):
        raise illegal
    return side.place_die(crossed(name), target), turn.with_placed(target)


def why_not_place(side: Side, name: str, target: Field, turn: Turn, rules: Rules) -> Illegal | None:
    """SB-5, SB-7: any die of the supply may be placed."""
    if name not in side.supply:
        return Illegal(Code.NOT_IN_SUPPLY, player=side.player, name=named(name))
    return why_not_target(side, target, turn, rules)


def move(side: Side, action: Move, turn: Turn, rules: Rules) -> tuple[Side, Turn]:
    """SB-19: move a die to another field. SB-8: it is turned to a cross."""
    die, source, target = action.die, action.source, action.target
    if illegal := why_not_move(side, die, source, target, turn, rules):
        raise illegal
    return side.move_die(die, source, target, showing=crossed(die.name)), turn.with_placed(target)


def why_not_move(
    side: Side, die: Die, source: Field, target: Field, turn: Turn, rules: Rules
) -> Illegal | None:
    """SB-19: in the second phase, any die on the player's board may move to another field."""
    if not turn.second_phase:
        return Illegal(Code.FIRST_PHASE, player=side.player)
    if die not in side[source].dice:
        return Illegal(Code.NOT_IN_FIELD, player=side.player, die=die, field=source)
    if source is target:
        return Illegal(Code.MOVE_IN_PLACE)
    return why_not_target(side, target, turn, rules)


def why_not_target(side: Side, target: Field, turn: Turn, rules: Rules) -> Illegal | None:
    """SB-5: the leader uses any field with room for a die. SB-7: the follower, the assigned one."""
    # SB-20: without an assignment no field will do, and so there is no response.
    if turn.step is RESPOND and target is not turn.assigned:
        return Illegal(Code.WRONG_FIELD, player=side.player, field=turn.assigned)
    if not has_room(side[target].dice, rules):
        return Illegal(Code.FIELD_FULL, player=side.player, field=target)
    return None


def assign(leader: Side, follower: Side, action: Assign, turn: Turn, rules: Rules) -> Turn:
    """SB-6: the leader names a field, one in which the follower can respond.

    If this refuses all three, as ``same_field`` does when the leader placed nothing, the step is
    skipped (SB-20).
    """
    field = action.target
    if must_assign_placed_field(rules) and field is not turn.placed:
        raise Illegal(Code.ASSIGNMENT_BOUND, player=leader.player, field=turn.placed)
    # Under `skip` the field may be named all the same, and the response is then lost.
    if not can_respond(follower, field, turn, rules) and rules.blocked_assignment == "forbidden":
        raise Illegal(Code.ASSIGNMENT_BLOCKED, player=follower.player, field=field)

    return turn.with_assigned(field)


def must_assign_placed_field(rules: Rules) -> bool:
    """SB-6: whether the only field that the leader can name is the one their own die went to."""
    return rules.assignment == "same_field"


def can_respond(follower: Side, field: Field, turn: Turn, rules: Rules) -> bool:
    """SB-6: whether the follower could place or move any die into a field, were it assigned."""
    for name in follower.supply:
        if why_not_place(follower, name, field, turn, rules) is None:
            return True
    for source in OTHER_FIELDS[field]:
        for die in follower[source].dice:
            if why_not_move(follower, die, source, field, turn, rules) is None:
                return True
    return False
