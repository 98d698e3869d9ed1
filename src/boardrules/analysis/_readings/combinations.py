"""Running one step under thousands of combinations of readings, without running each.

A step consults few readings. Every combination that agrees on those gets the same result, so one
run settles them all. This needs a game to read its options from ``state.rules``, and to
compare whatever it derives from a reading and keeps on a state.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import product
from math import prod
from types import MethodType
from typing import TypeVar

import attrs

from boardrules._core import RulesOfGame, StateOfGame
from boardrules._errors import ValidationError

T = TypeVar("T")

_MOST_COMBINATIONS = 1_000_000


class _WatchedRules:
    """Stands in for a game's ``Rules``, and notes the open readings that are consulted."""

    def __init__(self, rules: object, readings: Mapping[str, str], consulted: set[str]) -> None:
        object.__setattr__(self, "parts", (rules, readings, consulted))

    def __getattribute__(self, name: str) -> object:
        rules, readings, consulted = object.__getattribute__(self, "parts")
        if name in readings:
            consulted.add(name)
            return readings[name]
        # What would run on the real rules, or has run on them, runs here instead.
        if name == "_cache":
            return type(rules)._new_cache(self)
        if isinstance(declared := getattr(type(rules), name, None), property):
            return declared.__get__(self)
        if isinstance(declared, cached_property):
            return declared.func(self)
        value = getattr(rules, name)
        if isinstance(value, MethodType) and value.__self__ is rules:
            return MethodType(value.__func__, self)
        return value


def carrying(state: StateOfGame, rules: RulesOfGame) -> StateOfGame:
    """Return a state's twin that holds other rules, with no check and nothing worked out again."""
    twin = object.__new__(type(state))
    for field in attrs.fields(type(state)):
        value = rules if field.name == "rules" else getattr(state, field.name)
        object.__setattr__(twin, field.name, value)
    return twin


class Combinations:
    """All combinations of the open readings. A set of them is an int, with a bit for each."""

    def __init__(self, choices: Mapping[str, tuple[str, ...]]) -> None:
        if (count := prod(map(len, choices.values()))) > _MOST_COMBINATIONS:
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

    def first(self, members: int) -> dict[str, str]:
        return self._all[(members & -members).bit_length() - 1]

    def listed(self, members: int) -> list[dict[str, str]]:
        return [readings for bit, readings in enumerate(self._all) if members >> bit & 1]

    def run(
        self, rules: object, members: int, step: Callable[[RulesOfGame], T]
    ) -> Iterator[tuple[int, T]]:
        """Split a set by what ``step(rules)`` consults, and yield each part with its result."""
        while members:
            readings = self.first(members)
            consulted: set[str] = set()
            result, alike = step(_WatchedRules(rules, readings, consulted)), members
            for name in consulted:
                alike &= self.having[name, readings[name]]
            members &= ~alike
            yield alike, result
