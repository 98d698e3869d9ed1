"""Place, assign and respond: how each player's die reaches a field (SB-5 to SB-8, SB-19)."""

from boardrules._errors import Illegal
from boardrules.smolbatl._model.actions import Assign, Move, Place
from boardrules.smolbatl._model.pieces import Field, crossed, named
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import RESPOND
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.board import has_room, require_die
from boardrules.smolbatl._rules import Rules


def place(side: Side, action: Place, turn: Turn, rules: Rules) -> tuple[Side, Turn]:
    """SB-5, SB-7: put any die from the supply in a field. SB-8: it is turned to a cross."""
    name, target = action.name, action.target
    if name not in side.supply:
        raise Illegal(Code.NOT_IN_SUPPLY, player=side.player, name=named(name))
    require_target(side, target, turn, rules)

    return side.place_die(crossed(name), target), turn.with_placed(target)


def move(side: Side, action: Move, turn: Turn, rules: Rules) -> tuple[Side, Turn]:
    """SB-19: in the second phase, move a die to another field. SB-8: it is turned to a cross."""
    die, source, target = action.die, action.source, action.target
    if not turn.second_phase:
        raise Illegal(Code.FIRST_PHASE, player=side.player)
    require_die(side, die, source)
    if source is target:
        raise Illegal(Code.MOVE_IN_PLACE)
    require_target(side, target, turn, rules)

    return side.move_die(die, source, target, showing=crossed(die.name)), turn.with_placed(target)


def require_target(side: Side, target: Field, turn: Turn, rules: Rules) -> None:
    """SB-5: the leader uses any field with room for a die. SB-7: the follower, the assigned one."""
    # SB-20: without an assignment no field will do, and so there is no response.
    if turn.step is RESPOND and target is not turn.assigned:
        raise Illegal(Code.WRONG_FIELD, player=side.player, field=turn.assigned)
    if not has_room(side[target].dice, rules):
        raise Illegal(Code.FIELD_FULL, player=side.player, field=target)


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
    """SB-6: whether the follower has room in a field, and a die to bring there."""
    can_place = bool(follower.supply)  # SB-7
    can_move = turn.second_phase and follower.has_dice_outside(field)  # SB-19
    return (can_place or can_move) and has_room(follower[field].dice, rules)
