"""What holds in every state. The properties and the exhaustive checks share these."""

from collections import Counter

from boardrules import Player, game_of
from boardrules.smolbatl import Field


def assert_exactly_one_thing_is_due(state):
    game = game_of(state)
    has_roll = next(game.chance_outcomes(state), None) is not None
    due = [bool(game.legal_actions(state)), has_roll, state.outcome is not None]
    assert sum(due) == 1
    assert due[:2] == [state.to_move is not None, state.roller is not None]
    assert has_roll == state.is_chance


def assert_dice_are_conserved(state):
    rules = state.rules
    for player in Player:
        owned = Counter(red=rules.red_dice, green=rules.green_dice)
        owned.update(die.name for die in rules.special_dice[player])
        on_board = tuple(die.name for field in Field for die in state.dice(player, field))
        assert Counter(on_board + state.supply(player) + state.removed(player)) == owned
        assert rules.traded_die == "removed" or not state.removed(player)
        if rules.traded_die == "removed":
            # `removed` is whatever is missing, so only the tokens can vouch for it.
            tokens = [token for field in Field for token in state.tokens(player, field)]
            assert Counter(state.removed(player)) == Counter(tokens)


def assert_tokens_are_conserved(state):
    for player in Player:
        used = tuple(token for field in Field for token in state.tokens(player, field))
        owned = Counter(red=state.rules.tokens, green=state.rules.tokens)
        assert Counter(used + state.spare_tokens(player)) == owned


def assert_fields_hold_their_pieces(state):
    for player in Player:
        for field in Field:
            assert len(state.dice(player, field)) <= state.rules.slots
            assert len(state.tokens(player, field)) <= state.rules.slots


def assert_tokens_are_covered_only_in_full_fields(state):
    for player in Player:
        for field in Field:
            slots = state.slots(player, field)
            assert len(slots) == state.rules.slots
            assert tuple(slot.die for slot in slots if slot.die) == state.dice(player, field)
            assert tuple(slot.token for slot in slots if slot.token) == state.tokens(player, field)
            assert not any(map(all, slots)) or all(map(any, slots))


def touching_pairs(grid):
    lines = [*grid, *zip(*grid, strict=True)]
    return sum(
        line[i] is not None and line[i] == line[i + 1]
        for line in lines
        for i in range(len(line) - 1)
    )


def has_square(grid):
    blocks = (
        {*grid[row][column : column + 2], *grid[row + 1][column : column + 2]}
        for row in range(len(grid) - 1)
        for column in range(len(grid[0]) - 1)
    )
    return any(None not in block and len(block) in (1, 4) for block in blocks)


def assert_the_grid_explains_the_outcome(state):
    grid = state.grid
    full = all(all(row) for row in grid)
    reason = state.outcome and state.outcome.reason
    expected = "square" if has_square(grid) else "points" if full else None
    assert (None if reason == "concession" else reason) == expected
    assert touching_pairs(grid) / 4 <= sum(state.points) <= touching_pairs(grid)
