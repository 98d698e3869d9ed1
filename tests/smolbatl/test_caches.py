"""A kept answer is the one that the rule would give now."""

from hypothesis import given

from boardrules import smolbatl
from boardrules.smolbatl._phases import _assigning, _training
from tests.spec.games import SMOLBATL_GAMES, states

UNCACHED = {"assign": _assigning.assignments, "train": _training.trainings}


@given(SMOLBATL_GAMES)
def test_kept_decisions_are_those_that_the_rule_lists(record):
    for state in states(record):
        if state.step in UNCACHED:
            assert smolbatl.legal_actions(state) == UNCACHED[state.step](state)


def test_a_full_cache_starts_again(monkeypatch):
    monkeypatch.setattr("boardrules.smolbatl._caches._MOST_KEPT", 1)
    rules = smolbatl.Rules(life=999)
    for die in ("red:s", "green:a"):
        state = smolbatl.parse_position(f"step: train\np1 training: {die}", rules)
        assert str(smolbatl.legal_actions(state)[0]) == f"promote {die} sword"
    assert len(rules._tables.decisions) == 1
