"""What typed text may vary in without meaning anything else. Notes never pass through here."""

import re
import unicodedata
from collections.abc import Iterator

ODD_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
"""Word processors end lines with these too. Editors do not count them."""
LINE = re.compile(f"\\s*+([^\n{ODD_BREAKS}]*)")

_QUOTATION_MARKS = "\"'`\xab\xbb\xb4\u2018\u2019\u201a\u201b\u201c\u201d\u201e\u201f\u2039\u203a"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_AS_TYPED = (
    dict.fromkeys(f"{_QUOTATION_MARKS},;\u3001", " ")
    | dict.fromkeys(_DASHES, "-")
    | {"\u2026": "...", "\xd7": "x", "\u3002": "."}
)
_FULL_WIDTH = {
    chr(n + 0xFEE0): _AS_TYPED.get(chr(n), chr(n)) for n in range(ord("!"), ord("~") + 1)
}
_TABLE = str.maketrans(_AS_TYPED | _FULL_WIDTH)


def respell(text: str) -> str:
    """Undo what a word processor does, and drop commas, semicolons and quotation marks."""
    if not text.isascii():
        invisible = {ord(char): None for char in set(text) if unicodedata.category(char) == "Cf"}
        text = unicodedata.normalize("NFC", text.translate(invisible))
    return text.translate(_TABLE).strip()


def phrase(text: str) -> str:
    """Respell an action or a value, which may also end as a sentence does."""
    return respell(text).rstrip(".!").rstrip()


def with_plain_breaks(text: str) -> str:
    """End lines with line feeds. Odd breaks stay, unless the text has no others."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if "\n" in text.strip() else re.sub(f"[{ODD_BREAKS}]", "\n", text)


def numbered(text: str, line: re.Pattern[str] = LINE) -> Iterator[tuple[int, re.Match[str]]]:
    """Find the lines that are not blank in a text with plain breaks, as group 1 of each match."""
    number, counted = 1, 0
    for match in line.finditer(text):
        if match[1]:
            number += text.count("\n", counted, counted := match.start(1))
            yield number, match


def as_name(text: str) -> str:
    """Spell a typed option name or value as the library does."""
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


def split_words(text: str) -> list[str]:
    """Split into lower-case words. Spaces around a colon do not separate."""
    return " ".join(text.lower().split()).replace(" :", ":").replace(": ", ":").split()
