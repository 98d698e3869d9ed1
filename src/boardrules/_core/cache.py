"""Remembering answers, in bounded memory."""

from typing import TypeVar

V = TypeVar("V")

_MOST_KEPT = 32768


class Cache(dict[object, V]):
    """A dict that starts again when it is full."""

    def keep(self, key: object, value: V) -> V:
        if len(self) >= _MOST_KEPT:
            self.clear()
        self[key] = value
        return value
