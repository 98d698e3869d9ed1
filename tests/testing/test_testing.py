"""The strategies and laws that users test their own house rules with."""

from itertools import cycle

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


def test_the_laws_hold_with_other_moves():
    testing.check_laws(testing.rules(smolbatl.Rules, other_moves="one"), examples=8)


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize(
    ("game", "ruling", "answers"),
    [
        (smalte, "points_given", range(7)),
        # The engine remembers what these answer.
        (smalte, "neighbors", [[(0, 0)], [(0, 1)], [(1, 0)], [(1, 1)], []]),
        (smolbatl, "damage", range(7)),
    ],
)
def test_the_laws_catch_a_ruling_that_is_not_pure(game, ruling, answers):
    answer = cycle(answers)
    with pytest.raises(AssertionError, match="always does the same"):
        testing.check_laws(house(game, **{ruling: lambda *_: next(answer)}))


@pytest.mark.usefixtures("no_shrinking")
def test_an_impossible_answer_is_blamed_on_its_ruling():
    with pytest.raises(HouseRuleError, match=r"House\.life_after_battle"):
        testing.check_laws(house(smolbatl, life_after_battle=lambda _, life, *rest: life + 1))


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize("given_as", [lambda cls: cls, lambda cls: cls(), testing.rules])
@pytest.mark.parametrize(
    ("method", "advice"),
    [
        ("neighbours", r"it has 'neighbours'; did you mean 'neighbors'\?"),
        ("xyz", "the rulings are .*neighbors, "),
    ],
)
def test_a_subclass_that_overrides_nothing_is_told_so(given_as, method, advice):
    with pytest.raises(HouseRuleError, match=f"^House overrides no ruling; {advice}"):
        testing.check_laws(given_as(house(smalte, **{method: lambda self, cell: ()})))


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
