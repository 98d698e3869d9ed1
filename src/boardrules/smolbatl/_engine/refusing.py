"""Turning the rulebook's "no" into the refusal that helps a player most."""

import attrs

from boardrules._core import Player, house_rule
from boardrules._errors import BaseRefusalCode, Illegal, Refusal, refusal
from boardrules._language import Message, message, quote, quoted, suggestion
from boardrules.smolbatl._engine.odds import dice_to_roll
from boardrules.smolbatl._engine.status import duty
from boardrules.smolbatl._model import actions
from boardrules.smolbatl._model.actions import Action
from boardrules.smolbatl._model.pieces import Die, crossed
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.steps import Step
from boardrules.smolbatl._rules import Rules, faces_of, owned_dice
from boardrules.smolbatl._state import State

BY_STEP = {
    Step.PLACE: Code.MUST_PLACE,
    Step.ASSIGN: Code.MUST_ASSIGN,
    Step.RESPOND: Code.MUST_RESPOND,
    Step.REROLL: Code.MUST_REROLL,
    Step.TRAIN: Code.MUST_TRAIN,
}
_BY_KIND = {
    actions.Start: Code.ALREADY_STARTED,
    actions.Roll: Code.NO_ROLL_DUE,
    actions.Promote: Code.NO_TRAINING,
    actions.Trade: Code.NO_TRAINING,
    actions.Done: Code.NO_TRAINING,
}


def refusal_for(illegal: Illegal, state: State, action: Action) -> Refusal:
    rules, player = state.rules, state._player
    match illegal.code, action:
        case Code.NOT_AN_ACTION | Code.NO_TRAINING, _:
            return _out_of_step(state, action)
        case (Code.NOT_IN_SUPPLY, actions.Place(name)) | (
            Code.NOT_IN_FIELD,
            actions.Move(Die(name)) | actions.Promote(Die(name)) | actions.Trade(Die(name)),
        ):
            return unknown_die(rules, player, name) or illegal.refusal()
        case (Code.CROSS_PROMOTED | Code.SPECIAL_PROMOTED) as code, actions.Promote(die):
            return _by_ruling(rules, "may_promote", die, code, message("promoted"))
        case Code.NOT_A_DOUBLE, actions.Trade(die):
            return _by_ruling(rules, "may_trade", die, Code.NOT_A_DOUBLE, message("traded"))
    return illegal.refusal()


def unknown_die(rules: Rules, player: Player, name: str) -> Refusal | None:
    owned = owned_dice(rules, player)
    if name in owned:
        return None
    return refusal(Code.UNKNOWN_DIE, player=player, name=quoted(name), hint=suggestion(name, owned))


def _out_of_step(state: State, action: object) -> Refusal:
    """Refuse something that is no action of the step."""
    if state.outcome:
        return refusal(Code.GAME_OVER, state.outcome.clause, outcome=state.outcome)
    if not isinstance(action, Action):
        return refusal(Code.NOT_AN_ACTION, thing=quote(action))
    if state.step == Step.START:
        return refusal(Code.DRAW_DUE)
    if state.step == Step.ROLL:
        faces = faces_of(state.rules)
        example = actions.Roll(
            *([faces[die.name][0] for die in dice] for dice in dice_to_roll(state))
        )
        return refusal(Code.ROLL_DUE, player=state.roller, example=str(example))
    code = _BY_KIND.get(type(action), BY_STEP[state.step])
    return refusal(code, due=duty(state), player=state.to_move, step=str(state.step))


def _by_ruling(
    rules: Rules, ruling: str, die: Die, code: BaseRefusalCode, trained: Message
) -> Refusal:
    """Keep the standard code if its reason holds, and its message if that holds for every die."""
    if name := house_rule(rules, ruling):
        standard, own = getattr(Rules, ruling), getattr(rules, ruling)
        dice = [die for kind, sides in faces_of(rules).items() for die in (*sides, crossed(kind))]
        asked = [other for other in dice if ruling == "may_promote" or not other.is_special]
        found = refusal(Code.HOUSE_RULE, code._clause, ruling=name, die=die, trained=trained)
        if standard(rules, die):
            return found
        if any(own(other) and not standard(rules, other) for other in asked):
            return attrs.evolve(found, code=code)
    return refusal(code, die=die)
