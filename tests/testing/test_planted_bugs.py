"""Every law can fail: ``check_laws`` names it when a bug that breaks it is planted."""

from contextlib import ExitStack, suppress
from weakref import WeakValueDictionary

import pytest
from hypothesis import Phase, given, settings

from boardrules import Player, Record, smalte, smolbatl, testing
from boardrules._core.errors import Illegal
from boardrules.records._documents import to_json
from boardrules.smalte import _encoding as smalte_encoding
from boardrules.smalte import _rulebook as smalte_rulebook
from boardrules.smolbatl import _encoding as smolbatl_encoding
from boardrules.smolbatl import _rulebook as rulebook
from boardrules.smolbatl._pieces import Pieces, Side
from boardrules.smolbatl._play import offer
from boardrules.smolbatl._rules import owned_dice
from tests.spec.faults.planting import altered, wrapped
from tests.spec.games import SMALTE_GAMES, SMOLBATL_GAMES
from tests.spec.laws import test_conservation as conservation
from tests.spec.laws import test_termination as termination

BUGS = {}


def bug(game, target, law):
    """Declare the decorated wrapper of the target as a bug that breaks this law."""

    def declare(wrapper):
        BUGS[wrapper.__name__] = game, target, wrapper, law
        return wrapper

    return declare


@bug(smolbatl, rulebook.trade, "tokens are conserved")
def a_trade_gives_two_tokens(trade, table, action, rules):
    after = trade(table, action, rules).side
    color = smolbatl.Color(action.die.name)
    has_room = len(after[action.target].tokens) < rules.slots
    has_spare = after.tokens_on_board(color) < rules.tokens
    return table.with_side(
        after.add_token(color, action.target) if has_room and has_spare else after
    )


@bug(smolbatl, Side.replace_dice, "tokens are conserved")
def a_roll_clears_the_sword_fields_tokens(replace_dice, *arguments):
    side = replace_dice(*arguments)
    return altered(side, sword=Pieces(side.sword.dice, ()))


@bug(smolbatl, Side.replace_dice, "tokens are conserved")
def a_roll_swaps_the_front_fields_tokens(replace_dice, *arguments):
    side = replace_dice(*arguments)
    sword, arrow = side.sword, side.arrow
    return altered(
        side, sword=Pieces(sword.dice, arrow.tokens), arrow=Pieces(arrow.dice, sword.tokens)
    )


@bug(smolbatl, smolbatl.State.spare_tokens, "tokens are conserved")
def a_spare_token_is_missing(spare_tokens, state, player):
    return spare_tokens(state, player)[1:]


@bug(smolbatl, owned_dice, "dice are conserved")
def two_special_dice_of_one_name_start_as_one(owned_dice, rules, player):
    distinct = tuple(tuple(set(dice)) for dice in rules.special_dice)
    return owned_dice(altered(rules, special_dice=distinct), player)


@bug(smolbatl, Side.place_die, "dice are conserved")
def placing_a_special_die_loses_its_twin(place_die, side, die, target):
    side = place_die(side, die, target)
    left = tuple(name for name in side.supply if not (die.is_special and name == die.name))
    return altered(side, supply=left)


@bug(smolbatl, Side.add_to_supply, "dice are conserved")
def a_traded_die_never_returns(add_to_supply, side, name):
    return side


@bug(smolbatl, smolbatl.State.removed, "dice are conserved")
def no_die_is_shown_as_removed(removed, state, player):
    return ()


@bug(smolbatl, rulebook.trade, "fields hold their pieces")
def a_token_needs_no_room(trade, table, action, rules):
    return trade(table, action, altered(rules, slots=99))


@bug(smalte, smalte_rulebook.paint, "a paint fills its cell and changes no other")
def a_paint_also_repaints_a1(paint, state, action):
    after = paint(state, action)
    return (
        altered(after, _grid=bytes([state.rolled]) + after._grid[1:]) if state._grid[0] else after
    )


@bug(smalte, smalte.legal_actions, "a cell is painted once")
def a1_can_be_painted_again(legal_actions, state):
    return legal_actions(state) and (smalte.Paint((0, 0)),)


@bug(smalte, smalte.sample_chance, "a roll is on the die")
def the_die_has_a_side_too_many(sample_chance, state, rng):
    return smalte.Roll(state.rules.colors + 1)


@bug(smalte, smalte_encoding.bounds, "a game ends within its bound")
def smaltes_bound_is_0(bounds, rules):
    return bounds(rules)._replace(decisions=0)


@bug(smalte, smalte_encoding.bounds, "a game ends within its bound")
def smaltes_bound_is_one_short(bounds, rules):
    return bounds(rules)._replace(decisions=bounds(rules).decisions - 1)


@bug(smolbatl, smolbatl_encoding.bounds, "a game ends within its bound")
def smol_batls_bound_leaves_training_out(bounds, rules):
    return bounds(rules)._replace(decisions=5 * rules.round_limit)


@bug(smolbatl, rulebook.judge, "no round comes after the limit")
def a_game_is_cut_short_a_round_late(judge, table, life, rules):
    late = rules.round_limit and rules.round_limit + 1
    return judge(table, life, altered(rules, round_limit=late))


@bug(smolbatl, offer, "the listed actions are the accepted ones")
def assign_arrow_is_never_listed(listing, *arguments):
    return tuple(action for action in listing(*arguments) if str(action) != "assign arrow")


@bug(smalte, smalte.why_illegal, "a player may concede until the end")
def p2_may_not_concede(why_illegal, state, action):
    return why_illegal(state, None if action == smalte.Concede(Player.P2) else action)


@bug(smalte, smalte.State.roller.fget, "exactly one thing is due")
def a_finished_game_has_a_roller(roller, state):
    return Player.P1 if state.outcome else roller(state)


@bug(smalte, smalte.transition, "an action always does the same")
def transition_gives_other_points_than_apply(transition, state, action):
    after, events = transition(state, action)
    return altered(after, points=after.points[::-1]), events


@bug(smalte, smalte.format_position, "a position reads back")
def a_position_leaves_out_the_roll(format_position, state):
    return format_position(state).partition("rolled")[0]


@bug(smalte, smalte.format_position, "a position reads back")
def a_position_is_unreadable(format_position, state):
    return format_position(state) + "?"


@bug(smalte, to_json, "JSON reads back")
def json_leaves_out_the_roll(to_json, state):
    return to_json(altered(state, rolled=None))


@bug(smalte, smalte.parse_action, "actions read back")
def every_paint_is_read_as_a1(parse_action, text):
    return parse_action("paint a1" if text.startswith("paint") else text)


@bug(smalte, Record.dumps, "a record reads back")
def a_record_is_saved_without_its_actions(dumps, record):
    return dumps(Record(record.start))


@bug(smalte, smalte.Rules.__reduce__, "a pickle reads back")
def a_pickle_forgets_a_reading(reduce, rules):
    return reduce(altered(rules, tie="draw"))


def accepts_anything(rule, *arguments):
    with suppress(Illegal):
        rule(*arguments)


def paints_over_a1(paint, state, action):
    after = paint(altered(state, _grid=b"\0" + state._grid[1:]), action)
    return altered(after, outcome=None, _player=smalte_rulebook.whose_turn(after._grid))


# These bugs have a second part, without which the engine would refuse what the first one offers.
ALSO = {
    "a1_can_be_painted_again": (smalte_rulebook.paint, paints_over_a1),
    "the_die_has_a_side_too_many": (smalte_rulebook.require_color, accepts_anything),
}


@pytest.fixture
def planted(request, monkeypatch):
    """Plant the named bug, and keep what the engine learns meanwhile from other tests."""
    monkeypatch.setattr("boardrules._core.rules._CACHES", WeakValueDictionary())
    game, target, wrapper, law = BUGS[request.param]
    with ExitStack() as stack:
        stack.enter_context(wrapped(target, wrapper))
        if request.param in ALSO:
            stack.enter_context(wrapped(*ALSO[request.param]))
        yield game, law


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize("planted", BUGS, indirect=True)
def test_check_laws_names_the_law_that_a_bug_breaks(planted):
    game, law = planted
    # Few generated games fill a field with tokens, so those laws get a board that is soon full.
    under = smolbatl.Rules(slots=1) if law == "fields hold their pieces" else game.Rules
    with pytest.raises(AssertionError, match=f"^{law}, but not in "):
        testing.check_laws(under)


TOKENS = conservation.test_each_token_is_where_a_trade_put_it_or_spare, SMOLBATL_GAMES
DICE = (
    conservation.test_each_die_is_on_the_board_or_in_the_supply_or_traded_away,
    conservation.GAMES_WITH_TWINS,
)
SLOTS = conservation.test_no_field_holds_more_dice_or_tokens_than_it_has_slots, SMOLBATL_GAMES
CELLS = (
    conservation.test_each_paint_fills_one_empty_cell_and_nothing_else_changes_the_grid,
    SMALTE_GAMES,
)
BOUND = (
    termination.test_a_whole_game_keeps_to_the_bound_that_the_adapters_declare,
    SMALTE_GAMES | termination.LIMITED_GAMES,
)
ROUNDS = termination.test_smol_batl_ends_within_its_round_limit, termination.LIMITED_GAMES
INVARIANTS = {
    "tokens are conserved": TOKENS,
    "dice are conserved": DICE,
    "fields hold their pieces": SLOTS,
    "a cell is painted once": CELLS,
    "a paint fills its cell and changes no other": CELLS,
    "a game ends within its bound": BOUND,
    "no round comes after the limit": ROUNDS,
}


@pytest.mark.parametrize(
    "planted", [name for name, (*_, law) in BUGS.items() if law in INVARIANTS], indirect=True
)
def test_the_specifications_invariants_catch_the_bug_too(planted):
    test, games = INVARIANTS[planted[1]]
    unshrunk = settings(settings.get_profile("quick"), phases=[Phase.generate])
    with pytest.raises(AssertionError):
        unshrunk(given(games)(test.hypothesis.inner_test))()
