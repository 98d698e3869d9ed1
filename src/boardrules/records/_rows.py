"""Cutting a record file into its lines, each with any key and comment."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardrules._core.language import LINE, ODD_BREAKS, as_name, numbered, phrase, respell

LINES_KEPT = 4096
"""A long game repeats its lines, so the work on each is remembered while its file is read."""

_COMMENTS = rf"(?:\A|[^\S\n]*+\n)(?:\s*+#[^\n{ODD_BREAKS}]*+)++"
_LINE_AFTER_COMMENTS = re.compile(f"(?:{_COMMENTS})?+{LINE.pattern}")
_KEY = re.compile(r"([^:\uff1a#]{1,200})[:\uff1a]")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')
_QUOTED_CELLS = re.compile(rf"(?:{_QUOTED_CELL.pattern}[,;\s]*+)++")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


class Row(NamedTuple):
    """One line of a file."""

    number: int
    paragraph: int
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


def frame_word(raw: str) -> str | None:
    """Return ``position`` or ``end``, if the line is one of those."""
    word = phrase(bare(raw)).lower().rstrip(": ")
    return word if word in ("position", "end") else None


def key_and_value(raw: str) -> tuple[str, str]:
    if _QUOTED_CELLS.fullmatch(raw):  # A spreadsheet quotes a cell that holds a comma, or all.
        raw = "\t".join(filter(None, _QUOTED_CELL.findall(raw))).replace('""', '"')
    named = _KEY.match(raw)
    return (as_name(respell(named[1])), raw[named.end() :]) if named else ("", "")


def rows(text: str) -> Iterator[Row]:
    """Yield the lines that hold anything. Lines of comment are left to ``comments``."""
    above, end, paragraph, keyed = 0, 0, 0, lru_cache(maxsize=LINES_KEPT)(key_and_value)
    for number, match in numbered(text, _LINE_AFTER_COMMENTS):
        odd_break = text[end : match.start(1)] if number == above else ""
        paragraph += bool(_BLANK_LINE.search(text, end, match.start(1)))
        yield Row(number, paragraph, match[1], *keyed(match[1]), odd_break)
        above, end = number, match.end()


def comments(text: str) -> Iterator[tuple[int, str]]:
    """Yield the comments that begin a line, with its number. A file can have millions."""
    above, begins_line = 0, True
    for number, match in numbered(text):
        begins_line = match[1][0] == "#" and (begins_line or number != above)
        comment = match[1][1:].strip()
        if begins_line and comment:
            yield number, comment
        above = number
