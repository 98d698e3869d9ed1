"""House rules that are declared or combined wrongly get one error that says what to do."""

import dataclasses

import attrs
import pytest

from boardrules import HouseRuleError, ValidationError, combine, smalte, smolbatl
from docs.examples.gallery import Capped, PooledDefense
from tests.house_rules.examples import POISONED


def as_dataclass():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Mine(smolbatl.Rules):
        cap: int = 2

    return Mine


def without_eq():
    @attrs.frozen(kw_only=True, eq=False)
    class Mine(smolbatl.Rules):
        cap: int = 2

    return Mine


def without_super():
    @attrs.frozen(kw_only=True)
    class Mine(smolbatl.Rules):
        cap: int = 2

        def __attrs_post_init__(self):
            assert self.cap

    return Mine


@pytest.mark.parametrize("declare", [as_dataclass, without_eq, without_super])
def test_a_wrong_declaration_is_told_the_right_one(declare):
    with pytest.raises(HouseRuleError, match=r"Mine .*; declare it with @attrs.frozen"):
        smolbatl.new_game(declare()())


class Flat(smolbatl.Rules):
    def attack(self, field, attacking, defending):
        return len(attacking.dice)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ((Flat, PooledDefense), "PooledDefense.damage_taken never asks attack, so Flat.attack"),
        ((Flat, Capped), "Flat.attack never asks damage, so Capped.damage"),
    ],
)
def test_a_part_that_silences_another_is_a_clash(parts, cause):
    with pytest.raises(HouseRuleError, match=cause):
        combine(*parts)


@pytest.mark.parametrize("parts", [(PooledDefense, Capped), (type(POISONED), Flat)])
def test_a_part_that_asks_the_other_is_none(parts):
    assert issubclass(combine(*parts), parts[0])


def test_the_advice_on_a_clash_keeps_both_restrictions():
    body = {"allows": lambda self, state, action: True, "points_given": lambda self, touching: 0}
    with pytest.raises(HouseRuleError, match=r"A.allows\(self, state, action\) and B.allows"):
        combine(*(type(name, (smalte.Rules,), dict(body)) for name in "AB"))


def test_parts_that_need_options_of_their_own_are_still_combined():
    class Limited(PooledDefense):
        def __attrs_post_init__(self):
            super().__attrs_post_init__()
            if self.round_limit is None:
                raise ValidationError("this house rule needs a round_limit")

    assert combine(Limited, Capped)(round_limit=5).cap == 5


def test_a_house_rule_that_attrs_gives_no_init_takes_the_standard_options():
    @attrs.frozen(kw_only=True, init=False)
    class Free(smalte.Rules):
        def points_given(self, touching):
            return 0

    assert (Free(rows=4).rows, Free().points_given(2)) == (4, 0)
