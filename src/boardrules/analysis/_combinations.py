"""Running one step under thousands of combinations of readings, without running each.

A step consults few readings. Every combination that agrees on those gets the same result, so one
run settles them all. This needs a game to read its options from ``state.rules``, and to
compare whatever it derives from a reading and keeps on a state.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any, TypeVar

T = TypeVar("T")


class _WatchedRules:
    """Stands in for a game's ``Rules``, and notes the open readings that are consulted."""

    def __init__(self, rules: object, readings: Mapping[str, str]) -> None:
        self._rules, self._readings = rules, readings
        self.consulted: set[str] = set()

    def __getattribute__(self, name: str) -> object:
        own = object.__getattribute__(self, "__dict__")
        if name in own["_readings"]:
            own["consulted"].add(name)
            return own["_readings"][name]
        return own["consulted"] if name == "consulted" else getattr(own["_rules"], name)


class Combinations:
    """All combinations of the open readings. A set of them is an int, with a bit for each."""

    def __init__(self, rules: object, choices: Mapping[str, tuple[str, ...]]) -> None:
        self._rules = rules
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

    # Any: the stand-in passes for whichever Rules the game has.
    def run(self, members: int, step: Callable[[Any], T]) -> Iterator[tuple[int, T]]:
        """Split a set by what ``step(rules)`` consults, and yield each part with its result."""
        while members:
            readings = self.first(members)
            watched = _WatchedRules(self._rules, readings)
            result, alike = step(watched), members
            for name in watched.consulted:
                alike &= self.having[name, readings[name]]
            members &= ~alike
            yield alike, result
