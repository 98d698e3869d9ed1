"""Plain data to typed values, through a cattrs converter that coerces nothing."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from types import GenericAlias
from typing import Any, Literal, get_args, get_origin

import attrs
from cattrs import (
    BaseValidationError,
    ClassValidationError,
    Converter,
    ForbiddenExtraKeysError,
    IterableValidationError,
)
from cattrs.cols import is_namedtuple, namedtuple_dict_structure_factory
from cattrs.gen import make_dict_structure_fn

from boardrules._core.errors import Problem, Problems, ValidationError, invalid, problem
from boardrules._core.language import verbatim
from boardrules._core.player import Player
from boardrules.records._json import MISSING, expect, expect_choice, unknown_key

# No array within a state or an action comes near this. It keeps refusals quick.
MAX_ITEMS = 100


# Any, from here on: cattrs hooks take and return whatever type they are registered for.
def convert(value: object, kind: Any) -> Any:
    """Return ``value`` as a ``kind``, or raise with the path and cause of each problem."""
    try:
        return _CONVERTER.structure(value, kind)
    except BaseValidationError as error:
        problems = Problems()
        for path, found in _problems(error, ""):
            problems.append(attrs.evolve(found, path=path.removeprefix(".")))
        raise problems.error() from None


def _problems(error: Exception, path: str) -> Iterator[tuple[str, Problem]]:
    if isinstance(error, ClassValidationError):
        in_fields, others = error.group_exceptions()
        for inner, field in in_fields:
            yield from _problems(inner, f"{path}.{field.name}")
        for inner in others:
            yield from _problems(inner, path)
    elif isinstance(error, IterableValidationError):
        for inner, item in error.group_exceptions()[0]:
            yield from _problems(inner, f"{path}[{item.index}]")
    elif isinstance(error, ForbiddenExtraKeysError):
        yield from ((path, problem(unknown_key(key))) for key in sorted(error.extra_fields))
    elif isinstance(error, ValidationError):
        yield from ((path, found) for found in error.problems)
    else:
        yield path, problem(MISSING if isinstance(error, KeyError) else str(error.args[0]))


def _choice(value: object, kind: Any) -> Any:
    choices = {str(member): member for member in get_args(kind) or kind}
    return choices[expect_choice(expect(value, str), "value", choices, None)]


def _array(value: object, kind: Any) -> tuple[Any, ...]:
    items, kinds = expect(value, list), get_args(kind)
    if ... not in kinds and len(items) != len(kinds):
        raise invalid(
            "wrong_length",
            "expected {expected} items, not {found}",
            expected=len(kinds),
            found=verbatim(len(items)),
        )
    if len(items) > MAX_ITEMS:
        raise invalid(
            "too_many_items",
            "expected up to {most} items, not {found}",
            most=MAX_ITEMS,
            found=verbatim(len(items)),
        )
    as_list: Any = GenericAlias(list, kinds[0])  # Every pair holds two of one kind.
    return tuple(_CONVERTER.structure(items, as_list))


def _object_hook(cls: Any) -> Callable[[object, Any], Any]:
    hook: Callable[[dict[str, object], Any], Any]
    if attrs.has(cls):
        hook = make_dict_structure_fn(cls, _CONVERTER)
    else:
        # The last two: detailed_validation and forbid_extra_keys, which are positional only.
        hook = namedtuple_dict_structure_factory(cls, _CONVERTER, "from_converter", True)
    return lambda value, kind: hook(expect(value, dict), kind)


def _is_a(origin: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


_CONVERTER = Converter(forbid_extra_keys=True)
for _kind in (int, str, bool):
    _CONVERTER.register_structure_hook(_kind, expect)
_CONVERTER.register_structure_hook(float, lambda v, _: v if type(v) is float else expect(v, int))
_CONVERTER.register_structure_hook(
    int | str, lambda v, _: v if isinstance(v, int) else expect(v, str)
)
_CONVERTER.register_structure_hook_func(_is_a(tuple), _array)
_CONVERTER.register_structure_hook_factory(lambda k: attrs.has(k) or is_namedtuple(k), _object_hook)
# By class: the hooks for int and str would otherwise claim IntEnum and StrEnum.
_CONVERTER.register_structure_hook(Player, _choice)
_CONVERTER.register_structure_hook(StrEnum, _choice)
_CONVERTER.register_structure_hook_func(_is_a(Literal), _choice)
