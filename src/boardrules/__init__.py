"""A typed rules engine for the dice games Smalte and Smol Batl."""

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
