"""The check of the surface must fail for each kind of break, and pass for each kind of growth."""

import argparse
from enum import StrEnum
from typing import NamedTuple

import attrs
import pytest

from tests.release.compatibility import broken_promises
from tests.release.json_keys import paths
from tests.scripts.surface import command_line, describe


def breaks(old, new):
    return bool(broken_promises(list(describe("thing", old)), list(describe("thing", new))))


@attrs.frozen
class Field:
    size: int = attrs.field(init=False)


class Property:
    size = property(len)


class Method:
    def size(self):
        pass


class Inherited(Property):
    pass


class Empty:
    pass


class Pair(NamedTuple):
    a: int
    b: int


class Triple(NamedTuple):
    a: int
    b: int
    c: int = 0


def error(base):
    return type("Error", (base,), {})


def colors(**members):
    return StrEnum("Color", members)


BREAKS = {
    "parameter removed": (lambda a, b=1: 0, lambda a: 0),
    "parameter renamed": (lambda a: 0, lambda b: 0),
    "parameters reordered": (lambda a, b: 0, lambda b, a: 0),
    "parameter inserted": (lambda a, b=1: 0, lambda a, c=1, b=1: 0),
    "parameter made required": (lambda a=1: 0, lambda a: 0),
    "parameter made keyword-only": (lambda a, b=1: 0, lambda a, *, b=1: 0),
    "parameter made positional-only": (lambda a: 0, lambda a, /: 0),
    "required parameter added": (lambda a: 0, lambda a, b: 0),
    "required keyword added": (lambda a: 0, lambda a, *, b: 0),
    "keyword removed": (lambda *, a=1: 0, lambda: 0),
    "default changed": (lambda a=1: 0, lambda a=2: 0),
    "default of a keyword changed": (lambda *, a=0: 0, lambda *, a=False: 0),
    "*args removed": (lambda *a: 0, lambda: 0),
    "*args shifted": (lambda *a: 0, lambda b=1, *a: 0),
    "**kwargs removed": (lambda **a: 0, lambda: 0),
    "function made a constant": (lambda: 0, 0),
    "member removed": (Property, Empty),
    "property made a method": (Property, Method),
    "method made a property": (Method, Property),
    "tuple made longer": (Pair, Triple),
    "enum value changed": (colors(RED="red"), colors(RED="r")),
    "enum member removed": (colors(RED="red", GREEN="green"), colors(RED="red")),
    "base exception changed": (error(ValueError), error(TypeError)),
}
GROWTH = {
    "optional parameter appended": (lambda a: 0, lambda a, b=1: 0),
    "keyword added": (lambda a, *, c=1: 0, lambda a, *, b=1, c=1: 0),
    "parameter made optional": (lambda a: 0, lambda a=1: 0),
    "keyword made positional too": (lambda a, *, b=1: 0, lambda a, b=1: 0),
    "positional-only parameter renamed": (lambda a=1, /: 0, lambda b=1, /: 0),
    "member added": (Empty, Method),
    "field made a property": (Field, Property),
    "property made a field": (Property, Field),
    "member moved to a base class": (Property, Inherited),
    "enum member added": (colors(RED="red"), colors(GREEN="green", RED="red")),
    "base exception narrowed": (error(LookupError), error(KeyError)),
}


@pytest.mark.parametrize("change", BREAKS)
def test_a_break_fails(change):
    assert breaks(*BREAKS[change])


@pytest.mark.parametrize("change", GROWTH)
def test_growth_passes(change):
    assert not breaks(*GROWTH[change])


def test_a_name_may_come_but_not_go():
    assert broken_promises(["f(a)"], ["f(a)", "g(a)"]) == []
    assert broken_promises(["f(a)", "g(a)"], ["f(a)"]) == ["g(a)"]


def test_a_nested_key_may_come_but_not_go():
    few, more = (list(paths({"a": [item]})) for item in ({"b": 1}, {"b": 1, "c": 2}))
    assert broken_promises(few, more) == []
    assert broken_promises(more, few) == [".a[].c"]


@pytest.mark.parametrize(
    ("arguments", "is_broken"),
    [
        ({"file": {}, "--seed": {"default": 0}, "--json": {"action": "store_true"}}, False),
        ({"file": {}, "topic": {"nargs": "?"}, "--seed": {"default": 0}}, False),
        ({"file": {}}, True),
        ({"file": {}, "--seed": {"default": 1}}, True),
        ({"file": {}, "--seed": {"default": 0, "required": True}}, True),
        ({"file": {}, "topic": {}, "--seed": {"default": 0}}, True),
    ],
)
def test_a_command_may_gain_only_optional_arguments(arguments, is_broken):
    def lines(arguments):
        parser = argparse.ArgumentParser()
        for name, settings in arguments.items():
            parser.add_argument(name, **settings)
        return command_line("run", parser)

    old = lines({"file": {}, "--seed": {"default": 0}})
    assert bool(broken_promises(old, lines(arguments))) == is_broken
