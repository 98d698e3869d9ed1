"""What a game is made of. This package knows neither game."""

from boardrules._core.clause import Clause
from boardrules._core.events import Event, GameEnded, Log, game_ended
from boardrules._core.game import (
    A,
    ActionOfGame,
    AnyGame,
    Game,
    GameState,
    RulesOfGame,
    S,
    StateOfGame,
)
from boardrules._core.house_rules import Ruling, a_count, a_winner, yes_or_no
from boardrules._core.immutable import Immutable, thawed
from boardrules._core.importing import extra, import_named
from boardrules._core.notation import (
    MAX_TEXT_BYTES,
    Verb,
    check_text,
    choose,
    parse_number,
    parse_pair,
    parse_player,
    parse_with,
    position_lines,
)
from boardrules._core.numbers import (
    MAX_DIGITS,
    counted_from,
    mixed,
    require_writable,
    seed_of,
    whole,
)
from boardrules._core.options import (
    BaseRules,
    Count,
    Domain,
    Option,
    Reading,
    domains_of,
    options_of,
    require_rules,
    rules_or,
    values_of,
    with_options,
)
from boardrules._core.outcome import Concede, Outcome, who_conceded
from boardrules._core.player import OPPONENT, PLAYER_NAMES, PLAYERS, Player, as_player, replaced
from boardrules._core.state import BaseState
from boardrules._core.support import Bounds, Support
from boardrules._core.teaching import Explanation, Gesture, Paragraph, by_house_rule, conceded
from boardrules._core.voice import ENGLISH, Voice

__all__ = [
    "ENGLISH",
    "MAX_DIGITS",
    "MAX_TEXT_BYTES",
    "OPPONENT",
    "PLAYERS",
    "PLAYER_NAMES",
    "A",
    "ActionOfGame",
    "AnyGame",
    "BaseRules",
    "BaseState",
    "Bounds",
    "Clause",
    "Concede",
    "Count",
    "Domain",
    "Event",
    "Explanation",
    "Game",
    "GameEnded",
    "GameState",
    "Gesture",
    "Immutable",
    "Log",
    "Option",
    "Outcome",
    "Paragraph",
    "Player",
    "Reading",
    "RulesOfGame",
    "Ruling",
    "S",
    "StateOfGame",
    "Support",
    "Verb",
    "Voice",
    "a_count",
    "a_winner",
    "as_player",
    "by_house_rule",
    "check_text",
    "choose",
    "conceded",
    "counted_from",
    "domains_of",
    "extra",
    "game_ended",
    "import_named",
    "mixed",
    "options_of",
    "parse_number",
    "parse_pair",
    "parse_player",
    "parse_with",
    "position_lines",
    "replaced",
    "require_rules",
    "require_writable",
    "rules_or",
    "seed_of",
    "thawed",
    "values_of",
    "who_conceded",
    "whole",
    "with_options",
    "yes_or_no",
]
