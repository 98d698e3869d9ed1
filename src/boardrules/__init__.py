"""A typed rules engine for the dice games Smalte and Smol Batl.

Each game is a module with the same functions: :mod:`boardrules.smalte` and
:mod:`boardrules.smolbatl`. This module holds what the games share. :class:`Record` keeps a game's
history and saves it. :class:`Voice` puts events into a player's words. :class:`Game` types code
that serves both games.

:mod:`boardrules.bots` plays, :mod:`boardrules.analysis` settles disputes about rules, and
:mod:`boardrules.rpc` serves front ends in other languages.

>>> from boardrules import smalte
>>> state = smalte.apply(smalte.new_game(), smalte.parse_action("roll 3"))
>>> state.to_move
Player.P1
"""

from importlib import import_module
from typing import TYPE_CHECKING

from boardrules._core import (
    Clause,
    Event,
    Explanation,
    Game,
    GameEnded,
    GameState,
    Gesture,
    Option,
    Outcome,
    Player,
    Voice,
    combine,
)
from boardrules._errors import (
    BoardRulesError,
    HouseRuleError,
    IllegalActionError,
    NotationError,
    Problem,
    Refusal,
    ReplayError,
    ValidationError,
)
from boardrules._language import Translations

if TYPE_CHECKING:
    from boardrules._json import from_json, json_schema, to_json
    from boardrules._prompt import interpret
    from boardrules._records import Line, Moment, Record, RecordStep, Transcript, parse_options
    from boardrules._registry import game_of, get_game

__all__ = [
    "BoardRulesError",
    "Clause",
    "Event",
    "Explanation",
    "Game",
    "GameEnded",
    "GameState",
    "Gesture",
    "HouseRuleError",
    "IllegalActionError",
    "Line",
    "Moment",
    "NotationError",
    "Option",
    "Outcome",
    "Player",
    "Problem",
    "Record",
    "RecordStep",
    "Refusal",
    "ReplayError",
    "Transcript",
    "Translations",
    "ValidationError",
    "Voice",
    "combine",
    "from_json",
    "game_of",
    "get_game",
    "interpret",
    "json_schema",
    "parse_options",
    "to_json",
]

# Loaded on first use, so that importing one game pays for neither the other nor the records.
_HOMES = {
    "_registry": ("game_of", "get_game"),
    "_prompt": ("interpret",),
    "_records": ("Line", "Moment", "Record", "RecordStep", "Transcript", "parse_options"),
    "_json": ("from_json", "json_schema", "to_json"),
}

if not TYPE_CHECKING:  # Hidden from mypy, which would otherwise accept any misspelled name.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
