"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from boardrules._core import Concede, Event, Log, game_ended
from boardrules._errors import IllegalActionError, Refusal, illegal
from boardrules._language import quote
from boardrules.smalte._actions import Action, Paint, Roll
from boardrules.smalte._phases._ending import concede
from boardrules.smalte._phases._painting import paint
from boardrules.smalte._phases._rolling import roll
from boardrules.smalte._refusals import RefusalCode as Code
from boardrules.smalte._state import State


def _play(state: State, action: Action, log: Log) -> State:
    if state.outcome is not None:
        raise illegal(Code.GAME_OVER, state.outcome.clause, outcome=state.outcome)
    if type(action) is Roll:
        return roll(state, action, log)
    if type(action) is Paint:
        return paint(state, action, log)
    if type(action) is Concede:
        return concede(state, action)
    raise illegal(Code.NOT_AN_ACTION, thing=quote(action))


def apply(state: State, action: Action) -> State:
    """Return the state after ``action``.

    :raises IllegalActionError: if the rules forbid it.
    """
    try:
        return _play(state, action, None)
    except AttributeError:
        State._require(state)
        raise


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Return the state after ``action``, and all that happened, in order.

    :raises IllegalActionError: if the rules forbid it.
    """
    State._require(state)
    log: list[Event] = []
    after = _play(state, action, log)
    if after.outcome is not None:
        log.append(game_ended(after.outcome))
    return after, tuple(log)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Return the refusal that ``apply`` would raise, or ``None`` if ``action`` is legal."""
    State._require(state)
    try:
        _play(state, action, None)
    except IllegalActionError as error:
        return error.refusal
    return None
