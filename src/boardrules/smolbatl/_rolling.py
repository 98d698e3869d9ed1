"""The draw for the first leader, and rerolling (SB-3, SB-9)."""

from itertools import combinations

from boardrules._core._errors import IllegalActionError
from boardrules._core._events import Log
from boardrules._core._player import Player
from boardrules._core._words import listed, quote
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl._actions import Action, Reroll, Roll, Start
from boardrules.smolbatl._events import DiceRolled, FieldsPicked, RoundStarted, StepSkipped
from boardrules.smolbatl._pieces import FIELDS, TRAINING, Dice, Field
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._state import State, actor, advance
from boardrules.smolbatl._steps import FOLLOWER_REROLL, PLACE

_REROLLS = tuple(Reroll(pair) for pair in combinations(FIELDS, 2))


def start(state: State, action: Start, log: Log) -> State:
    if log is not None:
        log.append(RoundStarted("SB-3", 1, action.leader))
    first_round = state._round._replace(leader=action.leader)
    return State(state.rules, first_round, state._sides, PLACE, (), None)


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
        raise IllegalActionError(refusals.REROLL_BOUND(player=actor(state), fields=bound))
    if log is not None:
        log.append(FieldsPicked("SB-9", actor(state), fields))
    return advance(state, named=fields)


def dice_to_roll(state: State) -> list[Dice]:
    """Return the dice that the roll covers, for each of the three fields."""
    side = state._sides[actor(state)]
    return [side.dice_in(field) if field in state._named else () for field in FIELDS]


def has_dice_to_roll(state: State) -> bool:
    return any(dice_to_roll(state))


def roll(state: State, action: Roll, log: Log) -> State:
    player = actor(state)
    side = state._sides[player]
    dice = []
    results = (action.sword, action.arrow, action.training)
    for field, before, after in zip(FIELDS, side.dice, results, strict=True):
        if field in state._named:
            _require_result(state, player, field, before, after)
            dice.append(after)
        elif after:
            picked = listed(state._named, "and")
            raise IllegalActionError(
                refusals.FIELD_NOT_PICKED(player=player, fields=picked, field=field)
            )
        else:
            dice.append(before)
        if log is not None and after:
            log.append(DiceRolled("SB-9", player, field, before, after))
    return _rolled(state, Side(tuple(dice), side.tokens, side.supply))


def _require_result(state: State, player: Player, field: Field, before: Dice, after: Dice) -> None:
    names = [die.name for die in before]
    if [die.name for die in after] != names:
        dice = " ".join(names) or "it has none"
        raise IllegalActionError(refusals.WRONG_DICE(player=player, field=field, dice=dice))
    for die in after:
        sides = state.rules._faces[die.name]
        if die not in sides:
            faces = listed(dict.fromkeys(side.face for side in sides))
            raise IllegalActionError(
                refusals.NO_SUCH_FACE(name=die.name, faces=faces, face=quote(die.face))
            )


def skip_roll(state: State, log: Log) -> State:
    """Pass a roll of no dice (SB-20)."""
    if log is not None:
        log.append(StepSkipped("SB-20", actor(state), state.step))
    return _rolled(state, None)


def _rolled(state: State, side: Side | None) -> State:
    rules = state.rules
    binds = state._stage < FOLLOWER_REROLL and rules.follower_reroll == "same_fields"
    # SB-10: no die enters training between the roll and its end, so all were just rolled or none.
    may_train = TRAINING in state._named or rules.training_window == "any_round"
    return advance(state, side, state._named if binds else (), stages=1 if may_train else 2)
