"""Finding a bot by name."""

import os
from collections.abc import Callable, Iterable
from random import Random
from typing import TypeAlias

from boardrules._core import ActionOfGame, RulesOfGame, StateOfGame, import_named
from boardrules._errors import ValidationError
from boardrules._language import quote, unknown
from boardrules._records import changed_options
from boardrules._registry import game_of_rules
from boardrules.bots._careful import careful
from boardrules.bots._expert import expert, fallback
from boardrules.bots._learning.trained_bot import TrainedBot
from boardrules.bots._random import random

Bot: TypeAlias = Callable[[StateOfGame, Random], ActionOfGame]
"""``bot(state, rng) -> action``, for one game or for both."""

BUILT_IN: dict[str, Bot] = {"careful": careful, "random": random, "expert": expert}


def load_bot(name: str) -> Bot:
    """Return a built-in bot, a saved one, or ``module:function``. Never pass a stranger's text."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name.lower().endswith(".json") or os.path.isfile(name):  # noqa: PTH113 - it never raises.
        return TrainedBot.load(name)
    if ":" not in name:
        raise ValidationError(unknown(name, "bot", [*BUILT_IN, "FILE.json", "module:function"]))
    found = import_named(name, "the bot")
    if not callable(found):
        raise ValidationError(f"the bot {quote(name)} is not a function")
    return found


def as_bot(bot: str | Bot) -> Bot:
    if not (isinstance(bot, str) or callable(bot)):
        raise ValidationError(f"expected a bot or its name, not {quote(bot)}")
    return load_bot(bot) if isinstance(bot, str) else bot


def portable(bot: str | Bot) -> str | Bot:
    """Return what a worker can play by: it may import a name, but may not see our files."""
    found = as_bot(bot)
    return found if isinstance(found, TrainedBot) else bot


def name_of(bot: str | Bot) -> str:
    if isinstance(bot, str):
        return bot
    if isinstance(as_bot(bot), TrainedBot):
        return "trained"
    own_name = f"{bot.__module__}:{getattr(bot, '__qualname__', type(bot).__name__)}"
    return next((name for name, known in BUILT_IN.items() if known is bot), own_name)


def notes_on(seats: Iterable[tuple[str | Bot, RulesOfGame]]) -> tuple[str, ...]:
    """Say which bots meet rules that they did not learn, and refuse any of the other game."""
    notes = []
    for bot, rules in seats:
        found, game = as_bot(bot), game_of_rules(rules)
        if isinstance(found, TrainedBot) and game_of_rules(found.rules) is not game:
            raise ValidationError(f"the bot {quote(name_of(bot))} does not play {game.TITLE}")
        usual = changed_options(game, game.with_limits(game.Rules()))
        changed = (option for option in changed_options(game, rules) if option not in usual)
        under = f"Under {', '.join(changed) or 'the default rules'}, which it did not learn,"
        if found is expert and (other := fallback(rules)):
            notes.append(f"{under} expert falls back on {other}.")
        elif isinstance(found, TrainedBot) and not found.knows(rules):
            notes.append(f"{under} {name_of(bot)} plays as if under its own rules.")
    return tuple(dict.fromkeys(notes))
