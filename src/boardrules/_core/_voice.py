"""Saying things in a player's language, with the players' names."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Protocol

import attrs

from boardrules._core._errors import IllegalActionError, ReplayError, ValidationError
from boardrules._core._phrases import Words
from boardrules._core._player import PLAYERS, Player
from boardrules._core._words import printable, quote


class Translations(Protocol):
    """A catalog, such as ``gettext.translation`` returns."""

    def gettext(self, message: str, /) -> str:
        """Translate one entry."""

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        """Translate an entry that depends on a count."""


def _as_names(names: Sequence[str] | Mapping[str, str] | None) -> tuple[str, str]:
    given = [names.get(str(p), "") for p in PLAYERS] if isinstance(names, Mapping) else names
    match ("", "") if given is None else given:
        case [str(first), str(second)]:
            return printable(first).strip() or "p1", printable(second).strip() or "p2"
    raise ValidationError(f"expected a name for p1 and one for p2, not {quote(names)}")


@attrs.frozen
class Voice:
    """Says what players read. With no arguments it says it as ``str`` does."""

    translations: Translations | None = None
    """The catalog in place of the English. An entry that it lacks or garbles stays English."""
    names: tuple[str, str] = attrs.field(default=None, kw_only=True, converter=_as_names)
    """p1's and p2's, given as a pair or as a record's ``notes``."""

    def say(self, thing: object) -> str:
        """Say an event, outcome, refusal, problem, error or player, or a clause's text."""
        if isinstance(thing, Words):
            return self._filled(thing)
        if isinstance(thing, IllegalActionError):
            return self.say(thing.refusal)
        if isinstance(thing, ValidationError):
            return "\n".join(map(self.say, thing.problems))
        if isinstance(thing, ReplayError):
            return self.say(thing.problem)
        if isinstance(thing, Player):
            return self.names[thing]
        if isinstance(thing, str):
            return (
                self.translations.gettext(str(thing)) if self.translations and thing else str(thing)
            )
        return self._filled(thing._words()) if hasattr(thing, "_words") else str(thing)

    def _filled(self, words: Words) -> str:
        # Plain text is a name or notation. Fields and colors are words.
        said = {
            name: value
            if isinstance(value, str) and not isinstance(value, StrEnum)
            else self.say(value)
            for name, value in words.parameters.items()
        }
        count = words.parameters.get("count")
        english = words.many if words.many and count != 1 else words.template
        if self.translations and english != "{text}":
            if words.many and isinstance(count, int):
                template = self.translations.ngettext(words.template, words.many, count)
            else:
                template = self.translations.gettext(english)
            with suppress(LookupError, ValueError, AttributeError, TypeError):
                return template.format_map(said)
        return english.format_map(said)


ENGLISH = Voice()
