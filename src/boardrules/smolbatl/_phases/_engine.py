"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from collections.abc import Callable
from typing import Any

import attrs

from boardrules._core import Concede, Event, Log, game_ended
from boardrules._errors import IllegalActionError, Refusal, illegal
from boardrules.smolbatl._actions import (
    Action,
    Assign,
    Done,
    Move,
    Place,
    Promote,
    Reroll,
    Roll,
    Start,
    Trade,
)
from boardrules.smolbatl._phases import _assigning as assigning
from boardrules.smolbatl._phases import _battle as battle
from boardrules.smolbatl._phases import _placing as placing
from boardrules.smolbatl._phases import _rerolling as rerolling
from boardrules.smolbatl._phases import _starting as starting
from boardrules.smolbatl._phases import _training as training
from boardrules.smolbatl._phases._caches import remembered_assignments, remembered_trainings
from boardrules.smolbatl._phases._ending import concede
from boardrules.smolbatl._phases._status import out_of_step
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._state import State, keep_legal_actions
from boardrules.smolbatl._steps import Step


@attrs.frozen
class _Procedure:
    """How one step is played."""

    # Any: each function takes the kind of action that is its key.
    plays: dict[type, Callable[[State, Any, Log], State]]
    decisions: Callable[[State], tuple[Action, ...]] | None = None
    """Lists what the player may choose. SB-20: the step is asked if there is any, even one."""
    waits: Callable[[State], object] = lambda state: False
    """Whether a step without decisions waits for a roll."""
    otherwise: Callable[[State, Log], State] | None = None
    """What happens when the step is neither asked nor waits. ``None`` if it always stays."""


_PLACE_OR_MOVE = _Procedure({Place: placing.place, Move: placing.move}, otherwise=placing.skip_step)
_PROCEDURES = {
    Step.START: _Procedure({Start: starting.start}),
    Step.PLACE: attrs.evolve(_PLACE_OR_MOVE, decisions=placing.placements),
    Step.ASSIGN: _Procedure(
        {Assign: assigning.assign},
        remembered_assignments(assigning.assignments),
        otherwise=assigning.skip_step,
    ),
    Step.RESPOND: attrs.evolve(_PLACE_OR_MOVE, decisions=placing.responses),
    Step.REROLL: _Procedure({Reroll: rerolling.reroll}, rerolling.rerolls),
    Step.ROLL: _Procedure(
        {Roll: rerolling.roll}, waits=rerolling.any_dice_to_roll, otherwise=rerolling.skip_step
    ),
    Step.TRAIN: _Procedure(
        {Promote: training.promote, Trade: training.trade, Done: training.done},
        remembered_trainings(training.trainings),
        otherwise=training.skip_step,
    ),
    Step.BATTLE: _Procedure({}, otherwise=battle.fight),
    Step.OVER: _Procedure({}),
}


def settle(state: State, log: Log) -> State:
    """Take a new state's automatic steps. A reroll is always asked, so this ends within a round."""
    while True:
        procedure = _PROCEDURES[state.step]
        list_decisions = procedure.decisions
        if list_decisions and (decisions := list_decisions(state)):
            keep_legal_actions(state, decisions)
            return state
        if procedure.otherwise is None or procedure.waits(state):
            break
        state = procedure.otherwise(state, log)
    if log is not None and state.outcome is not None:
        log.append(game_ended(state.outcome))
    return state


def _out_of_step(state: State, action: Action, log: Log) -> State:
    """Play an action that the step has no function for. Only conceding is legal."""
    if state.outcome is not None:
        raise illegal(Code.GAME_OVER, state.outcome.clause, outcome=state.outcome)
    if type(action) is Concede:
        return concede(state, action)
    raise IllegalActionError(out_of_step(state, action))


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the distinct decisions, in a fixed order.

    There is none while a roll is due or after the end. Conceding is legal, and never listed.
    """
    try:
        return state._legal_actions
    except AttributeError:
        State._require(state)
        raise


def apply(state: State, action: Action) -> State:
    """Return the state after ``action`` and any automatic steps.

    :raises IllegalActionError: if the rules forbid it.
    """
    try:
        play = _PROCEDURES[state.step].plays.get(type(action), _out_of_step)
        return settle(play(state, action, None), None)
    except AttributeError:
        State._require(state)
        raise


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Return the state after ``action``, and all that happened, automatic steps included.

    :raises IllegalActionError: if the rules forbid it.
    """
    State._require(state)
    log: list[Event] = []
    play = _PROCEDURES[state.step].plays.get(type(action), _out_of_step)
    return settle(play(state, action, log), log), tuple(log)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Return the refusal that ``apply`` would raise, or ``None`` if ``action`` is legal."""
    try:
        apply(state, action)
    except IllegalActionError as error:
        return error.refusal
    return None
