"""Conservation: play moves pieces about, and never makes or loses one.

Each law is checked in every state of games generated under any readings and components.
"""

from collections import Counter
from itertools import chain, pairwise, product

from hypothesis import given

from boardrules import Player
from boardrules.smolbatl import Field
from tests.helpers import clause
from tests.spec.games import SMALTE_GAMES, SMOLBATL_GAMES, states


@clause("SB-1", "SB-11")
@given(SMOLBATL_GAMES)
def test_each_token_is_on_the_board_or_spare(record):
    each = record.start.rules.tokens
    for state, player in product(states(record), Player):
        tokens = [*tokens_on_board(state, player), *state.spare_tokens(player)]
        assert Counter(tokens) == Counter(red=each, green=each)


@clause("SB-1", "SB-11")
@given(SMOLBATL_GAMES)
def test_each_die_is_on_the_board_or_in_the_supply_or_removed(record):
    for state, player in product(states(record), Player):
        dice = [*dice_on_board(state, player), *state.supply(player), *state.removed(player)]
        assert Counter(dice) == dice_owned(state.rules, player)


@clause("SB-11")
@given(SMOLBATL_GAMES)
def test_a_die_is_removed_only_for_a_token_of_its_color(record):
    removes = record.start.rules.traded_die == "removed"
    for state, player in product(states(record), Player):
        paid_for = tokens_on_board(state, player) if removes else []
        assert Counter(state.removed(player)) == Counter(paid_for)


@clause("SB-4", "SB-13")
@given(SMOLBATL_GAMES)
def test_no_field_holds_more_dice_or_tokens_than_it_has_slots(record):
    for state, player, field in product(states(record), Player, Field):
        assert len(state.dice(player, field)) <= state.rules.slots
        assert len(state.tokens(player, field)) <= state.rules.slots


@clause("SM-4")
@given(SMALTE_GAMES)
def test_painted_cells_never_change(record):
    for before, after in pairwise(states(record)):
        for old, new in zip(chain(*before.grid), chain(*after.grid), strict=True):
            assert old in (None, new)


def tokens_on_board(state, player):
    return [token for field in Field for token in state.tokens(player, field)]


def dice_on_board(state, player):
    return [die.name for field in Field for die in state.dice(player, field)]


def dice_owned(rules, player):
    special = Counter(die.name for die in rules.special_dice[player])
    return Counter(red=rules.red_dice, green=rules.green_dice) + special
