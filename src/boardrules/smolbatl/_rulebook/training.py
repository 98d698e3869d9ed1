"""Promoting dice, and trading them for tokens (SB-10 to SB-13)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules._errors import Illegal
from boardrules.smolbatl._model.actions import Promote, Trade
from boardrules.smolbatl._model.pieces import (
    FRONT_FIELDS,
    TRAINING,
    Die,
    Field,
    color_of,
    crossed,
    named,
)
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.board import has_room, require_die

if TYPE_CHECKING:  # Its rulings call this module.
    from boardrules.smolbatl._rules import Rules


def may_train(rolled_fields: tuple[Field, ...], rules: Rules) -> bool:
    """SB-10, SB-11: dice train only if the training ground was just rolled, or in ``any_round``."""
    return TRAINING in rolled_fields or rules.training_window == "any_round"


def promote(side: Side, action: Promote, turn: Turn, rules: Rules) -> Side:
    """SB-10: move a die from the training ground to either front field with room."""
    die, target = action.die, action.target
    require_die(side, die, TRAINING)
    if not may_train(turn.picked, rules):
        raise Illegal(Code.NO_TRAINING)
    if not rules.may_promote(die):
        raise Illegal(Code.CROSS_PROMOTED if trains(die, rules) else Code.SPECIAL_PROMOTED, die=die)
    if target not in FRONT_FIELDS:
        raise Illegal(Code.NOT_FRONT_FIELD)
    if not has_room(side[target].dice, rules):
        raise Illegal(Code.FIELD_FULL, player=side.player, field=target)

    return side.move_die(die, TRAINING, target, showing=rules.promoted(die))


def may_promote(die: Die, rules: Rules) -> bool:
    """SB-10: the standard ruling. A die that trains may be promoted if it shows no cross."""
    return trains(die, rules) and not die.is_cross


def trains(die: Die, rules: Rules) -> bool:
    """SB-10: red and green dice train. Special ones do only under ``special_training``."""
    return not die.is_special or rules.special_training == "promote"


def promoted(die: Die, rules: Rules) -> Die:
    """SB-8: the standard ruling. A promoted die is turned to a cross, even if it has none."""
    return die if rules.promoted_face == "kept" else crossed(die.name)


def trade(side: Side, action: Trade, turn: Turn, rules: Rules) -> Side:
    """SB-11: take a double off the board, and put an unused token of its color in any field."""
    die, target = action.die, action.target
    require_die(side, die, TRAINING)
    if not may_train(turn.picked, rules):
        raise Illegal(Code.NO_TRAINING)
    if die.is_special:
        raise Illegal(Code.SPECIAL_TRADED, player=side.player, die=die, color=die.name)
    if not rules.may_trade(die):  # A double, by the standard ruling below.
        raise Illegal(Code.NOT_A_DOUBLE, die=die)
    color = color_of(die)
    unused_tokens = rules.tokens - side.tokens_on_board(color)
    if unused_tokens == 0:
        raise Illegal(Code.NO_SPARE_TOKEN, player=side.player, die=die, color=named(color, "token"))
    if not has_room(side[target].tokens, rules):  # SB-13: a token may go under a die.
        raise Illegal(Code.TOKENS_FULL, player=side.player, field=target)

    side = side.remove_die(die, TRAINING).add_token(color, target)
    if rules.traded_die == "supply":  # Otherwise the die leaves the game.
        side = side.add_to_supply(die.name)
    return side


def may_trade(die: Die) -> bool:
    """SB-11: the standard ruling. The die must show a double, which is two symbols or more."""
    return die.is_double
