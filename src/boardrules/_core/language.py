"""Text for players: messages, the spelling of what they type, and quoting it back.

A message is kept as a template and its parameters until someone says it. The templates are the
catalog's entries, so each is written out where ``message``, ``plural`` or ``fault`` is called.
"""

import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Protocol

import attrs

# A count goes by one of these names. The last three count only what follows them.
_COUNT = re.compile(
    r"\{(count|blocked|damage|lost|slots|most(?=\} )|expected(?=\} items)|first(?=\} life))\}"
)


@attrs.frozen(eq=False)
class Message:
    template: str
    parameters: Mapping[str, object]
    many: str | None = None
    """The template for any ``count`` but 1."""
    code: str | None = None
    """What a program knows a fault by."""
    data: object = None
    """What it stands for as another's parameter, if that is more than its text."""
    context: str | None = None
    """Tells apart counted entries that are alike in English, as gettext's ``msgctxt``."""

    @property
    def english(self) -> str:
        return self.many if self.many and self.parameters["count"] != 1 else self.template

    def __str__(self) -> str:
        return self.english.format_map(self.parameters)

    def about(self, **parameters: object) -> "Message":
        return attrs.evolve(self, parameters=parameters)

    def exported(self) -> dict[str, object]:
        return {name: _exported(value) for name, value in self.parameters.items()}


def _exported(value: object) -> object:
    if isinstance(value, Message):
        return str(value) if value.data is None else value.data
    return value


def message(template: str, /, **parameters: object) -> Message:
    return Message(template, parameters)


def plural(one: str, many: str, count: int, /, **parameters: object) -> Message:
    return Message(one, {"count": count, **parameters}, many)


def verbatim(value: object, data: object = None) -> Message:
    """Show a value as it is. It stands for itself, unless there is other ``data``."""
    return Message("{text}", {"text": value}, data=value if data is None else data)


def cited(text: Message, clause: str) -> Message:
    return message("{text} ({clause})", text=text, clause=clause)


def _chained(pair: Message, items: Iterable[object]) -> Message:
    """Fold items into the shape of a pair."""
    first, *rest = items
    whole = Message("{text}", {"text": first})
    for item in rest:
        whole = pair.about(first=whole, next=item)
    return whole


def in_a_row(items: Iterable[object]) -> Message:
    return _chained(message("{first}, {next}"), items)


def sentences(items: Iterable[object]) -> Message:
    return _chained(message("{first} {next}"), items)


def _ending_in(pair: Message, items: Iterable[object]) -> Message:
    *rest, last = every = tuple(items)
    whole = _chained(pair, [in_a_row(rest), last] if rest else [last])
    return attrs.evolve(whole, data=tuple(map(_exported, every)))


def all_of(items: Iterable[object]) -> Message:
    return _ending_in(message("{first} and {next}"), items)


def one_of(items: Iterable[object]) -> Message:
    return _ending_in(message("{first} or {next}"), items)


class Translations(Protocol):
    """A catalog of translated messages, for a :class:`Voice`.

    Whatever :func:`gettext.translation` returns fits this protocol. The English entries are in the
    package's ``locale/boardrules.pot``. A catalog that also has gettext's ``npgettext`` can give a
    color one word for dice and another for tokens.

    >>> from boardrules import Player, Voice, smalte
    >>> class French:
    ...     def gettext(self, message):
    ...         return {"{winner} wins by {reason}": "{winner} gagne"}.get(message, message)
    ...     def ngettext(self, one, many, count):
    ...         return one if count == 1 else many
    >>> state = smalte.apply(smalte.new_game(), smalte.Concede(Player.P2))
    >>> Voice(French()).say(state.outcome)
    'p1 gagne'
    """

    def gettext(self, message: str, /) -> str:
        """Translate one entry.

        :param message: The English entry, with its ``{placeholders}`` not yet filled.
        :returns: The translation, or the entry itself if the catalog has none.
        """

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        """Translate an entry whose wording depends on a count.

        :param one: The English entry for a count of 1.
        :param many: The English entry for any other count.
        :param count: The number that chooses the wording.
        :returns: The translation, with its ``{placeholders}`` not yet filled.
        """


def count_in(template: str) -> str | None:
    """Name the parameter that selects a template's plural form, though English has only one."""
    found = _COUNT.search(template)
    return found and found[1]


def _entry(text: Message, catalog: Translations) -> str:
    one, many = text.template, text.many or text.template
    name = "count" if text.many else count_in(one)
    digits = re.sub("[-,]", "", str(text.parameters[name])) if name else ""  # As in "200,000".
    if text.context and hasattr(catalog, "npgettext"):
        return str(catalog.npgettext(text.context, one, many, int(digits)))
    if digits.isdecimal() and not text.context:
        return catalog.ngettext(one, many, int(digits))
    return catalog.gettext(one)


def translate(text: Message, said: Mapping[str, str], translations: Translations | None) -> str:
    """Fill the translated template with what is ``said`` for each parameter."""
    english = text.english
    if translations and english != "{text}":
        template = _entry(text, translations)
        with suppress(LookupError, ValueError, AttributeError, TypeError):
            return template.format_map(said)
    return english.format_map(said)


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
# Composing a run of accents takes quadratic time, so it is done in pieces longer than any word.
_ACCENTED = re.compile(r"[\0-\x7f]?[^\0-\x7f]{1,255}")
MAX_NAME = 200
"""The most characters in a typed name."""


def composed(text: str) -> str:
    """Join each letter with its accents, as Unicode's NFC does."""
    return _ACCENTED.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def respell(text: str) -> str:
    """Undo what a word processor does, and drop commas, semicolons and quotation marks."""
    if not text.isascii():
        invisible = {ord(char): None for char in set(text) if unicodedata.category(char) == "Cf"}
        text = composed(text.translate(invisible))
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
            number += text.count("\n", counted, match.start(1))
            counted = match.start(1)
            yield number, match


def as_name(text: str) -> str:
    """Spell a typed option name or value as the library does."""
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


def split_words(text: str) -> list[str]:
    """Split into lower-case words. Spaces around a colon do not separate."""
    return " ".join(text.lower().split()).replace(" :", ":").replace(": ", ":").split()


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
