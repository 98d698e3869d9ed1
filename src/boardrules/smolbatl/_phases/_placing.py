"""The leader's die and the follower's response: placed, or moved (SB-5, SB-7, SB-8, SB-19)."""

from boardrules._core import OPPONENT, Log
from boardrules._errors import IllegalActionError, illegal, refusal
from boardrules.smolbatl._actions import Move, Place
from boardrules.smolbatl._caches import crossed, every_move, every_place, fields_other_than
from boardrules.smolbatl._events import DieMoved, DiePlaced, StepSkipped
from boardrules.smolbatl._phases import _second_phase as second_phase
from boardrules.smolbatl._phases._board import has_room, require_die, unknown_die, with_room
from boardrules.smolbatl._pieces import ARROW, INDEX, SWORD, TRAINING, Field, named
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._state import Round, State, go
from boardrules.smolbatl._steps import ASSIGN, PLACE, REROLL, RESPOND, SECOND_PHASE


def ways_into(targets: tuple[Field, ...], side: Side, state: State) -> tuple[Place | Move, ...]:
    """List the ways for a side to bring a die into any of these fields, which have room."""
    # SB-5, SB-7: any die from the supply.
    ways: tuple[Place | Move, ...] = every_place[side.supply, targets]
    # SB-19: in the second phase, also any die on the board, to a field other than its own.
    if state._round.phase is SECOND_PHASE:
        in_sword, in_arrow, in_training = side.dice
        ways += every_move[in_sword, SWORD, fields_other_than[SWORD, targets]]
        ways += every_move[in_arrow, ARROW, fields_other_than[ARROW, targets]]
        ways += every_move[in_training, TRAINING, fields_other_than[TRAINING, targets]]
    return ways


def placements(state: State) -> tuple[Place | Move, ...]:
    """SB-5: the leader may use any field with room for a die."""
    return ways_into(with_room(state._own.dice, state.rules), state._own, state)


def responses(state: State) -> tuple[Place | Move, ...]:
    """SB-7: the follower must use the assigned field. SB-20: no assignment, no response."""
    side, assigned = state._own, state.assigned
    if assigned is None or not has_room(side.dice[INDEX[assigned]], state.rules):
        return ()
    return ways_into((assigned,), side, state)


def place(state: State, action: Place, log: Log) -> State:
    """SB-5, SB-7: put a die from the supply in a field."""
    player, name, target = state._actor, action.name, action.target
    if name not in state._own.supply:
        missing = refusal(Code.NOT_IN_SUPPLY, player=player, name=named(name))
        raise IllegalActionError(unknown_die(state.rules, player, name) or missing)
    _require_target(state, target)

    die = crossed(name)  # SB-8
    if log is not None:
        log.append(DiePlaced("SB-5" if state.step is PLACE else "SB-7", player, die, target))
    side, this_round = state._own.taking_from_supply(die, target), state._round
    if not side.supply:  # SB-18: that was the last die.
        this_round = second_phase.supply_emptied(state, log)
    return _after(state, side, target, this_round)


def move(state: State, action: Move, log: Log) -> State:
    """SB-19: in the second phase, move a die to another field."""
    die, source, target = action.die, action.source, action.target
    if state._round.phase is not SECOND_PHASE:
        raise illegal(Code.FIRST_PHASE, player=state._actor)
    require_die(state, die, source)
    if source is target:
        raise illegal(Code.MOVE_IN_PLACE)
    _require_target(state, target)

    moved = crossed(die.name)  # SB-8
    if log is not None:
        log.append(DieMoved("SB-19", state._actor, source, target, die, moved))
    return _after(state, state._own.moving(die, source, moved, target), target, state._round)


def skip_step(state: State, log: Log) -> State:
    """SB-20: a player with no die to put anywhere passes."""
    if log is not None:
        log.append(StepSkipped("SB-20", state._actor, state.step))
    return _after(state, state._own, None, state._round)


def must_assign_placed_field(rules: Rules) -> bool:
    """SB-6: whether the field that the leader's die goes to is the only one they can name."""
    return rules.assignment == "same_field"


def _require_target(state: State, target: Field) -> None:
    if state.step is RESPOND and target is not state.assigned:
        raise illegal(Code.WRONG_FIELD, player=state._actor, field=state.assigned)
    if not has_room(state._own.dice[INDEX[target]], state.rules):
        raise illegal(Code.FIELD_FULL, player=state._actor, field=target)


def _after(state: State, side: Side, target: Field | None, this_round: Round) -> State:
    if state.step is PLACE:
        placed = target if must_assign_placed_field(state.rules) else None
        return go(state, to=ASSIGN, side=side, this_round=this_round, placed=placed)
    leader = OPPONENT[state._actor]  # SB-9: the leader rerolls first.
    return go(state, to=REROLL, by=leader, side=side, this_round=this_round)
