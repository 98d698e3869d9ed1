"""A kept answer is the one that the rulebook would give now."""

from contextlib import suppress

from hypothesis import given

from boardrules import smolbatl
from boardrules._errors import Illegal
from boardrules.smolbatl._model import pile
from boardrules.smolbatl._rulebook.round import play
from boardrules.testing._laws import every_decision
from tests.helpers import random_record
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


def test_a_game_is_the_same_when_the_piles_keep_forgetting_each_other(monkeypatch):
    options = {"red_faces": "x s ss sss ssss sssss", "life": 60}  # Piles that no test has made.
    with monkeypatch.context() as patch:
        patch.setattr(pile, "_MOST_LINKS", 6)
        forgetful = random_record(smolbatl, 1, **options)
        assert len(pile._links) <= 6
    assert states(forgetful) == states(random_record(smolbatl, 1, **options))


def test_a_state_equals_no_other_kind_of_value():
    assert smolbatl.new_game() != smolbatl.format_position(smolbatl.new_game())
