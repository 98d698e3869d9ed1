"""Placing, assigning and responding (SB-5 to SB-8, SB-19)."""

from functools import lru_cache

from boardrules._core._errors import IllegalActionError, Refusal
from boardrules._core._events import Log
from boardrules._core._player import OPPONENT, Player
from boardrules._core._words import suggestion
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl._actions import Action, Assign, Move, Place
from boardrules.smolbatl._events import DieMoved, DiePlaced, FieldAssigned, StepSkipped
from boardrules.smolbatl._pieces import CROSS, FIELDS, Dice, Die, Field
from boardrules.smolbatl._rules import owned_dice
from boardrules.smolbatl._second_phase import after_supply_emptied
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._state import State, actor, advance
from boardrules.smolbatl._steps import PLACE, RESPOND

_ASSIGNS = {field: Assign(field) for field in FIELDS}


def has_room(state: State, side: Side, field: Field) -> bool:
    # SB-4, SB-5: tokens take no room from dice.
    return len(side.dice_in(field)) < state.rules.slots


def crossed(name: str) -> Die:
    # SB-8: also a die that has no such face.
    return Die(name, CROSS)


def unknown_die(state: State, player: Player, name: str) -> Refusal | None:
    owned = owned_dice(state.rules, player)
    if name in owned:
        return None
    return refusals.UNKNOWN_DIE(player=player, name=name, hint=suggestion(name, owned))


def require_die(state: State, player: Player, die: Die, field: Field) -> None:
    if die not in state._sides[player].dice_in(field):
        missing = refusals.NOT_IN_FIELD(player=player, die=die, field=field)
        raise IllegalActionError(unknown_die(state, player, die.name) or missing)


@lru_cache(maxsize=1024)
def _places(supply: tuple[str, ...], targets: tuple[Field, ...]) -> tuple[Action, ...]:
    return tuple(Place(name, target) for name in dict.fromkeys(supply) for target in targets)


@lru_cache(maxsize=8192)
def _moves(dice: Dice, source: Field, targets: tuple[Field, ...]) -> tuple[Action, ...]:
    others = [target for target in targets if target != source]
    return tuple(Move(die, source, target) for die in dict.fromkeys(dice) for target in others)


def _deployments(state: State, side: Side, fields: tuple[Field, ...]) -> tuple[Action, ...]:
    """List the ways to bring a die into any of these fields."""
    targets = tuple([field for field in fields if has_room(state, side, field)])
    actions = _places(side.supply, targets)
    if state.second_phase:
        for source in FIELDS:
            actions += _moves(side.dice_in(source), source, targets)
    return actions


def _allowed_fields(state: State) -> tuple[Field, ...]:
    # SB-7, SB-20: the follower has the assigned field, or none without an assignment.
    return state._named if state._stage == RESPOND else FIELDS


def deployments(state: State) -> tuple[Action, ...]:
    return _deployments(state, state._sides[actor(state)], _allowed_fields(state))


def _require_target(state: State, player: Player, target: Field) -> None:
    if target not in _allowed_fields(state):
        raise IllegalActionError(refusals.WRONG_FIELD(player=player, field=state.assigned))
    if not has_room(state, state._sides[player], target):
        raise IllegalActionError(refusals.FIELD_FULL(player=player, field=target))


def _deployed(state: State, side: Side, target: Field) -> State:
    binds = state._stage == PLACE and state.rules.assignment == "same_field"
    return advance(state, side, (target,) if binds else ())


def place(state: State, action: Place, log: Log) -> State:
    player, name = actor(state), action.name
    side = state._sides[player]
    if name not in side.supply:
        missing = refusals.NOT_IN_SUPPLY(player=player, name=name)
        raise IllegalActionError(unknown_die(state, player, name) or missing)
    _require_target(state, player, action.target)

    die = crossed(name)
    side = side.without_supply(name).with_die(action.target, die)
    if log is not None:
        log.append(
            DiePlaced("SB-5" if state._stage == PLACE else "SB-7", player, die, action.target)
        )
    state = _deployed(state, side, action.target)
    return state if side.supply else after_supply_emptied(state, player, log)


def move(state: State, action: Move, log: Log) -> State:
    player, die, source, target = actor(state), action.die, action.source, action.target
    if not state.second_phase:
        raise IllegalActionError(refusals.FIRST_PHASE(player=player))
    require_die(state, player, die, source)
    if source == target:
        raise IllegalActionError(refusals.MOVE_IN_PLACE())
    _require_target(state, player, target)

    moved = crossed(die.name)
    if log is not None:
        log.append(DieMoved("SB-19", player, source, target, die, moved))
    side = state._sides[player].without_die(source, die).with_die(target, moved)
    return _deployed(state, side, target)


def _nameable_fields(state: State) -> tuple[Field, ...]:
    return state._named if state.rules.assignment == "same_field" else FIELDS


def _is_blocked(state: State, field: Field) -> bool:
    if state.rules.blocked_assignment == "skip":
        return False
    return not _deployments(state, state._sides[OPPONENT[actor(state)]], (field,))


def assignments(state: State) -> tuple[Action, ...]:
    return tuple([_ASSIGNS[f] for f in _nameable_fields(state) if not _is_blocked(state, f)])


def assign(state: State, action: Assign, log: Log) -> State:
    player, target = actor(state), action.target
    if target not in _nameable_fields(state):
        raise IllegalActionError(refusals.ASSIGNMENT_BOUND(player=player, field=state.placed))
    if _is_blocked(state, target):
        raise IllegalActionError(refusals.ASSIGNMENT_BLOCKED(player=player.opponent, field=target))
    if log is not None:
        log.append(FieldAssigned("SB-6", player, target))
    return advance(state, named=(target,))


def skip(state: State, log: Log) -> State:
    """Pass a place, assign or respond step that has no legal action (SB-20)."""
    if log is not None:
        log.append(StepSkipped("SB-20", actor(state), state.step))
    return advance(state)
