"""What a house rule may declare as an option, and the advice for what it may not."""

import pickle
from typing import Literal

import attrs
import pytest

from boardrules import HouseRuleError, ValidationError, smalte
from boardrules._core.rules import own_options
from tests.house_rules.with_options import Toll


def declaring(name, kind, *default, slots=True):
    body = {"__annotations__": {name: kind}, **dict(zip([name], default, strict=False))}
    return attrs.frozen(kw_only=True, slots=slots)(type("Mine", (smalte.Rules,), body))


def test_options_are_part_of_the_value():
    rules = Toll(toll=3, rows=4)
    assert repr(rules) == "Toll(rows=4, toll=3)"
    assert pickle.loads(pickle.dumps(rules)) == rules != Toll(rows=4)


def test_only_a_literal_is_a_reading_and_its_default_comes_first():
    found = [(o.name, o.default, o.values) for o in own_options(Toll)]
    assert found == [
        ("toll", 2, ()),
        ("charged", "once", ("once", "each_cell")),
        ("waived", False, ()),
    ]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("toll", "3", "whole number"),
        ("toll", True, "whole number"),
        ("toll", 10**400, "whole number"),
        ("waived", 1, "true or false"),
        ("charged", "twice", "twice"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_value_names_its_option(name, value, cause):
    with pytest.raises(ValidationError, match=f"^{name}: .*{cause}"):
        Toll(**{name: value})


@pytest.mark.parametrize(
    ("declaration", "advice"),
    [
        (("size", float, 1.5), "make it an int, a bool, or a Literal"),
        (("size", str, "big"), "make it an int"),
        (("size", int | None, None), "make it an int"),
        (("size", Literal[1, 2], 1), "make it an int"),
        (("size", Literal["Very Big"], "Very Big"), "lower-case words"),
        (("size", "Undefined", 1), "make it an int"),
        (("size", int), "a type and a default alone"),
        (("size", int, attrs.field(default=1, eq=False)), "a type and a default alone"),
        (("size", int, attrs.field(default=1, alias="big")), "a type and a default alone"),
        (("size", int, "1"), "its default is wrong"),
        (("size", Literal["big"], "small"), "its default is wrong"),
        (("rows", int, 4), "that is a built-in option"),
        (("Size", int, 1), "give it another name"),
        (("note", int, 1), "give it another name"),
        (("neighbors", int, 1), "give it another name"),
    ],
)
def test_an_unusable_field_is_told_what_to_do(declaration, advice):
    name, _, *default = declaration
    with pytest.raises(HouseRuleError, match=advice) as caught:
        declaring(*declaration)(**({} if default else {name: 1}))
    assert name in str(caught.value)
    assert "Mine" in str(caught.value)


@pytest.mark.parametrize("slots", [True, False])
@pytest.mark.parametrize("kind", [int, "int"])
def test_slots_and_quoted_types_make_no_difference(kind, slots):
    assert declaring("size", kind, 1, slots=slots)(size=2).size == 2


def test_a_new_default_is_declared_as_a_field_and_is_never_ignored():
    @attrs.frozen(kw_only=True)
    class Dear(Toll):
        toll: int = 9

    class Forgotten(Toll):
        toll = 9

    assert Dear().toll == 9
    with pytest.raises(HouseRuleError, match="write 'toll: TYPE = VALUE' in Forgotten"):
        Forgotten()


def test_a_subclass_of_two_classes_with_options_needs_the_decorator():
    class Both(Toll, declaring("size", int, 1)):
        pass

    with pytest.raises(HouseRuleError, match=r"lacks size; put @attrs\.frozen"):
        Both()
    rules = attrs.frozen(kw_only=True)(Both)(size=3, toll=4)
    assert (rules.size, rules.toll) == (3, 4)


def test_a_validator_refuses_as_the_library_does():
    cls = declaring("size", int, attrs.field(default=1, validator=attrs.validators.ge(1)))
    with pytest.raises(ValidationError, match=r"^Mine: 'size' must be >= 1"):
        cls(size=0)
    with pytest.raises(TypeError, match="sise"):
        cls(sise=2)


def test_a_repr_of_its_own_is_kept():
    @attrs.frozen(kw_only=True, repr=False)
    class Shown(smalte.Rules):
        size: int = 1

        def __repr__(self):
            return "shown"

    assert repr(Shown()) == "shown"
