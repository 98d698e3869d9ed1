"""Frozen values that are free to copy and quick to build."""

from collections.abc import Callable
from typing import Any


class Immutable:
    """Makes copying free, for values that nothing can change."""

    __slots__ = ()

    def __copy__(self) -> object:
        return self

    def __deepcopy__(self, memo: object) -> object:
        return self


def thawed(cls: type) -> Callable[[], Any]:
    """Return a maker of blank, writable instances of a frozen class, for its own package.

    Fill every slot, then assign ``__class__ = cls`` to freeze it. That takes less than half the
    time of a frozen ``__init__``, which goes through ``object.__setattr__`` for each field.
    The result is Any, because no type can say "writable until then".
    """
    writable = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **writable})
