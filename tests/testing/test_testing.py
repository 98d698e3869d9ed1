"""The strategies and laws that users test their own house rules with."""

from itertools import count

import pytest
from hypothesis import Phase, find, settings
from hypothesis.vendor.pretty import pretty

from boardrules import HouseRuleError, ValidationError, smalte, smolbatl, testing
from tests.house_rules.examples import (
    ALL,
    Diagonals,
    HardPromotion,
    house,
    name_of,
)


@pytest.mark.parametrize("rules", [*ALL, Diagonals, HardPromotion], ids=name_of)
def test_the_examples_keep_the_laws(rules):
    testing.check_laws(rules, examples=8)


@pytest.mark.slow
def test_the_laws_catch_an_impure_or_faulty_ruling():
    calls = count()
    with pytest.raises(AssertionError, match="always does the same"):
        testing.check_laws(house(smalte, points_given=lambda *_: next(calls) % 7))
    with pytest.raises(HouseRuleError, match=r"House\.life_after_battle"):
        testing.check_laws(house(smolbatl, life_after_battle=lambda _, life, *rest: life + 1))


def test_the_strategies_keep_the_class_and_the_given_options():
    rules = testing.rules(Diagonals, rows=3)
    unshrunk = settings(phases=[Phase.generate], max_examples=2000)
    state = find(testing.states(rules), lambda state: state.outcome is not None, settings=unshrunk)
    assert (type(state.rules), state.rules.rows) == (Diagonals, 3)
    for wrong in (testing.rules, testing.games):
        with pytest.raises(ValidationError, match="expected"):
            wrong("smalte")


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_hypothesis_shows_a_state_as_its_position_and_not_its_storage(game):
    assert pretty(game.new_game()) == repr(game.new_game())
