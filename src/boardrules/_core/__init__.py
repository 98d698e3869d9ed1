"""What a game is made of. This package knows neither game."""

from boardrules._core.cache import Cache, Memo
from boardrules._core.clause import Clause, clauses_applied
from boardrules._core.combining import combine
from boardrules._core.events import Concede, Event, GameEnded, Outcome, game_ended, who_conceded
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
from boardrules._core.house_rules import Ruling, a_count, a_player, a_winner, yes_or_no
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
    Count,
    Domain,
    Option,
    Reading,
    domains_of,
    options_of,
    values_of,
)
from boardrules._core.own_words import house_words
from boardrules._core.player import OPPONENT, PLAYER_NAMES, PLAYERS, Player, as_player, replaced
from boardrules._core.rules import (
    JOINER,
    BaseRules,
    credit,
    forbidding,
    house_name,
    house_rule,
    overridden_in,
    own_options,
    own_values,
    parts_of,
    parts_overriding,
    require_rules,
    rules_or,
    rulings_of,
    standard_of,
    standard_values,
    with_options,
)
from boardrules._core.state import BaseState, Immutable, thawed
from boardrules._core.support import Bounds, Support
from boardrules._core.teaching import (
    Explanation,
    Gesture,
    Paragraph,
    Part,
    by_house_rule,
    conceded,
    lesson,
)
from boardrules._core.voice import ENGLISH, Voice
