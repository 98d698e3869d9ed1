"""Promoting dice, and trading them for tokens (SB-10 to SB-13)."""

from boardrules._errors import Illegal
from boardrules.smolbatl._model.actions import Promote, Trade
from boardrules.smolbatl._model.pieces import FRONT_FIELDS, TRAINING, Field, color_of
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.board import has_room, require_die
from boardrules.smolbatl._rules import Rules, trains


def may_train(rolled_fields: tuple[Field, ...], rules: Rules) -> bool:
    """SB-10, SB-11: dice train only if the training ground was just rolled, or in ``any_round``."""
    return TRAINING in rolled_fields or rules.training_window == "any_round"


def promote(side: Side, action: Promote, turn: Turn, rules: Rules) -> Side:
    """SB-10: move a die from the training ground to either front field with room."""
    die, target = action.die, action.target
    require_die(side, die, TRAINING)
    if not may_train(turn.picked, rules):
        raise Illegal(Code.NO_TRAINING)
    if not rules.may_promote(die):  # A red or green die that shows no cross.
        raise Illegal(Code.CROSS_PROMOTED if trains(die, rules) else Code.SPECIAL_PROMOTED, die=die)
    if target not in FRONT_FIELDS:
        raise Illegal(Code.NOT_FRONT_FIELD)
    if not has_room(side[target].dice, rules):
        raise Illegal(Code.FIELD_FULL, player=side.player, field=target)

    return side.move_die(die, TRAINING, target, showing=rules.promoted(die))


def trade(side: Side, action: Trade, turn: Turn, rules: Rules) -> Side:
    """SB-11: take a double off the board, and put an unused token of its color in any field."""
    die, target = action.die, action.target
    require_die(side, die, TRAINING)
    if not may_train(turn.picked, rules):
        raise Illegal(Code.NO_TRAINING)
    if die.is_special:
        raise Illegal(Code.SPECIAL_TRADED, player=side.player, die=die, color=die.name)
    if not rules.may_trade(die):  # It shows a double.
        raise Illegal(Code.NOT_A_DOUBLE, die=die)
    color = color_of(die)
    if side.tokens_on_board(color) == rules.tokens:
        raise Illegal(Code.NO_SPARE_TOKEN, player=side.player, die=die, color=color)
    if not has_room(side[target].tokens, rules):  # SB-13: a token may go under a die.
        raise Illegal(Code.TOKENS_FULL, player=side.player, field=target)

    side = side.remove_die(die, TRAINING).add_token(color, target)
    if rules.traded_die == "supply":  # Otherwise the die leaves the game.
        side = side.add_to_supply(die.name)
    return side
