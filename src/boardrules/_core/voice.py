"""Saying things in a player's language, with the players' names."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

import attrs

from boardrules._core.errors import IllegalActionError, ReplayError, ValidationError
from boardrules._core.language import MAX_NAME, Message, Translations, printable, quote, translate
from boardrules._core.player import PLAYERS, Player


def _shown(name: str) -> str:
    """A name is repeated in every sentence, so an endless one is cut."""
    return printable(name[:MAX_NAME]).strip() + "..." * (len(name) > MAX_NAME)


def _as_names(names: Sequence[str] | Mapping[str, str] | None) -> tuple[str, str]:
    given = [names.get(str(p), "") for p in PLAYERS] if isinstance(names, Mapping) else names
    match ("", "") if given is None else given:
        case [str(first), str(second)]:
            return _shown(first) or "p1", _shown(second) or "p2"
    raise ValidationError(f"expected a name for p1 and one for p2, not {quote(names)}")


def _require_catalog(voice: object, field: object, given: Translations | None) -> None:
    if given is not None and not callable(getattr(given, "gettext", None)):
        raise ValidationError(
            f"expected a catalog such as gettext.translation() returns, not {quote(given)}; "
            "give the players' names as Voice(names=...)"
        )


@attrs.frozen
class Voice:
    """Puts text for players into their language, with their names.

    Pass a voice to any function that takes ``voice``, or call :meth:`say`. ``Voice()`` speaks
    English and calls the players ``p1`` and ``p2``, as ``str`` does.

    :param translations: The catalog to use, or ``None`` for English. An entry that the catalog
        lacks or garbles stays English.
    :param names: The names of p1 and p2, as a pair or as a record's :attr:`~Record.notes`. A
        missing or empty name stays ``p1`` or ``p2``. A name is cut after 200 characters.
    :raises ValidationError: If ``translations`` is no catalog, or ``names`` has another shape.

    >>> from boardrules import Voice, smalte
    >>> smalte.status(smalte.new_game(), voice=Voice(names=("Ann", "Bo")))
    'Ann to roll'
    """

    translations: Translations | None = attrs.field(default=None, validator=_require_catalog)
    names: tuple[str, str] = attrs.field(default=None, kw_only=True, converter=_as_names)

    def say(self, thing: object) -> str:
        """Put something that the library returned or raised into words.

        :param thing: An event, outcome, refusal, problem, error or player, or a clause's text.
            Anything else is said as ``str`` says it.
        :returns: The text for a player.

        >>> from boardrules import Player, Voice, smalte
        >>> state = smalte.apply(smalte.new_game(), smalte.Concede(Player.P2))
        >>> Voice(names=("Ann", "Bo")).say(state.outcome)
        'Ann wins by concession'
        """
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
