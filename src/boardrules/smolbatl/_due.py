"""Telling a player what the state waits for."""

from boardrules._core._errors import Refusal
from boardrules._core._words import listed, quote
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl._actions import Action, Done, Promote, Roll, Start, Trade
from boardrules.smolbatl._rolling import dice_to_roll
from boardrules.smolbatl._state import State
from boardrules.smolbatl._steps import Step

_BY_STEP = {
    Step.PLACE: refusals.MUST_PLACE,
    Step.ASSIGN: refusals.MUST_ASSIGN,
    Step.RESPOND: refusals.MUST_RESPOND,
    Step.REROLL: refusals.MUST_REROLL,
    Step.TRAIN: refusals.MUST_TRAIN,
}
_BY_KIND = {
    Start: refusals.ALREADY_STARTED,
    Roll: refusals.NO_ROLL_DUE,
    Promote: refusals.NO_TRAINING,
    Trade: refusals.NO_TRAINING,
    Done: refusals.NO_TRAINING,
}


def status(state: State) -> str:
    if state.outcome:
        return str(state.outcome)
    if state.step == Step.START:
        return "the first leader must be drawn"
    if state.step == Step.ROLL:
        return f"{state.roller} must roll the {listed(state.picked, 'and')} fields"
    duties = {
        Step.PLACE: "place or move a die" if state.second_phase else "place a die",
        Step.ASSIGN: "assign a field",
        Step.RESPOND: f"respond in the {state.assigned} field",
        Step.REROLL: "pick two fields to reroll",
        Step.TRAIN: "promote, trade or say done",
    }
    return f"{state._actor} must {duties[state.step]}"


def out_of_step(state: State, action: object) -> Refusal:
    """Refuse something that is no action of a running game's step."""
    if not isinstance(action, Action):
        return refusals.NOT_AN_ACTION(thing=quote(action))
    if state.step == Step.START:
        return refusals.DRAW_DUE()
    if state.step == Step.ROLL:
        faces = state.rules._faces
        example = Roll(*([faces[die.name][0] for die in dice] for dice in dice_to_roll(state)))
        return refusals.ROLL_DUE(player=state.roller, example=example)
    return _BY_KIND.get(type(action), _BY_STEP[state.step])(due=status(state))
