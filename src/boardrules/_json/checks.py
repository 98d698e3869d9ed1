"""Checking the shape of parsed JSON, with the path of each problem."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

import attrs

from boardrules._errors import Problems, ValidationError, invalid, problem
from boardrules._language import Message, fault, message, quote, unknown, verbatim

T = TypeVar("T")

_KINDS = {
    bool: message("true or false"),
    int: message("a whole number"),
    str: message("a string"),
    list: message("an array"),
    dict: message("an object"),
}
MISSING = fault("missing_key", "this key is missing")


def expect(value: object, kind: type[T], path: str | None = None) -> T:
    if type(value) is not kind:
        shown = json.dumps(value) if value is None or isinstance(value, bool) else quote(value)
        raise invalid(
            "wrong_type",
            "expected {expected}, not {found}",
            expected=_KINDS[kind],
            found=verbatim(shown),
            path=path,
        )
    return value


def expect_choice(value: object, what: str, choices: Collection[str], path: str | None) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValidationError(problem(unknown(value, what, choices), path))
    return value


def _join(outer: str, inner: str | None) -> str:
    return outer + ("" if not inner else inner if inner.startswith("[") else f".{inner}")


@contextmanager
def inside(path: str) -> Iterator[None]:
    """Put a path in front of the paths of the block's problems."""
    try:
        yield
    except ValidationError as error:
        placed = (
            attrs.evolve(problem, path=_join(path, problem.path)) for problem in error.problems
        )
        raise ValidationError(*placed) from None


def unknown_key(key: str) -> Message:
    return fault("unknown_key", "unknown key {found}", found=key)


def expect_keys(
    value: object, required: Collection[str], optional: Collection[str] = ()
) -> dict[str, object]:
    data: dict[str, object] = expect(value, dict)
    problems, known = Problems(), [*required, *optional]
    for key in data:
        if key not in known:
            problems.add(unknown(key, "key", known) if known else unknown_key(key))
    for key in required:
        if key not in data:
            problems.add(MISSING, key)
    problems.raise_any()
    return data
