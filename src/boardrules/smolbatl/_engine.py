"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from collections.abc import Callable
from typing import Any

import attrs

from boardrules._core._concede import Concede
from boardrules._core._errors import IllegalActionError, Refusal
from boardrules._core._events import Event, GameEnded, Log
from boardrules.smolbatl import _deployment as deployment
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl import _rolling as rolling
from boardrules.smolbatl import _training as training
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
from boardrules.smolbatl._battle import end_round
from boardrules.smolbatl._due import out_of_step
from boardrules.smolbatl._ending import ENDING_CLAUSES, concede
from boardrules.smolbatl._state import State
from boardrules.smolbatl._steps import STAGES, Step


@attrs.frozen
class _Phase:
    # Any: each function takes the kind of action that is its key.
    plays: dict[type, Callable[[State, Any, Log], State]]
    decisions: Callable[[State], tuple[Action, ...]] | None = None
    """A step that has this is asked only if it lists any (SB-20)."""
    waits: Callable[[State], object] = lambda state: True
    """Whether a step without decisions waits for a roll, or for good."""
    skip: Callable[[State, Log], State] = deployment.skip
    """What happens when the step is neither asked nor waits."""


_DEPLOY = _Phase({Place: deployment.place, Move: deployment.move}, deployment.deployments)
_PHASE_OF_STEP = {
    Step.START: _Phase({Start: rolling.start}),
    Step.PLACE: _DEPLOY,
    Step.ASSIGN: _Phase({Assign: deployment.assign}, deployment.assignments),
    Step.RESPOND: _DEPLOY,
    Step.REROLL: _Phase({Reroll: rolling.reroll}, rolling.rerolls),
    Step.ROLL: _Phase({Roll: rolling.roll}, waits=rolling.any_dice_to_roll, skip=rolling.skip_roll),
    Step.TRAIN: _Phase(
        {Promote: training.promote, Trade: training.trade, Done: training.done},
        training.trainings,
        skip=training.leave,
    ),
    Step.BATTLE: _Phase({}, waits=lambda state: False, skip=end_round),
    Step.OVER: _Phase({}),
}
_PHASES = tuple(_PHASE_OF_STEP[stage.step] for stage in STAGES)
_keep_decisions = vars(State)["_decisions"].__set__


def settle(state: State, log: Log) -> State:
    """Take every automatic step. A reroll is always asked, so this ends within a round.

    The state must be new: its decisions, listed here in any case, are stored before anyone sees it.
    """
    while True:
        phase = _PHASES[state._stage]
        list_decisions = phase.decisions
        if list_decisions is None:
            if phase.waits(state):
                break
        elif decisions := list_decisions(state):
            _keep_decisions(state, decisions)
            return state
        state = phase.skip(state, log)
    if log is not None and state.outcome is not None:
        log.append(GameEnded(ENDING_CLAUSES[state.outcome.reason], state.outcome))
    return state


def _out_of_phase(state: State, action: Action, log: Log) -> State:
    """Play an action that the step has no function for. Only conceding is legal."""
    if state.outcome is not None:
        game_over = refusals.GAME_OVER._replace(clause=ENDING_CLAUSES[state.outcome.reason])
        raise IllegalActionError(game_over(outcome=state.outcome))
    if type(action) is Concede:
        return concede(state, action)
    raise IllegalActionError(out_of_step(state, action))


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the distinct decisions, in a fixed order.

    There is none while a roll is due or after the end. Conceding is legal, and never listed.
    """
    return state._decisions


def apply(state: State, action: Action) -> State:
    """Return the state after ``action`` and any automatic steps.

    :raises IllegalActionError: if the rules forbid it.
    """
    play = _PHASES[state._stage].plays.get(type(action), _out_of_phase)
    return settle(play(state, action, None), None)


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Return the state after ``action``, and all that happened, automatic steps included.

    :raises IllegalActionError: if the rules forbid it.
    """
    log: list[Event] = []
    play = _PHASES[state._stage].plays.get(type(action), _out_of_phase)
    return settle(play(state, action, log), log), tuple(log)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Return the refusal that ``apply`` would raise, or ``None`` if ``action`` is legal."""
    try:
        apply(state, action)
    except IllegalActionError as error:
        return error.refusal
    return None
