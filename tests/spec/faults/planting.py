"""Declaring a fault, and planting it.

A fault is a wrapper around a function of the engine. It takes the real function and then that
function's arguments, and its docstring is its name.
"""

import inspect
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from functools import partial
from types import FunctionType
from typing import NamedTuple

DECLARED = []


class Fault(NamedTuple):
    clause: str
    name: str
    wrappers: dict[FunctionType, Callable]

    @contextmanager
    def planted(self):
        with ExitStack() as stack:
            for target, wrapper in self.wrappers.items():
                stack.enter_context(wrapped(target, wrapper))
            yield


def fault(clause, *targets, also=None):
    """Declare the decorated function as a fault of this clause, in each of the targets.

    A fault in several parts maps its other targets to their wrappers in ``also``.
    """

    def declare(wrapper):
        wrappers = dict.fromkeys(targets, wrapper) | (also or {})
        for target, part in wrappers.items():
            require_fit(target, part)
        DECLARED.append(Fault(clause, " ".join(wrapper.__doc__.split()), wrappers))

    return declare


def require_fit(target, wrapper):
    """Fail on import if a target has changed its parameters, and not in the middle of a run."""
    if not isinstance(target, FunctionType) or target.__closure__:
        raise TypeError(f"{target!r} is no plain function, so it cannot be wrapped")
    parameters = inspect.signature(target).parameters
    inspect.signature(wrapper, follow_wrapped=False).bind(target, *parameters)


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
