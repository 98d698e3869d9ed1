"""Reading what people type, and quoting it back safely."""

import re
import reprlib
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

import attrs

from boardrules._core._errors import NotationError, ValidationError
from boardrules._core._phrases import Words, fault, one_of, verbatim, words

T = TypeVar("T")

MAX_TEXT_BYTES = 8 * 1024 * 1024
MAX_DIGITS = 30
_MAX_QUOTED = 60
_JOINERS = "\u200c\u200d"  # Emoji and several scripts need them.


def check_text(text: object) -> str:
    """Return ``text`` if it is a string within the size limit."""
    if not isinstance(text, str):
        raise NotationError(fault("not_text", "expected text, not {found}", found=quoted(text)))
    if len(text) > MAX_TEXT_BYTES or len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise ValidationError(fault("too_large", "the text is larger than the limit of 8 MiB"))
    return text


def printable(text: str) -> str:
    """Escape whatever a terminal would act on instead of showing."""
    if text.isprintable():
        return text
    spaced = re.sub(r"[^\S\r\n]", " ", text)
    return "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in spaced)


def quote(value: object) -> str:
    """Show a value from outside in a message: short, and on one line."""
    if isinstance(value, str):
        return repr(value[:_MAX_QUOTED]) + ("..." if len(value) > _MAX_QUOTED else "")
    try:
        return printable(reprlib.repr(value))
    except ValueError:  # Python refuses to print an enormous int.
        return "a number too long to show"


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    """Join items as ``a, b or c``."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def quoted(value: object) -> Words:
    """Quote a value as a message's parameter."""
    return verbatim(quote(value), value[:_MAX_QUOTED] if isinstance(value, str) else None)


def suggestion(word: str, known: Collection[str]) -> Words | str:
    """Return a question that offers the nearest known word, or nothing if none is near."""
    import difflib  # Only faults need it, and it slows every import.

    nearest = difflib.get_close_matches(word[:_MAX_QUOTED].lower(), known, n=1, cutoff=0.5)
    if not nearest:
        return ""
    return attrs.evolve(words("; did you mean {word}?", word=quoted(nearest[0])), data=nearest[0])


def unknown(word: object, what: str, known: Collection[str]) -> Words:
    """Say that a word is unknown, with the valid ones and the nearest."""
    code = f"unknown_{as_name(what)}"
    return fault(
        code,
        "unknown {what} {found} (expected {expected}){hint}",
        what=Words(what, {}),
        found=quoted(word),
        expected=one_of(map(str, known)),
        hint=suggestion(word, known) if isinstance(word, str) else "",
    )


def choose(word: str, what: str, choices: Mapping[str, T]) -> T:
    """Look up a typed word, whatever its case and separators."""
    try:
        return choices[as_name(word)]
    except KeyError:
        raise NotationError(unknown(word, what, choices)) from None


def as_name(text: str) -> str:
    """Spell a typed option name or value as the library does."""
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


def split_words(text: str) -> list[str]:
    """Split into lower-case words. Spaces around a colon do not separate."""
    return " ".join(text.lower().split()).replace(" :", ":").replace(": ", ":").split()


def parse_number(word: str) -> int:
    digits = word.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()):
        raise NotationError(
            fault("not_a_number", "expected a whole number, not {found}", found=quoted(word))
        )
    if len(digits) > MAX_DIGITS:
        raise NotationError(
            fault(
                "too_many_digits",
                "{found} has more than {most} digits",
                found=quoted(word),
                most=MAX_DIGITS,
            )
        )
    return int(word)


def parse_pair(text: str) -> tuple[int, int]:
    """Read one number for each player."""
    parts = text.split()
    if len(parts) != 2:
        raise NotationError(
            fault(
                "not_a_pair",
                "expected a number for p1 and one for p2, not {found}",
                found=quoted(text),
            )
        )
    return parse_number(parts[0]), parse_number(parts[1])
