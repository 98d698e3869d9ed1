"""Text for players, kept as a template and its parameters until someone says it.

The templates are the catalog's entries, so each is written out where ``message``, ``plural`` or
``fault`` is called. A ``Voice`` says them in any language, and ``str`` in English.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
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

        >>> from gettext import NullTranslations
        >>> NullTranslations().gettext("{winner} wins by {reason}")
        '{winner} wins by {reason}'
        """

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        """Translate an entry whose wording depends on a count.

        :param one: The English entry for a count of 1.
        :param many: The English entry for any other count.
        :param count: The number that chooses the wording.
        :returns: The translation, with its ``{placeholders}`` not yet filled.

        >>> from gettext import NullTranslations
        >>> NullTranslations().ngettext("{count} point", "{count} points", 2)
        '{count} points'
        """


def count_in(template: str) -> str | None:
    """Name the parameter that selects a template's plural form, though English has only one."""
    found = _COUNT.search(template)
    return found and found[1]


def _entries(text: Message, catalog: Translations) -> Iterator[str]:
    """Look a message up, in the closest way first. Older catalogs have only the plainer entries."""
    one, many = text.template, text.many or text.template
    name = "count" if text.many else count_in(one)
    digits = re.sub("[-,]", "", str(text.parameters[name])) if name else ""  # As in "200,000".
    if digits.isdecimal():
        count = int(digits)
        if text.context and hasattr(catalog, "npgettext"):
            yield catalog.npgettext(text.context, one, many, count)
        yield catalog.ngettext(one, many, count)
    if one == many:
        yield catalog.gettext(one)


def translate(text: Message, said: Mapping[str, str], translations: Translations | None) -> str:
    """Fill the translated template with what is ``said`` for each parameter."""
    english = text.english
    if translations and english != "{text}":
        template = next((e for e in _entries(text, translations) if e != english), english)
        with suppress(LookupError, ValueError, AttributeError, TypeError):
            return template.format_map(said)
    return english.format_map(said)
