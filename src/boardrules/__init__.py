"""A typed rules engine for the dice games Smalte and Smol Batl.

Each game is a module with the same functions: :mod:`boardrules.smalte` and
:mod:`boardrules.smolbatl`. This module holds what the games share. :class:`Record` keeps a game's
history and saves it. :class:`Match` hosts a game between people who are not trusted. :class:`Voice`
puts events into a player's words. :class:`Game` types code that serves both games.

:mod:`boardrules.bots` plays, :mod:`boardrules.analysis` settles disputes about rules, and
:mod:`boardrules.rpc` serves front ends in other languages.

>>> from boardrules import smalte
>>> state = smalte.apply(smalte.new_game(), smalte.parse_action("roll 3"))
>>> state.to_move
Player.P1
"""

from importlib import import_module
from typing import TYPE_CHECKING

from boardrules._core.errors import (
    BoardRulesError,
    HouseRuleError,
    IllegalActionError,
    Interrupted,
    MatchError,
    NotationError,
    Problem,
    Refusal,
    ReplayError,
    ValidationError,
)
from boardrules._core.events import Event, GameEnded, Outcome
from boardrules._core.game import Clause, Game, GameState
from boardrules._core.importing import publish as _publish
from boardrules._core.language import Translations
from boardrules._core.options import Option
from boardrules._core.player import Player
from boardrules._core.rules import combine
from boardrules._core.teaching import Explanation, Gesture
from boardrules._core.voice import Voice

if TYPE_CHECKING:
    from boardrules._registry import game_of, get_game
    from boardrules.records._documents import from_json, json_schema, to_json
    from boardrules.records._header import parse_options
    from boardrules.records._match import Match
    from boardrules.records._parser import Line
    from boardrules.records._record import Record, RecordStep
    from boardrules.records._transcript import Moment, Transcript
    from boardrules.records._typed import interpret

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
    "Interrupted",
    "Line",
    "Match",
    "MatchError",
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
_publish(__name__, globals())

# Loaded on first use, so that importing one game pays for neither the other nor the records.
_HOMES = {
    "_registry": ("game_of", "get_game"),
    "records._typed": ("interpret",),
    "records._header": ("parse_options",),
    "records._match": ("Match",),
    "records._parser": ("Line",),
    "records._record": ("Record", "RecordStep"),
    "records._transcript": ("Moment", "Transcript"),
    "records._documents": ("from_json", "json_schema", "to_json"),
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
