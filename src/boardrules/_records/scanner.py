"""Cutting a record's text into lines, and a line into statements. No meaning is given yet."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from boardrules._core import PLAYER_NAMES, Player, Verb
from boardrules._language import LINE, ODD_BREAKS, as_name, numbered, phrase, respell

LINES_KEPT = 4096
"""A long game repeats its lines, so the work on each is remembered while its file is read."""

_COMMENTS = rf"(?:\A|[^\S\n]*+\n)(?:\s*+#[^\n{ODD_BREAKS}]*+)++"
_LINE_AFTER_COMMENTS = re.compile(f"(?:{_COMMENTS})?+{LINE.pattern}")
_KEY = re.compile(r"([^:\uff1a#]{1,200})[:\uff1a]")
_WORD = re.compile(r"\s*\S+")
# What people put before a move: a number, a bullet or a joining word.
_BULLET = r"[-*+/|>\xb7\u2022\u2023\u2192\u25aa\u25cf\u25e6]"
_MARK = rf"(?:\(?[0-9]{{1,9}}\s*+[-.):]{{1,3}}|{_BULLET}|and\b|then\b)"
_MARKS = rf"(?:{_MARK}\s*+){{0,3}}"
_FIRST_MARKS = re.compile(rf"{_MARKS}(?:[0-9]{{1,9}}\s++(?=[^\W\d]))?", re.IGNORECASE)


class Row(NamedTuple):
    """One line of a file."""

    number: int
    raw: str
    key: str
    """What comes before a colon, spelled as a name."""
    value: str
    """What follows that colon, untouched."""
    odd_break: str
    """What parts it from the row before, if they share a line."""

    @property
    def comment(self) -> str:
        return self.raw.partition("#")[2].strip()


def bare(raw: str) -> str:
    return respell(raw.partition("#")[0])


def _key_and_value(raw: str) -> tuple[str, str]:
    named = _KEY.match(raw)
    return (as_name(respell(named[1])), raw[named.end() :]) if named else ("", "")


def rows(text: str) -> Iterator[Row]:
    """Yield the lines that hold anything. Lines of comment are left to ``comments``."""
    above, end, keyed = 0, 0, lru_cache(maxsize=LINES_KEPT)(_key_and_value)
    for number, match in numbered(text, _LINE_AFTER_COMMENTS):
        odd_break = text[end : match.start(1)] if number == above else ""
        yield Row(number, match[1], *keyed(match[1]), odd_break)
        above, end = number, match.end()


def comments(text: str) -> Iterator[tuple[int, str]]:
    """Yield the comments that begin a line, with its number. A file can have millions."""
    above, begins_line = 0, True
    for number, match in numbered(text):
        begins_line = match[1][0] == "#" and (begins_line or number != above)
        if begins_line and (comment := match[1][1:].strip()):
            yield number, comment
        above = number


class Statement(NamedTuple):
    """One action or expectation, with the player that it is put down to."""

    player: Player | None
    text: str


class Splitter:
    """Finds the statements in a line, by where each verb stands and how many words it takes."""

    def __init__(self, verbs: Mapping[str, Verb[object]]) -> None:
        # A die may be named like a verb, so the words that a verb must take start nothing.
        self._words = {
            verb: 2 if example.endswith("...") else len(example.split()) - 1
            for verb, (example, _) in verbs.items()
        }
        start = (
            rf"{_MARKS}(?:(?P<player>p[12])\s*+:?\s*+{_MARKS})?"
            rf"(?P<verb>{'|'.join(verbs)}|expect)(?=[\s.!]|$)"
        )
        self._start = re.compile(start, re.IGNORECASE | re.ASCII)
        self._next = re.compile(rf"(?<!\S){start}", re.IGNORECASE | re.ASCII)

    def split(self, text: str) -> Iterator[Statement]:
        """A player's name covers the rest of the line, up to the next one."""
        text, player = " ".join(text.split()), None
        marks = _FIRST_MARKS.match(text)
        at = marks.end() if marks else 0
        start = self._start.match(text, at)
        if not start:
            start = self._next.search(text, at)
            if unread := text[at : start and start.start()]:
                yield Statement(None, phrase(unread) or unread)
        while start:
            player = PLAYER_NAMES[start["player"].lower()] if start["player"] else player
            at = start.start("verb")
            start = self._next.search(text, self._past_its_words(text, start))
            yield Statement(player, phrase(text[at : start and start.start()]))

    def _past_its_words(self, text: str, start: re.Match[str]) -> int:
        verb, at = start["verb"].lower(), start.end()
        if verb == "expect":  # It takes the rest, or 'expect legal A, B' would play B.
            return len(text)
        for _ in range(self._words[verb]):
            at = word.end() if (word := _WORD.match(text, at)) else at
        return at
