"""Rulings that a house rule overrides: finding them, and checking their answers."""

from collections.abc import Callable, Mapping
from functools import update_wrapper
from types import FunctionType
from typing import Any, NamedTuple

from boardrules._core.errors import HouseRuleError, ValidationError
from boardrules._core.language import quote
from boardrules._core.numbers import MAX_DIGITS, whole
from boardrules._core.player import Player, as_player

_TOO_LARGE = 10**MAX_DIGITS


class Ruling(NamedTuple):
    clauses: tuple[str, ...]
    # Any: each game's checks take its own rules, and each ruling's own arguments.
    check: Callable[[Any, Any, Any], object]
    """Takes an answer, the rules and the arguments. Returns it in its normal form, or raises."""


def yes_or_no(answer: object, rules: object, arguments: object) -> bool:
    if answer not in (0, 1):  # NumPy's truth values are equal to these.
        raise ValidationError("expected True or False")
    return bool(answer)


def a_count(answer: object, rules: object, arguments: object) -> int:
    number = whole(answer)
    if number is None or not 0 <= number < _TOO_LARGE:
        raise ValidationError("expected a whole number from 0 up")
    return number


def a_player(answer: Player, rules: object, arguments: object) -> Player:
    return as_player(answer)


def a_winner(answer: Player | None, rules: object, arguments: object) -> Player | None:
    return None if answer is None else as_player(answer)


def _checked(name: str, declared: Any, ruling: Ruling) -> Callable[..., object]:
    """Wrap an override. Any: it is whatever the class holds, for the rules of either game."""
    check = ruling.check

    def bound(rules: object, *arguments: object, **named: object) -> object:
        method = (
            declared.__get__(rules, rules.__class__) if hasattr(declared, "__get__") else declared
        )
        return method(*arguments, **named)

    ask = declared if isinstance(declared, FunctionType) else bound

    def checked(rules: object, *arguments: object, **named: object) -> object:
        answer: object = checked
        try:
            answer = ask(rules, *arguments, **named)
            return check(answer, rules, arguments or named.values())
        except HouseRuleError:
            raise
        except RecursionError:
            advice = "; it must not list or play actions" * (name == "allows")
            author = _author(rules.__class__, name)
            raise HouseRuleError(f"the house rule {author}.{name} calls itself{advice}") from None
        except Exception as error:  # It is the user's code, which can raise anything.
            call = f"{_author(rules.__class__, name)}.{name}({', '.join(map(quote, arguments))})"
            fault = f"raised {error!r}" if answer is checked else f"gave {quote(answer)}: {error}"
            raise HouseRuleError(f"the house rule {call} {fault}") from error

    update_wrapper(checked, declared)
    vars(checked)["is_checked"] = True
    return checked


def _author(cls: type, ruling: str) -> str:
    """Name the class, or if it is a combined one the part that overrides this ruling."""
    _, parts = vars(cls).get("_recipe", (None, ()))
    return next((part for part in parts if ruling in part._overridden), cls).__name__


def prepare(cls: type, standard: type, rulings: Mapping[str, Ruling]) -> frozenset[str]:
    """Put a check on each ruling that a subclass overrides, and return their names."""
    overridden = set()
    for name, ruling in rulings.items():
        owner = next(base for base in cls.__mro__ if name in vars(base))
        declared = vars(owner)[name]
        if declared is not vars(standard)[name]:
            overridden.add(name)
            if not hasattr(declared, "is_checked"):
                # A mixin may serve other classes too, so it is left as it is.
                home = owner if issubclass(owner, standard) else cls
                setattr(home, name, _checked(name, declared, ruling))
    return frozenset(overridden)
