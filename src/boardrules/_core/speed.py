"""The tricks for speed that both games use. Each says what it gains in random play."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

import attrs

P = ParamSpec("P")
T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")
_MOST_KEPT = 32768


def maker(cls: Callable[P, T]) -> Callable[P, T]:
    """Return a quicker way to build a frozen attrs value, which skips its converters.

    A frozen ``__init__`` looks up each slot by its name. Filling the slots directly gains 12% in
    Smalte and 11% in Smol Batl. As in attrs, the code is generated, since a loop is slower still.
    """
    assert isinstance(cls, type)
    fields = attrs.fields(cls)
    scope = {f"set_{f.alias}": vars(cls)[f.name].__set__ for f in fields}
    fills = "".join(f"    set_{f.alias}(made, {f.alias})\n" for f in fields)
    names = ", ".join(f.alias for f in fields)
    scope |= {"new": object.__new__, "cls": cls}
    exec(f"def make({names}):\n    made = new(cls)\n{fills}    return made", scope)
    make: Callable[P, T] = scope["make"]
    return make


class Cache(dict[K, V]):
    """A dict that starts again when it is full."""

    def __init__(self, most: int = 0) -> None:
        self._most = most or _MOST_KEPT

    def keep(self, key: K, value: V) -> V:
        if len(self) >= self._most:
            self.clear()
        self[key] = value
        return value


class Memo(Cache[K, V]):
    """``memo[key]`` is ``build(key)``, remembered. It takes half the time of ``lru_cache``."""

    def __init__(self, build: Callable[[K], V]) -> None:
        super().__init__()
        self._build = build

    def __missing__(self, key: K) -> V:
        return self.keep(key, self._build(key))
