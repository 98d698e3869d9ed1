"""The public modules, and what they offer."""

import ast
import enum
import inspect
from importlib.util import find_spec
from pathlib import Path

MODULES = [
    "boardrules",
    "boardrules.smalte",
    "boardrules.smolbatl",
    "boardrules.bots",
    "boardrules.rpc",
    "boardrules.analysis",
    "boardrules.adapters",
    "boardrules.testing",
]
MODULES_WITH_EXTRAS = ["boardrules.adapters.openspiel", "boardrules.adapters.pettingzoo"]
# Users get these from functions, so their constructors promise nothing.
NOT_CONSTRUCTED = {"State", "Transcript", "Game", "GameState"}


def is_ours(cls):
    return cls.__module__.startswith("boardrules")


def is_constructed(cls):
    if issubclass(cls, BaseException):
        return inspect.isfunction(cls.__init__)
    return not issubclass(cls, enum.Enum) and cls.__name__ not in NOT_CONSTRUCTED


def public_names(module):
    """Read a module's ``__all__`` without importing it, so that no extra is needed."""
    for node in ast.parse(Path(find_spec(module).origin).read_text("utf-8")).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            yield from (f"{module}.{name}" for name in ast.literal_eval(node.value))
