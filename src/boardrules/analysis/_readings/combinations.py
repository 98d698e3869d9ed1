"""Trying all combinations of readings at once, by watching which ones each step consults."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial, reduce
from inspect import getattr_static, isdatadescriptor
from itertools import product
from math import prod
from operator import and_
from types import MethodType
from typing import TypeVar

import attrs

from boardrules._core.errors import ValidationError
from boardrules._core.game import RulesOfGame, StateOfGame
from boardrules._core.options import domains_of
from boardrules._core.rules import standard_of, with_options

T = TypeVar("T")

_MOST_COMBINATIONS = 1_000_000


class _WatchedRules:
    """Stands in for a game's ``Rules``, and notes the open readings that are consulted."""

    def __init__(
        self, rules: object, readings: Mapping[str, str], consult: Callable[[str], object]
    ) -> None:
        object.__setattr__(self, "parts", (rules, readings, consult))

    def __getattribute__(self, name: str) -> object:
        rules, readings, consult = object.__getattribute__(self, "parts")
        if name in readings:
            return consult(name)
        # What would run on the real rules, or has run on them, runs here instead.
        if name == "_cache":
            return type(rules)._new_cache(self)
        declared = getattr(type(rules), name, None)
        if isinstance(declared, property):
            return declared.__get__(self)
        if isinstance(declared, cached_property):
            return declared.func(self)
        if _is_derived(rules, name):
            return consult(name)
        value = getattr(rules, name)
        if isinstance(value, MethodType) and value.__self__ is rules:
            return MethodType(value.__func__, self)
        return value


def _is_derived(rules: RulesOfGame, name: str) -> bool:
    """Whether a house rule keeps this on the instance. Nobody saw which options went into it."""
    cls = type(rules)
    if hasattr(standard_of(cls), name) or name in attrs.fields_dict(cls):
        return False
    declared = getattr_static(cls, name, None)
    is_kept = declared is None or isdatadescriptor(declared)
    return hasattr(rules, name) and (is_kept or name in vars(rules))


def copy_with_rules(state: StateOfGame, rules: RulesOfGame) -> StateOfGame:
    """Return a state's twin that holds other rules, with no check and nothing worked out again."""
    twin = object.__new__(type(state))
    for field in attrs.fields(type(state)):
        value = rules if field.name == "rules" else getattr(state, field.name)
        object.__setattr__(twin, field.name, value)
    return twin


class Combinations:
    """All combinations of the open readings. A set of them is an int, with a bit for each."""

    def __init__(self, choices: Mapping[str, tuple[str, ...]]) -> None:
        count = prod(map(len, choices.values()))
        if count > _MOST_COMBINATIONS:
            raise ValidationError(
                f"the open readings have {count:,} combinations, and check tries up to "
                f"{_MOST_COMBINATIONS:,}; state some of them in the header"
            )
        self._all = [dict(zip(choices, row, strict=True)) for row in product(*choices.values())]
        self.everything = (1 << len(self._all)) - 1
        self.having = {
            (name, value): int("".join("01"[c[name] == value] for c in reversed(self._all)), 2)
            for name, values in choices.items()
            for value in values
        }
        self._derived: dict[tuple[object, str], list[tuple[object, int]]] = {}

    def first(self, members: int) -> dict[str, str]:
        return self._all[(members & -members).bit_length() - 1]

    def listed(self, members: int) -> list[dict[str, str]]:
        return [readings for bit, readings in enumerate(self._all) if members >> bit & 1]

    def run(
        self, rules: object, members: int, step: Callable[[RulesOfGame], T]
    ) -> Iterator[tuple[int, T]]:
        """Split a set by what ``step(rules)`` consults, and yield each part with its result."""
        while members:
            consulted = [members]
            consult = partial(self._consult, rules, members & -members, consulted)
            result = step(_WatchedRules(rules, self.first(members), consult))
            alike = reduce(and_, consulted)
            members &= ~alike
            yield alike, result

    def _consult(self, rules: RulesOfGame, member: int, consulted: list[int], name: str) -> object:
        """Give an attribute's value under one combination, and note all that have the same."""
        value: object = self.first(member).get(name)
        if value is None:
            value, alike = next(pair for pair in self._values_of(rules, name) if pair[1] & member)
        else:
            alike = self.having[name, str(value)]
        consulted.append(alike)
        return value

    def _values_of(self, rules: RulesOfGame, name: str) -> list[tuple[object, int]]:
        """Work a derived attribute out under every combination, and group those that agree."""
        if (rules, name) not in self._derived:
            known, groups = domains_of(type(rules)), dict[str, list[tuple[object, int]]]()
            for bit, readings in enumerate(self._all):
                options = {key: value for key, value in readings.items() if key in known}
                value = getattr(with_options(rules, options), name)
                # It need not be hashable, so its text narrows down what it is compared with.
                similar = groups.setdefault(repr(value), [])
                if similar and (similar[-1][0] == value) is True:
                    similar[-1] = value, similar[-1][1] | 1 << bit
                else:
                    similar.append((value, 1 << bit))
            self._derived[rules, name] = [pair for pairs in groups.values() for pair in pairs]
        return self._derived[rules, name]
