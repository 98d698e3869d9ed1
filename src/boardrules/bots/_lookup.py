"""Finding a bot by name."""

import os
from collections.abc import Callable
from random import Random
from typing import TypeAlias

from boardrules._core import ActionOfGame, StateOfGame, import_named
from boardrules._errors import ValidationError
from boardrules._language import quote, unknown
from boardrules.bots._careful import careful
from boardrules.bots._expert import expert
from boardrules.bots._learning.trained_bot import TrainedBot
from boardrules.bots._random import random

Bot: TypeAlias = Callable[[StateOfGame, Random], ActionOfGame]
"""``bot(state, rng) -> action``, for one game or for both."""

BUILT_IN: dict[str, Bot] = {"careful": careful, "random": random, "expert": expert}


def load_bot(bot: str | Bot) -> Bot:
    """Return a built-in bot, a saved one, or ``module:function``. Never pass a stranger's text."""
    if callable(bot):
        return bot
    if not isinstance(bot, str):
        raise ValidationError(f"expected a bot or its name, not {quote(bot)}")
    if bot in BUILT_IN:
        return BUILT_IN[bot]
    if bot.lower().endswith(".json") or os.path.isfile(bot):  # noqa: PTH113 - it never raises.
        return TrainedBot.load(bot)
    if ":" not in bot:
        raise ValidationError(unknown(bot, "bot", [*BUILT_IN, "FILE.json", "module:function"]))
    found = import_named(bot, "the bot")
    if not callable(found):
        raise ValidationError(f"the bot {quote(bot)} is not a function")
    return found


def name_of(bot: str | Bot) -> str:
    if isinstance(bot, str):
        return bot
    if isinstance(bot, TrainedBot):
        return "trained"
    own_name = f"{bot.__module__}:{getattr(bot, '__qualname__', type(bot).__name__)}"
    return next((name for name, known in BUILT_IN.items() if known is bot), own_name)
