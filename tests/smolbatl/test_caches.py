"""A kept answer is the one that the rulebook would give now."""

from contextlib import suppress

from hypothesis import given

from boardrules import smolbatl
from boardrules._errors import Illegal
from boardrules.smolbatl._rulebook.round import play
from boardrules.testing._laws import every_decision
from tests.spec.games import SMOLBATL_GAMES, states


def accepted_by_the_rulebook(state):
    for action in every_decision(state):
        with suppress(Illegal):
            play(state._table, action, state.rules)
            yield action


@given(SMOLBATL_GAMES)
def test_kept_decisions_are_those_that_the_rulebook_accepts(record):
    for state in states(record):
        assert set(smolbatl.legal_actions(state)) == set(accepted_by_the_rulebook(state))


def test_a_full_cache_starts_again(monkeypatch):
    monkeypatch.setattr("boardrules._core.cache._MOST_KEPT", 1)
    rules = smolbatl.Rules(life=999)
    for die in ("red:s", "green:a"):
        state = smolbatl.parse_position(f"step: train\np1 training: {die}", rules)
        assert str(smolbatl.legal_actions(state)[0]) == f"promote {die} sword"
    assert len(rules._cache) == 1
