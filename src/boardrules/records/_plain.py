"""The library's values as plain data for JSON."""

import re
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import TypeAlias

import attrs

from boardrules._core._events import Event
from boardrules._core._outcome import Outcome

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"


def type_name(cls: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def plain(value: object) -> Json:
    """Spell out a value: players and enums by name, and classes as objects of their fields."""
    if isinstance(value, Enum | Fraction):
        return str(value)
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, Event):
        return tagged(value)
    if isinstance(value, Outcome):
        return _fields(value) | {"is_draw": value.is_draw, "text": str(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        return [plain(item) for item in value]
    return _fields(value)


def tagged(value: object) -> dict[str, Json]:
    """Spell out an action or an event, with its kind and its text."""
    return {"type": type_name(type(value)), "text": str(value)} | _fields(value)


def _fields(value: object) -> dict[str, Json]:
    cls = type(value)
    names = attrs.fields_dict(cls) if attrs.has(cls) else vars(cls)["_fields"]
    return {name: plain(getattr(value, name)) for name in names}
