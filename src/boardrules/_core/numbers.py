"""Whole numbers: those from programs, those that text can hold, and those drawn from a seed."""

import operator
from array import array
from collections.abc import Sequence
from random import Random
from typing import SupportsIndex, TypeVar

from boardrules._core.errors import BoardRulesError, ValidationError
from boardrules._core.language import quote

MAX_DIGITS = 30
T = TypeVar("T")


def whole(value: object) -> int | None:
    """Return any kind of integer, such as NumPy's, as an ``int``. A ``bool`` is none."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    if getattr(value, "dtype", None) == "bool":  # Before NumPy 2.3, its bool has an index.
        return None
    try:
        return int(operator.index(value))
    except TypeError:  # An array has the method, whatever it holds.
        return None


def counted_from(least: int, value: object, name: str) -> int:
    number = whole(value)
    if number is None or number < least:
        raise ValidationError(f"{name} is a whole number from {least} up, not {quote(value)}")
    return number


def seed_of(seed: int) -> int:
    """A seed is used as text, so whatever is no integer stays as it is."""
    number = whole(seed)
    return seed if number is None else number


def pick(choices: Sequence[T], rng: Random) -> T:
    """Choose uniformly with ``rng.random()``, the one method whose results Python keeps stable."""
    if not choices:
        raise BoardRulesError("there is nothing to decide: a roll is due, or the game is over")
    return choices[int(rng.random() * len(choices))]


def require_writable(what: str, *numbers: int) -> None:
    if max(map(abs, numbers)) >= 10**MAX_DIGITS:
        raise ValidationError(
            f"this state cannot be written: over {MAX_DIGITS} digits in its {what} could not be "
            "read back"
        )


def mixed(key: int) -> int:
    """Boil a position's key down to 64 bits."""
    from hashlib import blake2b  # Only searches need it, and it slows every import.

    return int.from_bytes(
        blake2b(key.to_bytes((key.bit_length() + 7) // 8), digest_size=8).digest()
    )


def zeros(count: int) -> "array[float]":
    """Make a row of floats that can be copied in one move, into NumPy too."""
    return array("d", bytes(8 * count))
