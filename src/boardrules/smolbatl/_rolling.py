"""The draw for the first leader, and rerolling (SB-3, SB-9)."""

from itertools import combinations

import attrs

from boardrules._core._errors import IllegalActionError, Refusal
from boardrules._core._events import Log
from boardrules._core._words import listed, quote
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl._actions import Action, Reroll, Roll, Start
from boardrules.smolbatl._events import DiceRolled, FieldsPicked, RoundStarted, StepSkipped
from boardrules.smolbatl._pieces import FIELDS, INDEX, TRAINING, Dice, Die, Field
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._side import Side, with_dice
from boardrules.smolbatl._state import State, advance
from boardrules.smolbatl._steps import FOLLOWER_REROLL

_TRAINING = INDEX[TRAINING]
_REROLLS = tuple(Reroll(pair) for pair in combinations(FIELDS, 2))
# For each pair of fields, their indices.
PICKED: dict[tuple[Field, ...], tuple[int, int]] = {
    (FIELDS[a], FIELDS[b]): (a, b) for a, b in combinations(range(3), 2)
}


def start(state: State, action: Start, log: Log) -> State:
    if log is not None:
        log.append(RoundStarted("SB-3", 1, action.leader))
    return advance(state, new_round=attrs.evolve(state._round, leader=action.leader))


def rerolls(state: State) -> tuple[Action, ...]:
    if not state._named:
        return _REROLLS
    return tuple([pair for pair in _REROLLS if pair.fields == state._named])


def reroll(state: State, action: Reroll, log: Log) -> State:
    fields = action.fields
    if fields[0] == fields[1]:
        raise IllegalActionError(refusals.FIELD_PICKED_TWICE())
    if state._named and fields != state._named:
        bound = listed(state._named, "and")
        raise IllegalActionError(refusals.REROLL_BOUND(player=state._actor, fields=bound))
    if log is not None:
        log.append(FieldsPicked("SB-9", state._actor, fields))
    return advance(state, None, fields)


def dice_to_roll(state: State) -> list[Dice]:
    """Return the dice that the roll covers, for each of the three fields."""
    return [state._own.dice[INDEX[f]] if f in state._named else () for f in FIELDS]


def any_dice_to_roll(state: State) -> Dice:
    first, second = PICKED[state._named]
    dice = state._own.dice
    return dice[first] or dice[second]


def roll(state: State, action: Roll, log: Log) -> State:
    side, possible = state._own, state.rules._possible
    dice, results = side.dice, [action.sword, action.arrow, action.training]
    picked = PICKED[state._named]
    left_out = 3 - picked[0] - picked[1]
    if results[left_out]:
        fields = listed(state._named, "and")
        raise IllegalActionError(
            refusals.FIELD_NOT_PICKED(player=state._actor, fields=fields, field=FIELDS[left_out])
        )
    results[left_out] = dice[left_out]
    for index in picked:
        before, after = dice[index], results[index]
        if len(after) != len(before):
            raise IllegalActionError(_wrong_result(state, FIELDS[index], before, after))
        # Both are sorted by name, so each die meets its own result.
        for number, die in enumerate(before):
            if after[number] not in possible[die.name]:
                raise IllegalActionError(_wrong_result(state, FIELDS[index], before, after))
        if log is not None and after:
            log.append(DiceRolled("SB-9", state._actor, FIELDS[index], before, after))
    return _rolled(state, with_dice(side, tuple(results), side.supply, side.room))


def _wrong_result(state: State, field: Field, before: Dice, after: Dice) -> Refusal:
    names = [die.name for die in before]
    if [die.name for die in after] != names:
        dice = " ".join(names) or "it has none"
        return refusals.WRONG_DICE(player=state._actor, field=field, dice=dice)
    possible = state.rules._possible
    return no_such_face(state.rules, next(d for d in after if d not in possible[d.name]))


def no_such_face(rules: Rules, die: Die) -> Refusal:
    faces = listed(dict.fromkeys(side.face for side in rules._faces[die.name]))
    return refusals.NO_SUCH_FACE(name=die.name, faces=faces, face=quote(die.face))


def skip_roll(state: State, log: Log) -> State:
    """Pass a roll of no dice (SB-20)."""
    if log is not None:
        log.append(StepSkipped("SB-20", state._actor, state.step))
    return _rolled(state, state._own)


def _rolled(state: State, side: Side) -> State:
    rules, picked = state.rules, state._named
    binds = state._stage < FOLLOWER_REROLL and rules.follower_reroll == "same_fields"
    # SB-10: no die enters training between the roll and its end, so all were just rolled or none.
    may_train = side.dice[_TRAINING] and (
        TRAINING in picked or rules.training_window == "any_round"
    )
    return advance(state, side, picked if binds else (), 1 if may_train else 2)
