"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from collections.abc import Callable
from typing import Any, NamedTuple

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


class _Phase(NamedTuple):
    # Any: each function takes the kind of action that is its key.
    plays: dict[type, Callable[[State, Any, Log], State]]
    decisions: Callable[[State], tuple[Action, ...]] = lambda state: ()
    is_asked: Callable[[State], object] = lambda state: True
    skip: Callable[[State, Log], State] = deployment.skip
    """What happens instead when the step is not asked (SB-20)."""


_DEPLOY = _Phase(
    {Place: deployment.place, Move: deployment.move}, deployment.deployments, deployment.deployments
)
_PHASE_OF_STEP = {
    Step.START: _Phase({Start: rolling.start}),
    Step.PLACE: _DEPLOY,
    Step.ASSIGN: _Phase(
        {Assign: deployment.assign}, deployment.assignments, deployment.assignments
    ),
    Step.RESPOND: _DEPLOY,
    Step.REROLL: _Phase({Reroll: rolling.reroll}, rolling.rerolls),
    Step.ROLL: _Phase(
        {Roll: rolling.roll}, is_asked=rolling.has_dice_to_roll, skip=rolling.skip_roll
    ),
    Step.TRAIN: _Phase(
        {Promote: training.promote, Trade: training.trade, Done: training.done},
        training.trainings,
        training.trainings,
        training.leave,
    ),
    Step.BATTLE: _Phase({}, is_asked=lambda state: False, skip=end_round),
    Step.OVER: _Phase({}),
}
_PHASES = tuple(_PHASE_OF_STEP[stage.step] for stage in STAGES)


def settle(state: State, log: Log) -> State:
    """Take every automatic step. A reroll is always asked, so this ends within a round."""
    while not (phase := _PHASES[state._stage]).is_asked(state):
        state = phase.skip(state, log)
    if log is not None and state.outcome is not None:
        log.append(GameEnded(ENDING_CLAUSES[state.outcome.reason], state.outcome))
    return state


def _play(state: State, action: Action, log: Log) -> State:
    if play := _PHASES[state._stage].plays.get(type(action)):
        return settle(play(state, action, log), log)
    if state.outcome is not None:
        game_over = refusals.GAME_OVER._replace(clause=ENDING_CLAUSES[state.outcome.reason])
        raise IllegalActionError(game_over(outcome=state.outcome))
    if type(action) is Concede:
        return settle(concede(state, action), log)
    raise IllegalActionError(out_of_step(state, action))


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the distinct decisions, in a fixed order.

    There is none while a roll is due or after the end. Conceding is legal, and never listed.
    """
    return _PHASES[state._stage].decisions(state)


def apply(state: State, action: Action) -> State:
    """Return the state after ``action`` and any automatic steps.

    :raises IllegalActionError: if the rules forbid it.
    """
    return _play(state, action, None)


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Return the state after ``action``, and all that happened, automatic steps included.

    :raises IllegalActionError: if the rules forbid it.
    """
    log: list[Event] = []
    return _play(state, action, log), tuple(log)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Return the refusal that ``apply`` would raise, or ``None`` if ``action`` is legal."""
    try:
        _play(state, action, None)
    except IllegalActionError as error:
        return error.refusal
    return None
