"""The library's values as plain data for JSON."""

import re
from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import TypeAlias

import attrs

from boardrules._core import ENGLISH, Event, Outcome, Voice
from boardrules._errors import Problem, Refusal

Json: TypeAlias = "bool | int | float | str | list[Json] | Iterator[Json] | dict[str, Json] | None"
ONLY_IF_SET = "house_rule"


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
    if isinstance(value, Iterator):
        return (to_data(item, voice) for item in value)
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
    if fields.get(ONLY_IF_SET, True) is None:
        del fields[ONLY_IF_SET]
    return fields


@lru_cache(maxsize=256)
def _names(cls: type) -> tuple[str, ...]:
    names = attrs.fields_dict(cls) if attrs.has(cls) else vars(cls)["_fields"]
    return tuple(name for name in names if not name.startswith("_"))
