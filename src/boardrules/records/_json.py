"""JSON text and plain data, in and out, with the path of each problem."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import isinf
from types import MappingProxyType
from typing import TypeAlias, TypeVar

import attrs

from boardrules._core.errors import (
    Problem,
    Problems,
    Refusal,
    ValidationError,
    invalid,
    problem,
    unreadable,
)
from boardrules._core.events import Event, Outcome
from boardrules._core.language import Message, fault, message, quote, unknown, verbatim
from boardrules._core.notation import check_text
from boardrules._core.numbers import MAX_DIGITS
from boardrules._core.voice import ENGLISH, Voice

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"
ONLY_IF_SET = ("house_rule", "is_forfeit")


@lru_cache(maxsize=256)
def type_name(cls: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def to_data(value: object, voice: Voice = ENGLISH) -> Json:
    """Spell out a value: players and enums by name, and classes as objects of their fields."""
    if type(value) is str or type(value) is int or value is None:  # The common cases first.
        return value
    if type(value) is tuple or type(value) is list:
        return [to_data(item, voice) for item in value]
    if isinstance(value, (dict, MappingProxyType)):
        return {str(key): to_data(item, voice) for key, item in value.items()}
    if isinstance(value, Enum | Fraction):
        return str(value)
    if isinstance(value, int | float | str):
        return value
    if isinstance(value, Event):
        return tagged(value, voice)
    if isinstance(value, Outcome):
        return _fields(value, voice) | {"is_draw": value.is_draw, "text": voice.say(value)}
    if isinstance(value, Refusal | Problem):
        said = value._cause() if isinstance(value, Problem) else value
        return _fields(value, voice) | {"message": voice.say(said)}
    return _fields(value, voice)


def tagged(value: object, voice: Voice = ENGLISH) -> dict[str, Json]:
    """Spell out an action or an event, with its kind and its text."""
    kind: type = type(value)
    text = str(value) if voice is ENGLISH else voice.say(value)
    return {"type": type_name(kind), "text": text} | _fields(value, voice)


def _fields(value: object, voice: Voice) -> dict[str, Json]:
    kind: type = type(value)
    fields = {name: to_data(getattr(value, name), voice) for name in _names(kind)}
    return {name: item for name, item in fields.items() if item or name not in ONLY_IF_SET}


@lru_cache(maxsize=256)
def _names(cls: type) -> tuple[str, ...]:
    names = attrs.fields_dict(cls) if attrs.has(cls) else vars(cls)["_fields"]
    return tuple(name for name in names if not name.startswith("_"))


MAX_DEPTH = 32
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]+', re.DOTALL)


def parse_json(text: str) -> Json:
    """Raise ``NotationError`` for what is not JSON, and ``ValidationError`` past a limit."""
    brackets = _ALL_BUT_BRACKETS.sub("", check_text(text))
    # Counted first, because the parser recurses.
    if any(depth > MAX_DEPTH for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise invalid(
            "too_deep", "the JSON is nested deeper than the limit of {most}", most=MAX_DEPTH
        )
    try:
        value: Json = json.loads(
            text.removeprefix("\ufeff"),
            object_pairs_hook=_without_duplicates,
            parse_int=_number,
            parse_float=_number,
            parse_constant=_not_a_number,
        )
    except json.JSONDecodeError as error:
        raise unreadable(
            "not_json",
            "this is not JSON: {cause} (column {column})",
            cause=error.msg,
            column=error.colno,
            line=error.lineno,
        ) from None
    return value


def _without_duplicates(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise unreadable("given_twice", "the key {found} is given twice", found=key)
    return found


class _TooLong:
    """Stands for a number past the limit, so that it is refused at its path and not as bad JSON."""

    def __repr__(self) -> str:
        return f"a number of over {MAX_DIGITS} digits"


def _number(word: str) -> object:
    """As JSON Schema does, count ``6.0`` as a whole number."""
    if len(word) < MAX_DIGITS and word.lstrip("-").isdigit():  # A bot's file has 100,000 of these.
        return int(word)
    rough = float(word)
    # Decimal keeps the digits that a float would round, but fails on an exponent out of range.
    if isinf(rough) or (rough and Decimal(word).adjusted() >= MAX_DIGITS):
        return _TooLong()
    return int(Decimal(word)) if rough and rough.is_integer() else rough or 0


def _not_a_number(word: str) -> object:
    raise unreadable("not_finite", "{found} is not a finite number", found=word)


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


def format_json(value: object, *, one_line: bool = False) -> str:
    """Write any of the library's values, or dicts and lists of them, as ASCII."""
    return json.dumps(to_data(value), indent=None if one_line else 2)
