"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from boardrules._core._concede import Concede
from boardrules._core._errors import IllegalActionError, Refusal
from boardrules._core._events import Event, GameEnded, Log
from boardrules._core._words import quote
from boardrules.smalte import _refusals as refusals
from boardrules.smalte._actions import Action, Paint, Roll
from boardrules.smalte._ending import concede, ending_clause
from boardrules.smalte._painting import paint
from boardrules.smalte._rolling import roll
from boardrules.smalte._state import State


def _play(state: State, action: Action, log: Log) -> State:
    if state.outcome is not None:
        game_over = refusals.GAME_OVER._replace(clause=ending_clause(state))
        raise IllegalActionError(game_over(outcome=state.outcome))
    if type(action) is Roll:
        return roll(state, action, log)
    if type(action) is Paint:
        return paint(state, action, log)
    if type(action) is Concede:
        return concede(state, action)
    raise IllegalActionError(refusals.NOT_AN_ACTION(thing=quote(action)))


def apply(state: State, action: Action) -> State:
    """Return the state after ``action``.

    :raises IllegalActionError: if the rules forbid it.
    """
    return _play(state, action, None)


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Return the state after ``action``, and all that happened, in order.

    :raises IllegalActionError: if the rules forbid it.
    """
    log: list[Event] = []
    after = _play(state, action, log)
    if after.outcome is not None:
        log.append(GameEnded(ending_clause(after), after.outcome))
    return after, tuple(log)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Return the refusal that ``apply`` would raise, or ``None`` if ``action`` is legal."""
    try:
        _play(state, action, None)
    except IllegalActionError as error:
        return error.refusal
    return None
