"""The public names and signatures, one a line.

After a deliberate addition: ``python -m tests.api.surface > tests/api/surface.txt``.
"""

import enum
import inspect
import re
from importlib import import_module

import attrs

from boardrules._cli import _parser
from boardrules.rpc._methods import METHODS

MODULES = [
    "boardrules",
    "boardrules.smalte",
    "boardrules.smolbatl",
    "boardrules.bots",
    "boardrules.rpc",
    "boardrules.analysis",
    "boardrules.adapters",
]
# Users get these from functions, so their constructors promise nothing.
NOT_CONSTRUCTED = {"State", "Transcript", "Game", "GameState"}


def signature(function):
    """Parameters with their kinds and defaults. Types are for the mypy test."""
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return re.sub(r" at 0x\w+", "", str(inspect.Signature(bare)))


def members(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("boardrules")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(name for name in names if not name.startswith("_")):
        member = getattr(cls, name, None)
        yield name + (signature(member) if inspect.isroutine(member) else "")


def describe(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
        yield from (
            f"{name}.{key}" for key, item in vars(value).items() if isinstance(item, property)
        )
    elif isinstance(value, type):
        constructed = attrs.has(value) or issubclass(value, tuple)
        if issubclass(value, Exception):
            yield f"{name} < {value.__base__.__name__}"
        else:
            yield name + (
                signature(value) if constructed and value.__name__ not in NOT_CONSTRUCTED else ""
            )
        yield from (f"{name}.{member}" for member in members(value))
    else:
        yield name + (signature(value) if inspect.isfunction(value) else "")


def methods_and_flags():
    yield from (f"rpc {name}{signature(method)}" for name, method in METHODS.items())
    (commands,) = _parser()._subparsers._group_actions
    for name, parser in commands.choices.items():
        yield from (
            f"boardrules {name} {(a.option_strings or [a.dest])[-1]}" for a in parser._actions
        )


def surface():
    return [*methods_and_flags()] + [
        line
        for module in map(import_module, MODULES)
        for name in sorted(module.__all__)
        for line in describe(f"{module.__name__}.{name}", getattr(module, name))
    ]


if __name__ == "__main__":
    print("\n".join(surface()))
