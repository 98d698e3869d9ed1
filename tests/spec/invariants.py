"""What holds in every state under the standard rules, beyond the laws of ``boardrules.testing``."""

from boardrules import Player
from boardrules.smolbatl import Field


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
