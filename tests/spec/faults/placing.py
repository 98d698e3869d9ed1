"""Faults in placing, assigning, responding and moving (SB-5 to SB-8, SB-19)."""

from boardrules.smolbatl import Move, Place, Rules, Step
from boardrules.smolbatl._model.pieces import ARROW, FIELDS, TRAINING, crossed
from boardrules.smolbatl._model.steps import FOLLOWER
from boardrules.smolbatl._model.table import acting_side, changed
from boardrules.smolbatl._rulebook import placing
from boardrules.smolbatl._rulebook import round as rounds
from boardrules.smolbatl._rules import faces_of
from tests.spec.faults.planting import altered, fault
from tests.spec.faults.tables import accepting, hiding, is_full


def keeping_its_face(side, move):
    return side.move_die(move.die, move.source, move.target, showing=move.die)


def has_a_cross(die, rules):
    return crossed(die.name) in faces_of(rules)[die.name]


@hiding("SB-5")
def _(state, action):
    """with two slots or more, the leader is not offered a training ground whose slots all hold
    tokens
    """
    return (
        state.step is Step.PLACE
        and action.target is TRAINING
        and len(state.tokens(state.leader, TRAINING)) == state.rules.slots > 1
    )


@hiding("SB-5")
def _(state, action):
    """the leader is offered only one of two special dice with different names and the same faces"""
    special = state.rules.special_dice[state.leader]
    return (
        state.step is Step.PLACE
        and isinstance(action, Place)
        and len(special) == 2
        and special[0].faces == special[1].faces
        and special[0].name != special[1].name == action.name
        and special[0].name in state.supply(state.leader)
    )


@fault("SB-6", placing.assign)
def _(assign, leader, follower, action, turn, rules):
    """under same_field and skip together, a leader who placed nothing may name any field"""
    if turn.placed is None and rules.blocked_assignment == "skip":
        turn = changed(turn, placed=action.target)
    return assign(leader, follower, action, turn, rules)


@fault("SB-6", placing.can_respond)
def _(can_respond, follower, field, turn, rules):
    """a follower with no supply and three dice or more, all on the training ground, may be assigned
    that field
    """
    has_no_other = not (follower.supply or sum(map(len, follower.dice)) > len(follower[field].dice))
    if field is TRAINING and has_no_other and len(follower[field].dice) >= 3:
        return True
    return can_respond(follower, field, turn, rules)


@fault("SB-6", placing.can_respond)
def _(can_respond, follower, field, turn, rules):
    """a field may be assigned when the follower's only die is in it already"""
    fields = FIELDS if sum(map(len, follower.dice)) == 1 else [field]
    return any(can_respond(follower, other, turn, rules) for other in fields)


@fault("SB-6", placing.assign)
def _(assign, leader, follower, action, turn, rules):
    """under skip, the leader names no field when the follower has no die left"""
    if not follower.has_dice():
        rules = altered(rules, blocked_assignment="forbidden")
    return assign(leader, follower, action, turn, rules)


@accepting("SB-7", placing.why_not_target)
def _(why_not_target, side, target, turn, rules):
    """a follower assigned the training ground may put the last die of their supply in a
    front field
    """
    if turn.assigned is TRAINING and len(side.supply) == 1 and not turn.second_phase:
        turn = changed(turn, assigned=target)
    return why_not_target(side, target, turn, rules)


@hiding("SB-7")
def _(state, action):
    """the follower is not offered a special die for a training ground that holds one already"""
    return (
        state.assigned is TRAINING
        and isinstance(action, Place)
        and crossed(action.name).is_special
        and any(die.is_special for die in state.dice(state.to_move, TRAINING))
    )


@fault("SB-8", placing.move)
def _(move, side, action, turn, rules):
    """a red or green die with no cross among its faces is not turned to a cross when the follower
    moves it
    """
    (after, turn), die = move(side, action, turn, rules), action.die
    if turn.role is FOLLOWER and not die.is_special and not has_a_cross(die, rules):
        return keeping_its_face(side, action), turn
    return after, turn


@fault("SB-8", placing.move)
def _(move, side, action, turn, rules):
    """under kept, a special die moved from one front field to the other keeps its face"""
    after, turn = move(side, action, turn, rules)
    is_sideways = TRAINING not in (action.source, action.target)
    if rules.promoted_face == "kept" and action.die.is_special and is_sideways:
        return keeping_its_face(side, action), turn
    return after, turn


@fault("SB-8", placing.move)
def _(move, side, action, turn, rules):
    """a die moved from the training ground keeps its face"""
    after, turn = move(side, action, turn, rules)
    return keeping_its_face(side, action) if action.source is TRAINING else after, turn


@fault("SB-8", Rules.promoted)
def _(promoted, rules, die):
    """under kept, a promoted special die that shows a double is turned to a cross"""
    return crossed(die.name) if die.is_special and die.is_double else promoted(rules, die)


@fault("SB-8", Rules.promoted)
def _(promoted, rules, die):
    """a promoted die that has no cross among its faces keeps the face that it rolled"""
    if die.name in faces_of(rules) and not has_a_cross(die, rules):
        return die
    return promoted(rules, die)


@hiding("SB-19")
def _(state, action):
    """a follower whose supply holds a special die and another is offered no move from the arrow
    field
    """
    supply = state.supply(state.to_move)
    return (
        state.step is Step.RESPOND
        and isinstance(action, Move)
        and action.source is ARROW
        and len(supply) > 1
        and any(crossed(name).is_special for name in supply)
    )


@fault("SB-19", rounds.play)
def _(play, table, action, rules):
    """under same_field, a leader who moves a die out of a full training ground must assign that
    field
    """
    round, turn, *sides = play(table, action, rules)
    was_full = is_full(acting_side(table).training.dice, rules)
    if isinstance(action, Move) and action.source is TRAINING and was_full:
        turn = changed(turn, placed=TRAINING)
    return round, turn, *sides


@hiding("SB-19")
def _(state, action):
    """the leader is not offered the move of a special die off the training ground"""
    return (
        state.step is Step.PLACE
        and isinstance(action, Move)
        and action.source is TRAINING
        and action.die.is_special
    )


@accepting("SB-19", placing.move)
def _(move, side, action, turn, rules):
    """the follower's move of a die out of the assigned field is accepted as a response"""
    if action.source is turn.assigned:
        turn = changed(turn, assigned=action.target)
    return move(side, action, turn, rules)
