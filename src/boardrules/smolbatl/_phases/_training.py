"""Promoting dice and trading them for tokens (SB-10 to SB-13)."""

from boardrules._core import OPPONENT, Log
from boardrules._errors import illegal
from boardrules.smolbatl._actions import Action, Done, Promote, Trade
from boardrules.smolbatl._caches import shared_promote, shared_trade
from boardrules.smolbatl._events import DieMoved, DieTraded, TrainingEnded
from boardrules.smolbatl._phases._board import has_room, require_die, with_room
from boardrules.smolbatl._phases._ruled_out import ruled_out_promotion, ruled_out_trade
from boardrules.smolbatl._pieces import (
    COLOR_NAMES,
    FRONT_FIELDS,
    INDEX,
    TRAINING,
    Die,
    Field,
    named,
)
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._state import State, go
from boardrules.smolbatl._steps import BATTLE, REROLL, TRAIN


def may_train_after(rules: Rules, rolled: tuple[Field, ...]) -> bool:
    """SB-10, SB-11: only a die that was just rolled on the training ground trains.

    Under ``training_window=any_round`` every die there does. No die enters the training ground
    between the roll and the end of training, so the answer is the same for all of them.
    """
    return TRAINING in rolled or rules.training_window == "any_round"


def trainings(state: State) -> tuple[Action, ...]:
    """List the promotions and trades. SB-20: ``done`` is offered only beside one of them."""
    rules, side = state.rules, state._own
    room_for_die, room_for_token = with_room(side.dice, rules), with_room(side.tokens, rules)
    offers: list[Action] = []
    for die in dict.fromkeys(side.dice_in(TRAINING)):
        if rules.may_promote(die):  # SB-10: to either front field with room.
            offers += [shared_promote(die, f) for f in FRONT_FIELDS if f in room_for_die]
        if _why_not_tradable(die, side, rules) is None:  # SB-11: any field with room for a token.
            offers += [shared_trade(die, f) for f in room_for_token]
    return (*offers, Done()) if offers else ()


def promote(state: State, action: Promote, log: Log) -> State:
    """SB-10: move a die from the training ground to a front field with room."""
    rules, player, side = state.rules, state._actor, state._own
    die, target = action.die, action.target
    require_die(state, die, TRAINING)
    if not rules.may_promote(die):
        raise ruled_out_promotion(rules, die)
    if target not in FRONT_FIELDS:
        raise illegal(Code.NOT_FRONT_FIELD)
    if not has_room(side.dice[INDEX[target]], rules):
        raise illegal(Code.FIELD_FULL, player=player, field=target)

    promoted = rules.promoted(die)
    if log is not None:
        ruled = rules._departure("may_promote", die) or rules._departure("promoted", die)
        log.append(DieMoved("SB-10", player, TRAINING, target, die, promoted, house_rule=ruled))
    return _train_on(state, side.moving(die, TRAINING, promoted, target))


def trade(state: State, action: Trade, log: Log) -> State:
    """SB-11: take a double off the board, and put a token of its color in a field with room."""
    rules, player, side = state.rules, state._actor, state._own
    die, target = action.die, action.target
    require_die(state, die, TRAINING)
    if (reason := _why_not_tradable(die, side, rules)) is Code.NOT_A_DOUBLE:
        raise ruled_out_trade(rules, die)
    if reason:
        raise illegal(reason, player=player, die=die, color=named(die.name))
    if not has_room(side.tokens[INDEX[target]], rules):  # SB-13: it may go under a die.
        raise illegal(Code.TOKENS_FULL, player=player, field=target)

    token, leaves_the_game = COLOR_NAMES[die.name], rules.traded_die == "removed"
    if log is not None:
        ruled = rules._departure("may_trade", die)
        log.append(
            DieTraded("SB-11", player, die, token, target, leaves_the_game, house_rule=ruled)
        )
    side = side.without_die(die, TRAINING).with_token(token, target)
    return _train_on(state, side if leaves_the_game else side.with_die_in_supply(die.name))


def _why_not_tradable(die: Die, side: Side, rules: Rules) -> Code | None:
    """SB-11: a trade takes a red or green die, a double, and an unused token of its color."""
    if die.is_special:
        return Code.SPECIAL_TRADED
    if not rules.may_trade(die):
        return Code.NOT_A_DOUBLE
    if side.tokens_on_board(COLOR_NAMES[die.name]) == rules.tokens:
        return Code.NO_SPARE_TOKEN
    return None


def _train_on(state: State, side: Side) -> State:
    """SB-12: any number of dice, one at a time."""
    return go(state, to=TRAIN, side=side, leaders_pick=state._leaders_pick)


def done(state: State, action: Done, log: Log) -> State:
    """SB-12: a player may stop, also before the first."""
    if log is not None:
        log.append(TrainingEnded("SB-12", state._actor))
    return skip_step(state, log)


def skip_step(state: State, log: Log) -> State:
    """SB-20: training is optional, so having none to offer is no event."""
    return end_turn(state, state._own, state._leaders_pick)


def end_turn(state: State, side: Side, leaders_pick: tuple[Field, ...]) -> State:
    """SB-9: the leader rerolls and trains first, then the follower does both."""
    opponent = OPPONENT[state._actor]
    if state._actor is state._round.leader:
        return go(state, to=REROLL, by=opponent, side=side, leaders_pick=leaders_pick)
    return go(state, to=BATTLE, by=opponent, side=side)
