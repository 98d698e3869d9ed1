"""The public surface, one promise a line. It may only grow.

``tests/release/surface.txt`` is the surface of every release, and only ever gains lines.
``tests/release/unreleased.txt`` holds the lines added since. After a deliberate addition:
``python -m tests.scripts.surface > tests/release/unreleased.txt``.
"""

import ast
import enum
import inspect
import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from boardrules import smalte, smolbatl
from boardrules._cli import _parser
from boardrules.rpc._methods import METHODS
from tests.release.json_keys import json_keys

RELEASED = (Path(__file__).parents[1] / "release/surface.txt").read_text("utf-8").splitlines()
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


def literal(default):
    """A default whose repr is Python source, and is the same in every process."""
    if isinstance(default, enum.Enum):
        return default.value
    try:
        return ast.literal_eval(repr(default))
    except (SyntaxError, ValueError):
        return re.sub(r" at 0x\w+", "", repr(default))


def signature(function):
    """Parameters with their kinds and defaults. Types are for the mypy test."""
    bare = [
        p.replace(
            annotation=p.empty, default=p.empty if p.default is p.empty else literal(p.default)
        )
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    ]
    return str(inspect.Signature(bare))


def members(cls):
    """Fields and properties look alike, and so do a class's own members and inherited ones."""
    own = [base for base in cls.__mro__ if base.__module__ == cls.__module__ or is_ours(base)]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(name for name in names if not name.startswith("_")):
        member = getattr(cls, name, None)
        if isinstance(member, enum.Enum):
            yield f"{name} = {member.value!r}"
        elif inspect.isfunction(member) or inspect.ismethod(member):
            yield name + signature(member)
        else:
            yield name


def is_ours(cls):
    return cls.__module__.startswith("boardrules")


def ancestors(cls):
    """The bases that a caller can name in ``isinstance`` or ``except``."""
    public = {name for module in MODULES for name in import_module(module).__all__}
    for base in cls.__mro__[1:-1]:
        if base.__module__ == "builtins" or (is_ours(base) and base.__name__ in public):
            yield base.__name__


def is_constructed(cls):
    if issubclass(cls, Exception):
        return inspect.isfunction(cls.__init__)
    return not issubclass(cls, enum.Enum) and cls.__name__ not in NOT_CONSTRUCTED


def describe(name, value):
    if isinstance(value, type):
        yield name
        if is_constructed(value):
            yield name + signature(value)
        if issubclass(value, tuple):  # One more field would break unpacking.
            yield f"{name} unpacks as {', '.join(value._fields)}"
        yield from (f"{name} < {ancestor}" for ancestor in ancestors(value))
        yield from (f"{name}.{member}" for member in members(value))
    else:
        yield name + (signature(value) if inspect.isroutine(value) else "")


def names():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            yield from describe(f"{module.__name__}.{name}", getattr(module, name))


def functions_in_source(module):
    """Read a module's public functions without importing it, so that no extra is needed."""
    body = ast.parse(Path(find_spec(module).origin).read_text("utf-8")).body
    (public,) = (
        ast.literal_eval(node.value)
        for node in body
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
    )
    functions = {node.name: node.args for node in body if isinstance(node, ast.FunctionDef)}
    for name in sorted(public):
        if name in functions:
            for node in ast.walk(functions[name]):
                node.annotation = None
            yield f"{module}.{name}({ast.unparse(functions[name])})"
        else:
            yield f"{module}.{name}"


def command_line(name, parser):
    """A command as a signature, of its positionals and required flags; and then its flags."""
    positionals, required, flags = [], [], []
    for action in parser._actions:
        if not action.option_strings:
            optional = action.nargs in ("?", "*")
            positionals.append(action.dest + (f"={action.default!r}" if optional else ""))
        elif action.required:
            required.append(action.dest)
        takes = {0: "", None: " VALUE"}.get(action.nargs, f" VALUE{action.nargs}")
        default = f" = {action.default!r}" if takes else ""
        flags += [f"flag {name} {flag}{takes}{default}" for flag in action.option_strings]
    parameters = positionals + ["/"] * bool(positionals) + ["*"] * bool(required) + required
    return [f"command {name}({', '.join(parameters)})", *flags]


def commands():
    parser = _parser()
    yield from (f"flag {flag}" for action in parser._actions for flag in action.option_strings)
    (subcommands,) = parser._subparsers._group_actions
    for name, command in subcommands.choices.items():
        yield from command_line(name, command)


def identifiers(game):
    yield from (f"refusal {game.NAME} {code}" for code in sorted(game.RefusalCode))
    yield from (f"clause {game.NAME} {clause.id}" for clause in game.CLAUSES)
    for option in game.OPTIONS:
        yield from (f"reading {game.NAME} {option.name}={value}" for value in option.values)


def surface():
    return [
        *names(),
        *(line for module in MODULES_WITH_EXTRAS for line in functions_in_source(module)),
        *identifiers(smalte),
        *identifiers(smolbatl),
        *commands(),
        *(f"rpc {name}{signature(method)}" for name, method in METHODS.items()),
        *json_keys(),
    ]


def additions(lines):
    released = set(RELEASED)
    return [line for line in lines if line not in released]


if __name__ == "__main__":
    for line in additions(surface()):
        print(line)
