"""Promoting dice and trading them for tokens (SB-10 to SB-12)."""

from functools import lru_cache

from boardrules._core._errors import IllegalActionError, Offense
from boardrules._core._events import Log
from boardrules.smolbatl import _refusals as refusals
from boardrules.smolbatl._actions import Action, Done, Promote, Trade
from boardrules.smolbatl._deployment import crossed, require_die
from boardrules.smolbatl._events import DieMoved, DieTraded, TrainingEnded
from boardrules.smolbatl._pieces import (
    COLOR_NAMES,
    CROSS,
    FRONT_FIELDS,
    INDEX,
    TRAINING,
    Color,
    Dice,
    Die,
    Field,
)
from boardrules.smolbatl._side import ByField, plus, rearranged, spare, with_room, with_token
from boardrules.smolbatl._state import State, advance


def _bars_promotion(die: Die, special_training: str) -> Offense | None:
    if die.name not in COLOR_NAMES and special_training == "none":
        return refusals.SPECIAL_PROMOTED
    if die.face == CROSS:
        return refusals.CROSS_PROMOTED
    return None


def _bars_trade(die: Die, spare_colors: frozenset[Color]) -> Offense | None:
    if die.name not in COLOR_NAMES:
        return refusals.SPECIAL_TRADED
    if len(die.face) < 2:  # SB-2: a double is any two symbols or more.
        return refusals.NOT_A_DOUBLE
    if die.name not in spare_colors:
        return refusals.NO_SPARE_TOKEN
    return None


@lru_cache(maxsize=4096)
def _token_choices(
    tokens: ByField[Color], owned: int, slots: int
) -> tuple[frozenset[Color], tuple[Field, ...]]:
    """Return the spare colors, and where a token fits: under a die if it must (SB-13)."""
    return frozenset(spare(tokens, owned)), with_room(tokens, slots)


@lru_cache(maxsize=8192)
def _trainings(
    dice: Dice,
    special_training: str,
    dice_room: tuple[Field, ...],
    token_choices: tuple[frozenset[Color], tuple[Field, ...]],
) -> tuple[Action, ...]:
    spare_colors, token_room = token_choices
    actions: list[Action] = []
    for die in dict.fromkeys(dice):
        if not _bars_promotion(die, special_training):
            actions += [Promote(die, field) for field in FRONT_FIELDS if field in dice_room]
        if not _bars_trade(die, spare_colors):
            actions += [Trade(die, field) for field in token_room]
    return (*actions, Done()) if actions else ()


def trainings(state: State) -> tuple[Action, ...]:
    """List the promotions and trades, and ``done`` if there are any (SB-20)."""
    rules, side = state.rules, state._own
    if not (waiting := side.dice[INDEX[TRAINING]]):
        return ()
    token_choices = _token_choices(side.tokens, rules.tokens, rules.slots)
    return _trainings(waiting, rules.special_training, side.room, token_choices)


def promote(state: State, action: Promote, log: Log) -> State:
    rules, player, die, target = state.rules, state._actor, action.die, action.target
    side = state._own
    require_die(state, die, TRAINING)
    if offense := _bars_promotion(die, rules.special_training):
        raise IllegalActionError(offense())
    if target not in FRONT_FIELDS:
        raise IllegalActionError(refusals.NOT_FRONT_FIELD())
    if target not in side.room:
        raise IllegalActionError(refusals.FIELD_FULL(player=player, field=target))

    promoted = die if rules.promoted_face == "kept" else crossed(die.name)
    if log is not None:
        log.append(DieMoved("SB-10", player, TRAINING, target, die, promoted))
    side = rearranged(side, rules.slots, side.supply, TRAINING, die, target, promoted)
    return advance(state, side, state._named, stages=0)  # SB-12: any number, one at a time.


def trade(state: State, action: Trade, log: Log) -> State:
    rules, player, die, target = state.rules, state._actor, action.die, action.target
    side = state._own
    require_die(state, die, TRAINING)
    spare_colors, token_room = _token_choices(side.tokens, rules.tokens, rules.slots)
    if offense := _bars_trade(die, spare_colors):
        raise IllegalActionError(offense(player=player, die=die, color=die.name))
    if target not in token_room:
        raise IllegalActionError(refusals.TOKENS_FULL(player=player, field=target))

    token, removed = COLOR_NAMES[die.name], rules.traded_die == "removed"
    if log is not None:
        log.append(DieTraded("SB-11", player, die, token, target, removed))
    supply = side.supply if removed else plus(side.supply, die.name)
    side = with_token(
        rearranged(side, rules.slots, supply, TRAINING, die, None, die), target, token
    )
    return advance(state, side, state._named, stages=0)


def done(state: State, action: Done, log: Log) -> State:
    if log is not None:
        log.append(TrainingEnded("SB-12", state._actor))
    return leave(state, log)


def leave(state: State, log: Log) -> State:
    """End training. It is optional, so having none to offer is no event."""
    return advance(state, None, state._named)
