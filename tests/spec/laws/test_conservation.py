"""Conservation: play moves pieces about, and never makes or loses one.

Each law is checked in every state of games generated under any readings and components. The states
are held against the actions played, because ``spare_tokens`` and ``removed`` are only what the
board lacks. ``tests/testing/test_planted_bugs.py`` shows that these tests can fail.
"""

from collections import Counter
from itertools import product

from hypothesis import given

from boardrules import Player, smalte, testing
from boardrules.smolbatl import Field, Rules, Trade
from tests.helpers import clause
from tests.spec.examples.scenes import HERO
from tests.spec.games import SMALTE_GAMES, SMOLBATL_GAMES, states

# Few of the usual games give a player two special dice of one name.
GAMES_WITH_TWINS = SMOLBATL_GAMES | testing.games(
    testing.rules(Rules, special_dice=((HERO, HERO), (HERO, HERO)))
)


@clause("SB-1", "SB-11")
@given(SMOLBATL_GAMES)
def test_each_token_is_where_a_trade_put_it_or_spare(record):
    each = record.start.rules.tokens
    for state, player, trades in with_trades(record):
        for field in Field:
            bought = [trade.die.name for trade in trades if trade.target == field]
            assert Counter(state.tokens(player, field)) == Counter(bought)
        tokens = [*(trade.die.name for trade in trades), *state.spare_tokens(player)]
        assert Counter(tokens) == Counter(red=each, green=each)


@clause("SB-1", "SB-11")
@given(GAMES_WITH_TWINS)
def test_each_die_is_on_the_board_or_in_the_supply_or_traded_away(record):
    removes = record.start.rules.traded_die == "removed"
    for state, player, trades in with_trades(record):
        gone = [trade.die.name for trade in trades if removes]
        dice = [*dice_on_board(state, player), *state.supply(player), *gone]
        assert Counter(dice) == dice_owned(state.rules, player)
        assert Counter(state.removed(player)) == Counter(gone)


@clause("SB-4", "SB-13")
@given(SMOLBATL_GAMES)
def test_no_field_holds_more_dice_or_tokens_than_it_has_slots(record):
    for state, player, field in product(states(record), Player, Field):
        assert len(state.dice(player, field)) <= state.rules.slots
        assert len(state.tokens(player, field)) <= state.rules.slots


@clause("SM-4")
@given(SMALTE_GAMES)
def test_each_paint_fills_one_empty_cell_and_nothing_else_changes_the_grid(record):
    rules = record.start.rules
    grid = [[None] * rules.columns for _ in range(rules.rows)]
    for step in record.steps():
        if isinstance(step.action, smalte.Roll):
            color = step.action.color
        elif isinstance(step.action, smalte.Paint):
            row, column = step.action.cell
            assert grid[row][column] is None
            grid[row][column] = color
        assert list(map(list, step.after.grid)) == grid


def with_trades(record):
    """Yield each state, for each player, with the trades that they have made so far."""
    trades = dict.fromkeys(Player, ())
    yield from ((record.start, player, ()) for player in Player)
    for step in record.steps():
        if isinstance(step.action, Trade):
            trades[step.before.to_move] += (step.action,)
        yield from ((step.after, player, trades[player]) for player in Player)


def dice_on_board(state, player):
    return [die.name for field in Field for die in state.dice(player, field)]


def dice_owned(rules, player):
    special = Counter(die.name for die in rules.special_dice[player])
    return Counter(red=rules.red_dice, green=rules.green_dice) + special
