"""A property proves nothing about situations that its games never reach."""

import pytest
from hypothesis import Phase, find, settings

from boardrules import Player
from boardrules.smolbatl import Field
from tests.spec.games import SMALTE_GAMES, SMOLBATL_GAMES

# Fewer games than either game's properties see together in the quick profile.
BUDGET = settings(settings.get_profile("quick"), max_examples=300, phases=[Phase.generate])


def ended_by(reason):
    return lambda state: state.outcome is not None and state.outcome.reason == reason


def any_field(test):
    return lambda state: any(test(state, p, field) for p in Player for field in Field)


SITUATIONS = {
    "a square": (SMALTE_GAMES, ended_by("square")),
    "a full grid": (SMALTE_GAMES, lambda s: ended_by("points")(s) and s.points[0] != s.points[1]),
    "a tie": (SMALTE_GAMES, lambda s: ended_by("points")(s) and s.points[0] == s.points[1] > 0),
    "a full field": (
        SMOLBATL_GAMES,
        any_field(lambda s, p, f: len(s.dice(p, f)) == s.rules.slots > 1),
    ),
    "a covered token": (SMOLBATL_GAMES, any_field(lambda s, p, f: any(map(all, s.slots(p, f))))),
    "exhausted tokens": (
        SMOLBATL_GAMES,
        lambda s: s.rules.tokens and any(len(set(s.spare_tokens(p))) < 2 for p in Player),
    ),
    "the second phase": (SMOLBATL_GAMES, lambda state: state.second_phase),
    "a knockout": (SMOLBATL_GAMES, ended_by("knockout")),
    "a double knockout": (SMOLBATL_GAMES, ended_by("double_knockout")),
    "a stalemate": (SMOLBATL_GAMES, ended_by("stalemate")),
    "the round limit": (SMOLBATL_GAMES, ended_by("round_limit")),
    "a concession": (SMOLBATL_GAMES, ended_by("concession")),
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_generated_games_reach(situation):
    games, holds = SITUATIONS[situation]
    assert holds(find(games, lambda record: holds(record.state), settings=BUDGET).state)
