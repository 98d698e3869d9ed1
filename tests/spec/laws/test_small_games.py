"""Every position of some small games, through the real engine."""

from collections import defaultdict

import pytest

from boardrules import Player, smalte, smolbatl
from boardrules.testing._laws import _count_pieces, one_thing_is_due
from tests.helpers import clause
from tests.spec import invariants


def explore(game, rules, checks):
    """Check each position once, require that all can reach an ending, and count them."""
    start = game.new_game(rules)
    unexplored = [(game.position_key(start), start)]
    sources, can_end = defaultdict(list, {unexplored[0][0]: []}), []
    while unexplored:
        key, state = unexplored.pop()
        for check in (one_thing_is_due, *checks):
            check(state)
        if state.outcome:
            can_end.append(key)
        # Conceding is left out: it would make every ending trivially reachable.
        for action in game.legal_actions(state) or [a for a, _ in game.chance_outcomes(state)]:
            after = game.apply(state, action)
            after_key = game.position_key(after)
            if after_key not in sources:
                unexplored.append((after_key, after))
            sources[after_key].append(key)

    positions = len(sources)
    while can_end:
        can_end += sources.pop(can_end.pop(), ())
    assert not sources, f"{len(sources)} positions cannot reach an ending"
    return positions


def pieces_are_conserved(state):
    """A position has no record, so each token stands for the trade that bought it."""
    for player in Player:
        trades = [
            smolbatl.Trade(smolbatl.Die(str(color), "x"), field)
            for field in smolbatl.Field
            for color in state.tokens(player, field)
        ]
        _count_pieces(state, player, trades)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("components", "positions"),
    [((1, 1, 1, 0, 1), 9_103), ((1, 1, 2, 0, 0), 14_919), ((2, 2, 1, 0, 1), 38_337)],
    ids=str,
)
def test_a_small_smol_batl_never_deadlocks_and_can_always_end(components, positions):
    names = ("life", "slots", "red_dice", "green_dice", "tokens")
    checks = pieces_are_conserved, invariants.assert_tokens_are_covered_only_in_full_fields
    rules = smolbatl.Rules(**dict(zip(names, components, strict=True)))
    assert explore(smolbatl, rules, checks) == positions


@pytest.mark.slow
@clause("SM-4", "SM-6", "SM-8")
def test_a_small_smalte_never_deadlocks_and_can_always_end():
    rules = smalte.Rules(rows=2, columns=3, colors=3)
    assert explore(smalte, rules, [invariants.assert_the_grid_explains_the_outcome]) == 33_781


@clause("SM-6", "SM-8")
@pytest.mark.parametrize(("columns", "colorings"), [(2, 930), (3, 24_630)])
def test_the_colorings_with_no_square_match_a_transfer_matrix_count(columns, colorings):
    def count(state):
        if state.outcome:
            return state.outcome.reason == "points"
        if state.is_chance:
            return sum(
                count(smalte.apply(state, roll)) for roll, _ in smalte.chance_outcomes(state)
            )
        return count(smalte.apply(state, smalte.legal_actions(state)[0]))

    assert count(smalte.new_game(smalte.Rules(rows=2, columns=columns))) == colorings
