"""Whether one surface keeps the promises of another, as ``tests.scripts.surface`` lists them."""

import ast
import re
from typing import NamedTuple

SIGNATURE = re.compile(r"([\w. -]+)\((.*)\)")


class Parameters(NamedTuple):
    by_position: list
    by_keyword: set
    defaults: dict
    required: set
    takes_args: bool
    takes_kwargs: bool


def parse(text):
    args = ast.parse(f"def function({text}): pass").body[0].args
    positional = [arg.arg for arg in args.posonlyargs + args.args]
    keyword_only = [arg.arg for arg in args.kwonlyargs]
    pairs = [
        *zip(reversed(positional), reversed(args.defaults), strict=False),
        *zip(keyword_only, args.kw_defaults, strict=True),
    ]
    defaults = {name: ast.unparse(default) for name, default in pairs if default}
    return Parameters(
        by_position=positional,
        by_keyword={arg.arg for arg in args.args + args.kwonlyargs},
        defaults=defaults,
        required={*positional, *keyword_only} - defaults.keys(),
        takes_args=bool(args.vararg),
        takes_kwargs=bool(args.kwarg),
    )


def takes_every_call(old, new):
    """Whether each call that fits the old parameters means the same to the new ones."""
    count = len(old.by_position)
    if len(new.by_position) < count or not old.by_keyword <= new.by_keyword:
        return False
    if old.takes_args and (not new.takes_args or len(new.by_position) > count):
        return False
    if old.takes_kwargs and not new.takes_kwargs:
        return False
    # Only a parameter that no caller could name may have a new name.
    now = dict(zip(old.by_position, new.by_position, strict=False))
    if any(now.get(name, name) != name for name in old.by_keyword):
        return False
    return new.required <= {now.get(name, name) for name in old.required} and all(
        new.defaults.get(now.get(name, name)) == default for name, default in old.defaults.items()
    )


def broken_promises(old_lines, new_lines):
    """The old lines that are gone, apart from signatures that have only grown."""
    present = set(new_lines)
    signatures = dict(match.groups() for match in map(SIGNATURE.fullmatch, new_lines) if match)

    def has_grown(line):
        match = SIGNATURE.fullmatch(line)
        if not match or match[1] not in signatures:
            return False
        return takes_every_call(parse(match[2]), parse(signatures[match[1]]))

    return [line for line in old_lines if line not in present and not has_grown(line)]
