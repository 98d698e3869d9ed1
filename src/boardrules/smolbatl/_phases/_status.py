"""Telling a player where a game stands."""

from boardrules._core import ENGLISH, Voice, require_rules
from boardrules._errors import Refusal, refusal
from boardrules._language import Message, all_of, message, quote
from boardrules.smolbatl._actions import Action, Done, Promote, Roll, Start, Trade
from boardrules.smolbatl._phases._rerolling import dice_to_roll
from boardrules.smolbatl._pieces import Color
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules
from boardrules.smolbatl._state import State
from boardrules.smolbatl._steps import Step

_BY_STEP = {
    Step.PLACE: Code.MUST_PLACE,
    Step.ASSIGN: Code.MUST_ASSIGN,
    Step.RESPOND: Code.MUST_RESPOND,
    Step.REROLL: Code.MUST_REROLL,
    Step.TRAIN: Code.MUST_TRAIN,
}
_DUTIES = {
    Step.PLACE: message("{player} must place a die"),
    Step.ASSIGN: message("{player} must assign a field"),
    Step.RESPOND: message("{player} must respond in the {field} field"),
    Step.REROLL: message("{player} must pick two fields to reroll"),
    Step.TRAIN: message("{player} must promote, trade or say done"),
}
_BY_KIND = {
    Start: Code.ALREADY_STARTED,
    Roll: Code.NO_ROLL_DUE,
    Promote: Code.NO_TRAINING,
    Trade: Code.NO_TRAINING,
    Done: Code.NO_TRAINING,
}


def status(state: State, *, voice: Voice = ENGLISH) -> str:
    """Say who must do what, or how the game ended."""
    State._require(state)
    return voice.say(state.outcome or _duty(state))


def _duty(state: State) -> Message:
    if state.step == Step.START:
        return message("the first leader must be drawn")
    if state.step == Step.ROLL:
        fields = all_of(state.picked)
        return message("{player} must roll the {fields} fields", player=state.roller, fields=fields)
    if state.step == Step.PLACE and state.second_phase:
        return message("{player} must place or move a die", player=state._actor)
    return _DUTIES[state.step].about(player=state._actor, field=state.assigned)


def score(state: State) -> tuple[int, int]:
    """Return each player's life."""
    State._require(state)
    return state.life


def caveat(rules: Rules, *, voice: Voice = ENGLISH) -> str | None:
    """Return a warning to show beside any result, if dice in play have the assumed faces."""
    require_rules(rules, Rules)
    assumed = [
        name
        for name, count in (("red", rules.red_dice), ("green", rules.green_dice))
        if count and rules._tables.sides[name] == DEFAULT_RULES._tables.sides[name]
    ]
    if not assumed:
        return None
    said = message(
        "The faces of the {colors} dice are assumed; give the real ones with {options}.",
        colors=all_of(map(Color, assumed)),
        options=all_of(f"{name}_faces" for name in assumed),
    )
    return voice.say(said)


def out_of_step(state: State, action: object) -> Refusal:
    """Refuse something that is no action of a running game's step."""
    if not isinstance(action, Action):
        return refusal(Code.NOT_AN_ACTION, thing=quote(action))
    if state.step == Step.START:
        return refusal(Code.DRAW_DUE)
    if state.step == Step.ROLL:
        faces = state.rules._tables.sides
        example = Roll(*([faces[die.name][0] for die in dice] for dice in dice_to_roll(state)))
        return refusal(Code.ROLL_DUE, player=state.roller, example=str(example))
    return refusal(
        _BY_KIND.get(type(action), _BY_STEP[state.step]),
        due=_duty(state),
        player=state._actor,
        step=str(state.step),
    )
