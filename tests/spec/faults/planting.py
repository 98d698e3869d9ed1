"""Declaring a fault, and planting it.

A fault is a wrapper around a function of the engine. It takes the real function and then that
function's arguments, and its docstring is its name.
"""

import inspect
from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from types import FunctionType
from typing import NamedTuple

DECLARED = []


class Fault(NamedTuple):
    clause: str
    name: str
    target: FunctionType
    wrapper: Callable

    def planted(self):
        return wrapped(self.target, self.wrapper)


def fault(clause, target):
    """Declare a fault of this clause. One that does not fit its target fails on import."""

    def declare(wrapper):
        if not isinstance(target, FunctionType) or target.__closure__:
            raise TypeError(f"{target!r} is no plain function, so it cannot be wrapped")
        inspect.signature(wrapper).bind(target, *inspect.signature(target).parameters)
        DECLARED.append(Fault(clause, wrapper.__doc__, target, wrapper))

    return declare


def _forward(*arguments, _wrapper, **keywords):
    return _wrapper(*arguments, **keywords)


@contextmanager
def wrapped(target, wrapper):
    """Change the function itself, so that imports by name and tables of functions see it too."""
    real = FunctionType(target.__code__, target.__globals__, argdefs=target.__defaults__)
    real.__kwdefaults__ = target.__kwdefaults__
    target.__code__, target.__kwdefaults__ = _forward.__code__, {"_wrapper": partial(wrapper, real)}
    try:
        yield
    finally:
        target.__code__, target.__kwdefaults__ = real.__code__, real.__kwdefaults__


def altered(value, **changes):
    """Copy a state or a set of rules with some fields changed, past every check."""
    copy = object.__new__(type(value))
    _, slots = object.__getstate__(value)
    for name, field in (slots | changes).items():
        object.__setattr__(copy, name, field)
    return copy
