"""Reading what people type, and quoting it back safely."""

import re
import reprlib
from collections.abc import Collection, Iterable

import attrs

from boardrules._language.messages import Message, message, one_of, verbatim
from boardrules._language.spelling import as_name

_MAX_QUOTED = 60
_JOINERS = "\u200c\u200d"  # Emoji and several scripts need them.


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


def quoted(value: object) -> Message:
    """Quote a value as a message's parameter."""
    return verbatim(quote(value), value[:_MAX_QUOTED] if isinstance(value, str) else None)


def nearest(word: str, known: Collection[str]) -> str | None:
    """Return the known word that this one could be a slip for, or the start of."""
    import difflib  # Only faults need it, and it slows every import.

    word = word[:_MAX_QUOTED].lower()
    near = difflib.get_close_matches(word, known, n=1, cutoff=0.65) or [
        k for k in known if sorted(k) == sorted(word) or (len(word) > 2 and k.startswith(word))
    ]
    return near[0] if near else None


def suggestion(word: str, known: Collection[str]) -> Message | str:
    """Return a question that offers the nearest known word, or nothing if none is near."""
    if near := nearest(word, known):
        return attrs.evolve(message("; did you mean {word}?", word=quoted(near)), data=near)
    return ""


def fault(code: str, template: str, /, **parameters: object) -> Message:
    """Say what is wrong with some input, and quote what was ``found``. The code is permanent."""
    if "found" in parameters and not isinstance(parameters["found"], Message):
        parameters["found"] = quoted(parameters["found"])
    return Message(template, parameters, code=code)


def unknown(word: object, what: str, known: Collection[str]) -> Message:
    """Say that a word is unknown, with the valid ones and the nearest."""
    code = f"unknown_{as_name(what)}"
    return fault(
        code,
        "unknown {what} {found} (expected {expected}){hint}",
        what=Message(what, {}),
        found=word,
        expected=one_of(map(str, known)),
        hint=suggestion(word, known) if isinstance(word, str) else "",
    )
