"""Promoting dice and trading them for tokens (SB-10 to SB-12)."""

from functools import lru_cache

from boardrules._core._errors import IllegalActionError, Offense
from boardrules._core._events import Log
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl._actions import Action, Done, Promote, Trade
from boardrules.smolbatl._deployment import crossed, has_room, require_die
from boardrules.smolbatl._events import DieMoved, DieTraded, TrainingEnded
from boardrules.smolbatl._pieces import (
    COLOR_NAMES,
    CROSS,
    FIELDS,
    FRONT_FIELDS,
    TRAINING,
    Die,
    Field,
)
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._state import State, actor, advance

DONE = Done()

# Listing reuses actions, because building one checks its parts.
_promotion = lru_cache(maxsize=512)(Promote)
_trade = lru_cache(maxsize=512)(Trade)


def _bars_promotion(state: State, die: Die) -> Offense | None:
    if die.name not in COLOR_NAMES and state.rules.special_training == "none":
        return refusals.SPECIAL_PROMOTED
    if die.face == CROSS:
        return refusals.CROSS_PROMOTED
    return None


def _bars_trade(state: State, side: Side, die: Die) -> Offense | None:
    if die.name not in COLOR_NAMES:
        return refusals.SPECIAL_TRADED
    if len(die.face) < 2:  # SB-2: a double is any two symbols or more.
        return refusals.NOT_A_DOUBLE
    if side.tokens_used(COLOR_NAMES[die.name]) == state.rules.tokens:
        return refusals.NO_SPARE_TOKEN
    return None


def _has_token_room(state: State, side: Side, field: Field) -> bool:
    # SB-4, SB-13: a token goes under a die if it must.
    return len(side.tokens_in(field)) < state.rules.slots


def trainings(state: State) -> tuple[Action, ...]:
    """List the promotions and trades, and ``done`` if there are any (SB-20)."""
    side = state._sides[actor(state)]
    actions: list[Action] = []
    for die in dict.fromkeys(side.dice_in(TRAINING)):
        if not _bars_promotion(state, die):
            actions += [_promotion(die, f) for f in FRONT_FIELDS if has_room(state, side, f)]
        if not _bars_trade(state, side, die):
            actions += [_trade(die, f) for f in FIELDS if _has_token_room(state, side, f)]
    return (*actions, DONE) if actions else ()


def promote(state: State, action: Promote, log: Log) -> State:
    player, die, target = actor(state), action.die, action.target
    side = state._sides[player]
    require_die(state, player, die, TRAINING)
    if offense := _bars_promotion(state, die):
        raise IllegalActionError(offense())
    if target not in FRONT_FIELDS:
        raise IllegalActionError(refusals.NOT_FRONT_FIELD())
    if not has_room(state, side, target):
        raise IllegalActionError(refusals.FIELD_FULL(player=player, field=target))

    promoted = die if state.rules.promoted_face == "kept" else crossed(die.name)
    if log is not None:
        log.append(DieMoved("SB-10", player, TRAINING, target, die, promoted))
    side = side.without_die(TRAINING, die).with_die(target, promoted)
    return advance(state, side, state._named, stages=0)  # SB-12: any number, one at a time.


def trade(state: State, action: Trade, log: Log) -> State:
    player, die, target = actor(state), action.die, action.target
    side = state._sides[player]
    require_die(state, player, die, TRAINING)
    if offense := _bars_trade(state, side, die):
        raise IllegalActionError(offense(player=player, die=die, color=die.name))
    if not _has_token_room(state, side, target):
        raise IllegalActionError(refusals.TOKENS_FULL(player=player, field=target))

    token, removed = COLOR_NAMES[die.name], state.rules.traded_die == "removed"
    if log is not None:
        log.append(DieTraded("SB-11", player, die, token, target, removed))
    side = side.without_die(TRAINING, die).with_token(target, token)
    return advance(state, side if removed else side.with_supply(die.name), state._named, stages=0)


def done(state: State, action: Done, log: Log) -> State:
    if log is not None:
        log.append(TrainingEnded("SB-12", actor(state)))
    return leave(state, log)


def leave(state: State, log: Log) -> State:
    """End training. It is optional, so having none to offer is no event."""
    return advance(state, named=state._named)
