"""Faults in promoting, trading and laying out tokens (SB-10 to SB-13)."""

from boardrules import smolbatl
from boardrules._errors import Illegal
from boardrules.smolbatl import (
    Color,
    Die,
    Done,
    Move,
    Pieces,
    Promote,
    RefusalCode,
    Rules,
    Slot,
    State,
    Step,
    Trade,
)
from boardrules.smolbatl._model.pieces import ARROW, FIELDS, FRONT_FIELDS, SWORD, TRAINING
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import FOLLOWER
from boardrules.smolbatl._model.table import acting_side
from boardrules.smolbatl._rulebook import placing, rerolling, training
from boardrules.smolbatl._rulebook import round as rounds
from tests.spec.faults.planting import altered, fault
from tests.spec.faults.tables import accepting, hiding, is_full, overlooking, with_tokens


def back_in_supply(after, trade, rules):
    return after.add_to_supply(trade.die.name) if rules.traded_die == "removed" else after


def ending_the_training(table):
    round, turn, *sides = table
    return round, rounds.next_turn(turn, Done()), *sides


@fault("SB-10", rounds.is_asked)
def _(is_asked, turn, side, decisions):
    """under any_round, the follower is offered no training after picking two empty fields"""
    if (turn.role, turn.step, turn.picked) == (FOLLOWER, Step.TRAIN, FRONT_FIELDS):
        return is_asked(turn, side, decisions) and rerolling.has_dice_to_roll(side, turn)
    return is_asked(turn, side, decisions)


@accepting("SB-10", training.promote)
def _(promote, side, action, turn, rules):
    """a special die may be promoted into a full arrow field"""
    if action.die.is_special:
        return overlooking(ARROW, promote, side, action, turn, rules)
    return promote(side, action, turn, rules)


@hiding("SB-10")
def _(state, action):
    """a double is not offered for promotion when no token of its color is left"""
    return (
        isinstance(action, Promote)
        and action.die.is_double
        and not action.die.is_special
        and action.die.name not in state.spare_tokens(state.to_move)
    )


@fault("SB-10", training.promote)
def _(promote, side, action, turn, rules):
    """under any_round and promote together, special dice alone on the training ground train only
    when just rolled
    """
    if turn.picked and all(die.is_special for die in side.training.dice):
        rules = altered(rules, training_window="just_rolled")
    return promote(side, action, turn, rules)


@fault("SB-11", training.trade)
def _(trade, side, action, turn, rules):
    """a red die that shows only arrows is traded for a green token"""
    after, tokens = trade(side, action, turn, rules), side[action.target].tokens
    return after if action.die.swords else with_tokens(after, action.target, [Color.GREEN, *tokens])


@fault("SB-11", Side.tokens_on_board)
def _(tokens_on_board, side, color):
    """once a player has green tokens in all three fields, those on the training ground count as
    unused
    """
    if color is Color.GREEN and all(color in side[field].tokens for field in FIELDS):
        side = with_tokens(side, TRAINING, ())
    return tokens_on_board(side, color)


@fault("SB-11", training.trade)
def _(trade, side, action, turn, rules):
    """under removed, a die that is traded for the last token of its color goes back to
    the supply
    """
    after = trade(side, action, turn, rules)
    was_last = after.tokens_on_board(Color(action.die.name)) == rules.tokens
    return back_in_supply(after, action, rules) if was_last else after


@fault("SB-11", training.trade)
def _(trade, side, action, turn, rules):
    """under removed, a traded die goes back to the supply when its token stays on a training ground
    that was full of dice
    """
    after = trade(side, action, turn, rules)
    was_full = action.target is TRAINING and is_full(side.training.dice, rules)
    return back_in_supply(after, action, rules) if was_full else after


@fault("SB-11", training.trade)
def _(trade, side, action, turn, rules):
    """no trade is offered while both front fields are full of dice"""
    after = trade(side, action, turn, rules)
    if all(is_full(side[field].dice, rules) for field in FRONT_FIELDS):
        raise Illegal(RefusalCode.NO_TRAINING)
    return after


@fault("SB-11", training.trade)
def _(trade, side, action, turn, rules):
    """with more than six tokens of a color, the seventh cannot be traded for"""
    return trade(side, action, turn, altered(rules, tokens=6) if rules.tokens > 6 else rules)


@fault("SB-11", Die.is_double.fget)
def _(is_double, die):
    """a face of three symbols is no double"""
    return is_double(die) and len(die.face) != 3


@fault("SB-12", rounds.play)
def _(play, table, action, rules):
    """with three slots or more, a promotion that fills the sword field ends training"""
    after = play(table, action, rules)
    is_to_sword = isinstance(action, Promote) and action.target is SWORD
    if is_to_sword and len(acting_side(after).sword.dice) == rules.slots > 2:
        return ending_the_training(after)
    return after


@accepting("SB-12", training.promote)
def _(promote, side, action, turn, rules):
    """under any_round, a double may be promoted to the training ground itself"""
    die = action.die
    is_ready = die in side.training.dice and die.is_double and rules.may_promote(die)
    has_room = action.target is TRAINING and not is_full(side.training.dice, rules)
    if rules.training_window == "any_round" and is_ready and has_room:
        return (
            side.remove_die(die, TRAINING)
            .add_to_supply(die.name)
            .place_die(rules.promoted(die), TRAINING)
        )
    return promote(side, action, turn, rules)


@fault("SB-12", rounds.play)
def _(play, table, action, rules):
    """a trade for the player's very last token ends the training, though other dice could be
    promoted
    """
    after = play(table, action, rules)
    used = sum(map(acting_side(after).tokens_on_board, Color))
    if isinstance(action, Trade) and used == 2 * rules.tokens:
        return ending_the_training(after)
    return after


@fault("SB-12", smolbatl.apply, smolbatl.transition)
def _(play, state, action):
    """in the second phase, training accepts a move off the training ground as a promotion"""
    if isinstance(action, Move) and action.source is TRAINING and state.second_phase:
        promotion = Promote(action.die, action.target)
        action = promotion if promotion in smolbatl.legal_actions(state) else action
    return play(state, action)


def tokens_from(first, slots):
    """Lay a field's tokens out from this slot on."""
    tokens = dict(enumerate((slot.token for slot in slots if slot.token), first))
    return tuple(Slot(slot.die, tokens.get(number)) for number, slot in enumerate(slots))


@fault("SB-13", State.slots)
def _(slots, state, player, field):
    """a training ground with two tokens or more lays them under its dice although slots
    are empty
    """
    laid = slots(state, player, field)
    return (
        tokens_from(0, laid) if field == TRAINING and len(state.tokens(player, field)) > 1 else laid
    )


@fault("SB-13", State.slots)
def _(slots, state, player, field):
    """with more than six slots, a token lies under the sixth die although later slots are empty"""
    laid = slots(state, player, field)
    if len(state.tokens(player, field)) == 1 and len(state.dice(player, field)) >= 6:
        return tokens_from(5, laid)
    return laid


@fault("SB-13", Rules.attack)
def _(attack, rules, field, attacking, defending):
    """covered tokens do not defend in a field that is full of dice, with three slots or more"""
    if len(defending.dice) == rules.slots > 2:
        defending = Pieces(defending.dice)
    return attack(rules, field, attacking, defending)


@fault("SB-13", placing.move)
def _(move, side, action, turn, rules):
    """a covered token is lost when a die moves out of a field that was full of dice"""
    (after, turn), left = move(side, action, turn, rules), side[action.source]
    if is_full(left.dice, rules):
        return with_tokens(after, action.source, left.tokens[1:]), turn
    return after, turn
