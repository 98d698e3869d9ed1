"""Saying a message in the language of a gettext catalog."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

from boardrules._language.messages import Message


class Translations(Protocol):
    """A catalog, such as ``gettext.translation`` returns."""

    def gettext(self, message: str, /) -> str:
        """Translate one entry."""

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        """Translate an entry that depends on a count."""


def translate(text: Message, said: Mapping[str, str], translations: Translations | None) -> str:
    """Fill the translated template with what is ``said`` for each parameter."""
    count = text.parameters.get("count")
    english = text.many if text.many and count != 1 else text.template
    if translations and english != "{text}":
        if text.many and isinstance(count, int):
            template = translations.ngettext(text.template, text.many, count)
        else:
            template = translations.gettext(english)
        with suppress(LookupError, ValueError, AttributeError, TypeError):
            return template.format_map(said)
    return english.format_map(said)
