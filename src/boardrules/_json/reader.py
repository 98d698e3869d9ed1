"""Parsing JSON text, with the limits that the standard library lacks."""

import json
import re
from collections import Counter
from decimal import Decimal
from itertools import accumulate
from math import isinf

from boardrules._core import MAX_DIGITS, check_text
from boardrules._errors import invalid, unreadable
from boardrules._json.data import Json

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
    rough = float(word)
    # Decimal keeps the digits that a float would round, but fails on an exponent out of range.
    if isinf(rough) or (rough and Decimal(word).adjusted() >= MAX_DIGITS):
        return _TooLong()
    return int(Decimal(word)) if rough and rough.is_integer() else rough or 0


def _not_a_number(word: str) -> object:
    raise unreadable("not_finite", "{found} is not a finite number", found=word)
