"""Reading the notation that both games share: words, numbers, actions and positions."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from boardrules._core.errors import NotationError, ValidationError, invalid, unreadable
from boardrules._core.language import (
    as_name,
    numbered,
    one_of,
    phrase,
    quoted,
    respell,
    split_words,
    unknown,
    with_plain_breaks,
)
from boardrules._core.numbers import MAX_DIGITS
from boardrules._core.player import PLAYER_NAMES, Player

A = TypeVar("A")
T = TypeVar("T")

MAX_TEXT_BYTES = 8 * 1024 * 1024
MAX_ACTION = 4000
"""In characters. The longest legal roll has under 400."""

Verb = tuple[str, Callable[..., A]]
"""An example of the verb's use, and a function from its words to the action.

The verb takes as many words as the example shows, or any number if the example ends in ``...``.
"""


def parse_player(word: str) -> Player:
    return choose(word, "player", PLAYER_NAMES)


def parse_with(verbs: Mapping[str, Verb[A]], text: str) -> A:
    try:
        words = split_words(action_text(text))
        if not words:
            raise unreadable("no_action", "expected an action: {actions}", actions=one_of(verbs))
        example, build = choose(words[0], "action", verbs)
        if len(words) != len(example.split()) and not example.endswith("..."):
            raise unreadable(
                "wrong_words",
                "cannot read {found}; write it like {example}",
                found=text.strip(),
                example=quoted(example),
            )
        return build(*words[1:])
    except ValidationError as error:
        raise NotationError(*error.problems) from None


def check_text(text: object) -> str:
    """Return ``text`` if it is a string within the size limit."""
    if not isinstance(text, str):
        raise unreadable("not_text", "expected text, not {found}", found=text)
    if len(text) > MAX_TEXT_BYTES or len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise invalid("too_large", "the text is larger than the limit of 8 MiB")
    return text


def action_text(text: object) -> str:
    """Respell the text of one action, if it is within the limit."""
    if isinstance(text, str) and len(text) > MAX_ACTION:
        most = format(MAX_ACTION, ",")
        raise unreadable("action_too_long", "an action has up to {most} characters", most=most)
    return phrase(check_text(text))


def choose(word: str, what: str, choices: Mapping[str, T]) -> T:
    """Look up a typed word, whatever its case and separators."""
    try:
        return choices[as_name(word)]
    except KeyError:
        raise NotationError(unknown(word, what, choices)) from None


def parse_number(word: str) -> int:
    digits = word.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()):
        raise unreadable("not_a_number", "expected a whole number, not {found}", found=word)
    if len(digits) > MAX_DIGITS:
        raise unreadable(
            "too_many_digits", "{found} has more than {most} digits", found=word, most=MAX_DIGITS
        )
    return int(word)


def parse_pair(text: str) -> tuple[int, int]:
    """Read one number for each player: ``1 0``, ``1-0`` or ``1:0``. In ``1 -1`` it is a minus."""
    parts = re.sub(r"(?<=[0-9])(?:-| - | ?:)", " ", text, count=1).split()
    if len(parts) != 2:
        raise unreadable(
            "not_a_pair", "expected a number for p1 and one for p2, not {found}", found=text
        )
    return parse_number(parts[0]), parse_number(parts[1])


def position_lines(text: str) -> list[tuple[int, str]]:
    """Return a position's lines without comments, blanks or a ``position ... end`` frame."""
    bare = (
        (number, respell(match[1].partition("#")[0]))
        for number, match in numbered(with_plain_breaks(check_text(text)))
    )
    # In a row of cells, a last dot is a cell.
    lines = [(number, phrase(line) if ":" in line else line) for number, line in bare if line]
    if lines and (lines[0][1].lower(), phrase(lines[-1][1]).lower()) == ("position", "end"):
        return lines[1:-1]
    return lines
