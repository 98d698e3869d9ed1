"""The leader names the field where the follower must respond (SB-6)."""

from boardrules._core import OPPONENT, Log
from boardrules._errors import illegal
from boardrules.smolbatl._actions import Assign
from boardrules.smolbatl._events import FieldAssigned, StepSkipped
from boardrules.smolbatl._phases._board import with_room
from boardrules.smolbatl._phases._placing import must_assign_placed_field, ways_into
from boardrules.smolbatl._pieces import FIELDS, Field
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._state import State, go
from boardrules.smolbatl._steps import RESPOND


def assignments(state: State) -> tuple[Assign, ...]:
    """SB-6: the leader names a field, one in which the follower can respond.

    Under ``blocked_assignment=skip`` they need not be able to, and the response is then lost.
    """
    fields = _nameable(state)
    if state.rules.blocked_assignment == "forbidden":
        follower = state._other
        responses = ways_into(with_room(follower.dice, state.rules), follower, state)
        fields = tuple(f for f in fields if any(response.target is f for response in responses))
    return tuple(map(Assign, fields))


def _nameable(state: State) -> tuple[Field, ...]:
    if not must_assign_placed_field(state.rules):
        return FIELDS
    return (state.placed,) if state.placed else ()


def assign(state: State, action: Assign, log: Log) -> State:
    leader, follower = state._actor, OPPONENT[state._actor]
    if action not in state._legal_actions:
        if action.target not in _nameable(state):
            raise illegal(Code.ASSIGNMENT_BOUND, player=leader, field=state.placed)
        raise illegal(Code.ASSIGNMENT_BLOCKED, player=follower, field=action.target)
    if log is not None:
        log.append(FieldAssigned("SB-6", leader, action.target))
    return go(state, to=RESPOND, by=follower, assigned=action.target)


def skip_step(state: State, log: Log) -> State:
    """SB-20: a leader with no field to name passes."""
    if log is not None:
        log.append(StepSkipped("SB-20", state._actor, state.step))
    return go(state, to=RESPOND, by=state._actor.opponent, assigned=None)
