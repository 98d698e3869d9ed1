"""Telling a player where a game stands."""

from boardrules._core import ENGLISH, Voice, require_rules
from boardrules._language import Message, all_of, message
from boardrules.smolbatl._model.pieces import Color
from boardrules.smolbatl._model.steps import Step
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of
from boardrules.smolbatl._state import State

_DUTIES = {
    Step.PLACE: message("{player} must place a die"),
    Step.ASSIGN: message("{player} must assign a field"),
    Step.RESPOND: message("{player} must respond in the {field} field"),
    Step.REROLL: message("{player} must pick two fields to reroll"),
    Step.TRAIN: message("{player} must promote, trade or say done"),
}


def status(state: State, *, voice: Voice = ENGLISH) -> str:
    """Say who must do what, or how the game ended."""
    State._require(state)
    return voice.say(state.outcome or duty(state))


def duty(state: State) -> Message:
    if state.step == Step.START:
        return message("the first leader must be drawn")
    if state.step == Step.ROLL:
        fields = all_of(state.picked)
        return message("{player} must roll the {fields} fields", player=state.roller, fields=fields)
    if state.step == Step.PLACE and state.second_phase:
        return message("{player} must place or move a die", player=state.to_move)
    return _DUTIES[state.step].about(player=state.to_move, field=state.assigned)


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
        if count and faces_of(rules)[name] == faces_of(DEFAULT_RULES)[name]
    ]
    if not assumed:
        return None
    said = message(
        "The faces of the {colors} dice are assumed; give the real ones with {options}.",
        colors=all_of(map(Color, assumed)),
        options=all_of(f"{name}_faces" for name in assumed),
    )
    return voice.say(said)
