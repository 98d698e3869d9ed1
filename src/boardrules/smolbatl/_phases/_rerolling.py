"""Picking two fields, and rolling the dice in them (SB-9)."""

from itertools import combinations

from boardrules._core import Log
from boardrules._errors import IllegalActionError, Refusal, illegal, refusal
from boardrules._language import all_of, message
from boardrules.smolbatl._actions import Reroll, Roll
from boardrules.smolbatl._caches import names_of
from boardrules.smolbatl._events import DiceRolled, FieldsPicked, StepSkipped
from boardrules.smolbatl._phases import _training as training
from boardrules.smolbatl._phases._board import no_such_face
from boardrules.smolbatl._pieces import ARROW, FIELDS, INDEX, SWORD, TRAINING, Dice, Field
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._side import Side, make_side
from boardrules.smolbatl._state import State, go
from boardrules.smolbatl._steps import ROLL, TRAIN

_ANY_TWO_FIELDS = tuple(map(Reroll, combinations(FIELDS, 2)))
_TRAINING = INDEX[TRAINING]
# A pair of fields as indices into a side's dice, and then the field that it leaves out.
_PICKED_AND_LEFT_OUT: dict[tuple[Field, ...], tuple[int, int, int]] = {
    (SWORD, ARROW): (0, 1, 2),
    (SWORD, TRAINING): (0, 2, 1),
    (ARROW, TRAINING): (1, 2, 0),
}


def must_follow_leaders_pick(rules: Rules) -> bool:
    """SB-9: whether the follower must pick the two fields that the leader picked."""
    return rules.follower_reroll == "same_fields"


def rerolls(state: State) -> tuple[Reroll, ...]:
    """SB-9: the player picks exactly two of their three fields, empty ones allowed."""
    if not state._leaders_pick:
        return _ANY_TWO_FIELDS
    return tuple([pair for pair in _ANY_TWO_FIELDS if pair.fields == state._leaders_pick])


def reroll(state: State, action: Reroll, log: Log) -> State:
    fields, bound_to = action.fields, state._leaders_pick
    if fields[0] is fields[1]:
        raise illegal(Code.FIELD_PICKED_TWICE)
    if bound_to and fields != bound_to:
        raise illegal(Code.REROLL_BOUND, player=state._actor, fields=all_of(bound_to))
    if log is not None:
        log.append(FieldsPicked("SB-9", state._actor, fields))
    return go(state, to=ROLL, rolling=fields)


def dice_to_roll(state: State) -> list[Dice]:
    """Return the dice that the roll covers, for each of the three fields."""
    return [state._own.dice_in(field) if field in state._rolling else () for field in FIELDS]


def any_dice_to_roll(state: State) -> Dice:
    first, second, _ = _PICKED_AND_LEFT_OUT[state._rolling]
    dice = state._own.dice
    return dice[first] or dice[second]


def roll(state: State, action: Roll, log: Log) -> State:
    """SB-9: all dice in the two fields are rolled. Other dice keep their faces."""
    side, possible = state._own, state.rules._tables.results
    dice = [action.sword, action.arrow, action.training]
    first, second, left_out = _PICKED_AND_LEFT_OUT[state._rolling]
    if dice[left_out]:
        fields, field = all_of(state._rolling), FIELDS[left_out]
        raise illegal(Code.FIELD_NOT_PICKED, player=state._actor, fields=fields, field=field)
    dice[left_out] = side.dice[left_out]

    for index in first, second:
        before, after = side.dice[index], dice[index]
        if not (before or after):
            continue
        if names_of(after) != names_of(before) or not possible.issuperset(after):
            raise IllegalActionError(_wrong_result(state, FIELDS[index], before, after))
        if log is not None:
            log.append(DiceRolled("SB-9", state._actor, FIELDS[index], before, after))
    return _after(state, make_side(tuple(dice), side.tokens, side.supply))


def skip_step(state: State, log: Log) -> State:
    """SB-20: a roll of no dice is skipped."""
    if log is not None:
        log.append(StepSkipped("SB-20", state._actor, state.step))
    return _after(state, state._own)


def _after(state: State, side: Side) -> State:
    rules, picked = state.rules, state._rolling
    leaders_pick = (
        picked if state._actor is state._round.leader and must_follow_leaders_pick(rules) else ()
    )
    if side.dice[_TRAINING] and training.may_train_after(rules, picked):
        return go(state, to=TRAIN, side=side, leaders_pick=leaders_pick)
    return training.end_turn(state, side, leaders_pick)


def _wrong_result(state: State, field: Field, before: Dice, after: Dice) -> Refusal:
    names = [die.name for die in before]
    if [die.name for die in after] != names:
        dice = " ".join(names) or message("it has none")
        return refusal(Code.WRONG_DICE, player=state._actor, field=field, dice=dice)
    return next(filter(None, (no_such_face(state.rules, die) for die in after)))
