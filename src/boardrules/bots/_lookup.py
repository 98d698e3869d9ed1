"""Finding a bot by name."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from boardrules._core._errors import ValidationError
from boardrules._core._game import ActionOfGame, StateOfGame
from boardrules._core._importing import import_named
from boardrules._core._words import quote, unknown
from boardrules.bots._careful import careful
from boardrules.bots._random import random

Bot: TypeAlias = Callable[[StateOfGame, Random], ActionOfGame]
"""``bot(state, rng) -> action``, for one game or for both."""

BUILT_IN: dict[str, Bot] = {"careful": careful, "random": random}


def load_bot(name: str) -> Bot:
    """Return a built-in bot, or import ``module:function``. Never pass it a stranger's text."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if ":" not in name:
        raise ValidationError(unknown(name, "bot", [*BUILT_IN, "module:function"]))
    found = import_named(name, "the bot")
    if not callable(found):
        raise ValidationError(f"the bot {quote(name)} is not a function")
    return found
