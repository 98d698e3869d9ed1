"""Placing, assigning and responding (SB-5 to SB-8, SB-19)."""

from functools import lru_cache

from boardrules._core._errors import IllegalActionError, Refusal
from boardrules._core._events import Log
from boardrules._core._player import OPPONENT
from boardrules._core._words import suggestion
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl._actions import Action, Assign, Move, Place
from boardrules.smolbatl._events import DieMoved, DiePlaced, FieldAssigned, StepSkipped
from boardrules.smolbatl._pieces import (
    ARROW,
    CROSS,
    FIELDS,
    INDEX,
    SWORD,
    TRAINING,
    Dice,
    Die,
    Field,
    shared_die,
)
from boardrules.smolbatl._rules import owned_dice
from boardrules.smolbatl._second_phase import after_supply_emptied
from boardrules.smolbatl._side import Side, minus, rearranged
from boardrules.smolbatl._state import State, advance
from boardrules.smolbatl._steps import PLACE, RESPOND


@lru_cache(maxsize=64)
def crossed(name: str) -> Die:
    # SB-8: also a die that has no such face.
    return shared_die(name, CROSS)


def unknown_die(state: State, name: str) -> Refusal | None:
    owned = owned_dice(state.rules, state._actor)
    if name in owned:
        return None
    return refusals.UNKNOWN_DIE(player=state._actor, name=name, hint=suggestion(name, owned))


def require_die(state: State, die: Die, field: Field) -> None:
    if die not in state._own.dice[INDEX[field]]:
        missing = refusals.NOT_IN_FIELD(player=state._actor, die=die, field=field)
        raise IllegalActionError(unknown_die(state, die.name) or missing)


@lru_cache(maxsize=1024)
def _places(supply: tuple[str, ...], targets: tuple[Field, ...]) -> tuple[Action, ...]:
    return tuple(Place(name, target) for name in dict.fromkeys(supply) for target in targets)


@lru_cache(maxsize=1024)
def _moves_of(die: Die, source: Field, targets: tuple[Field, ...]) -> tuple[Action, ...]:
    return tuple(Move(die, source, target) for target in targets if target != source)


@lru_cache(maxsize=16384)
def _moves(dice: Dice, source: Field, targets: tuple[Field, ...]) -> tuple[Action, ...]:
    return sum([_moves_of(die, source, targets) for die in dict.fromkeys(dice)], ())


def _reachable(state: State, side: Side) -> tuple[Field, ...]:
    """List the fields that a side can bring a die into: by placing, or by moving (SB-19).

    These are the targets of what ``deployments`` would list, found without listing it.
    """
    if side.supply:
        return side.room
    if state._round.second_phase != "yes":
        return ()
    sword, arrow, training = side.dice
    return _with_dice_elsewhere(side.room, not sword, not arrow, not training)


@lru_cache(maxsize=64)
def _with_dice_elsewhere(targets: tuple[Field, ...], *is_empty: bool) -> tuple[Field, ...]:
    sources = {field for field in FIELDS if not is_empty[INDEX[field]]}
    return tuple(target for target in targets if sources - {target})


def deployments(state: State) -> tuple[Action, ...]:
    side = state._own
    targets = side.room
    if state._stage == RESPOND:
        # SB-7, SB-20: the follower has the assigned field, or none without an assignment.
        targets = state._named if state._named and state._named[0] in targets else ()
    places = _places(side.supply, targets)
    if state._round.second_phase != "yes":
        return places
    sword, arrow, training = side.dice
    return (
        places
        + _moves(sword, SWORD, targets)
        + _moves(arrow, ARROW, targets)
        + _moves(training, TRAINING, targets)
    )


def _require_target(state: State, target: Field) -> None:
    if state._stage == RESPOND and target not in state._named:
        raise IllegalActionError(refusals.WRONG_FIELD(player=state._actor, field=state.assigned))
    if target not in state._own.room:
        raise IllegalActionError(refusals.FIELD_FULL(player=state._actor, field=target))


def _deployed(state: State, side: Side, target: Field) -> State:
    binds = state._stage == PLACE and state.rules.assignment == "same_field"
    return advance(state, side, (target,) if binds else ())


def place(state: State, action: Place, log: Log) -> State:
    player, name, target = state._actor, action.name, action.target
    supply = state._own.supply
    if name not in supply:
        missing = refusals.NOT_IN_SUPPLY(player=player, name=name)
        raise IllegalActionError(unknown_die(state, name) or missing)
    _require_target(state, target)

    die, supply = crossed(name), minus(supply, name)
    if log is not None:
        log.append(DiePlaced("SB-5" if state._stage == PLACE else "SB-7", player, die, target))
    side = rearranged(state._own, state.rules.slots, supply, None, die, target, die)
    state = _deployed(state, side, target)
    return state if supply else after_supply_emptied(state, player, log)


def move(state: State, action: Move, log: Log) -> State:
    die, source, target = action.die, action.source, action.target
    if state._round.second_phase != "yes":
        raise IllegalActionError(refusals.FIRST_PHASE(player=state._actor))
    require_die(state, die, source)
    if source is target:
        raise IllegalActionError(refusals.MOVE_IN_PLACE())
    _require_target(state, target)

    side, moved = state._own, crossed(die.name)
    if log is not None:
        log.append(DieMoved("SB-19", state._actor, source, target, die, moved))
    side = rearranged(side, state.rules.slots, side.supply, source, die, target, moved)
    return _deployed(state, side, target)


def _nameable(state: State) -> tuple[Field, ...]:
    return state._named if state.rules.assignment == "same_field" else FIELDS


@lru_cache(maxsize=64)
def _assigns(nameable: tuple[Field, ...], unblocked: tuple[Field, ...]) -> tuple[Action, ...]:
    return tuple(Assign(field) for field in nameable if field in unblocked)


def assignments(state: State) -> tuple[Action, ...]:
    if state.rules.blocked_assignment == "skip":
        return _assigns(_nameable(state), FIELDS)
    return _assigns(_nameable(state), _reachable(state, state._sides[OPPONENT[state._actor]]))


def assign(state: State, action: Assign, log: Log) -> State:
    player, target = state._actor, action.target
    if action not in state._decisions:
        if target not in _nameable(state):
            raise IllegalActionError(refusals.ASSIGNMENT_BOUND(player=player, field=state.placed))
        raise IllegalActionError(refusals.ASSIGNMENT_BLOCKED(player=player.opponent, field=target))
    if log is not None:
        log.append(FieldAssigned("SB-6", player, target))
    return advance(state, None, (target,))


def skip(state: State, log: Log) -> State:
    """Pass a place, assign or respond step that has no legal action (SB-20)."""
    if log is not None:
        log.append(StepSkipped("SB-20", state._actor, state.step))
    return advance(state)
