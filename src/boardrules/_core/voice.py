"""Saying things in a player's language, with the players' names."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

import attrs

from boardrules._core.player import PLAYERS, Player
from boardrules._errors import IllegalActionError, ReplayError, ValidationError
from boardrules._language import Message, Translations, printable, quote, translate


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
        if isinstance(thing, Message):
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
        return self._filled(thing._message()) if hasattr(thing, "_message") else str(thing)

    def _filled(self, text: Message) -> str:
        # Plain text is a name or notation. Fields and colors are words.
        said = {
            name: value
            if isinstance(value, str) and not isinstance(value, StrEnum)
            else self.say(value)
            for name, value in text.parameters.items()
        }
        return translate(text, said, self.translations)


ENGLISH = Voice()
