"""Finding a game by its name or by one of its states."""

from typing import Literal, TypeAlias, TypeGuard, get_args, overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.game import ActionOfGame, AnyGame, Game, GameState, StateOfGame, Support
from boardrules._core.language import as_name, phrase, quote, unknown
from boardrules._core.rules import BaseRules
from boardrules.smalte import _support as smalte_support
from boardrules.smolbatl import _support as smolbatl_support

Smalte = Game[smalte.State, smalte.Action]
SmolBatl = Game[smolbatl.State, smolbatl.Action]
AnySupport = Support[StateOfGame, ActionOfGame]
AnyRules: TypeAlias = smalte.Rules | smolbatl.Rules

GAMES: dict[str, AnyGame] = {smalte.NAME: smalte, smolbatl.NAME: smolbatl}
_BY_STATE: dict[type, AnyGame] = {smalte.State: smalte, smolbatl.State: smolbatl}
ACTION_KINDS: dict[str, tuple[type, ...]] = {
    smalte.NAME: get_args(smalte.Action),
    smolbatl.NAME: get_args(smolbatl.Action),
}
ROLL_KINDS = smalte.Roll, smolbatl.Roll, smolbatl.Start
_SUPPORTS: dict[str, AnySupport] = {
    smalte.NAME: smalte_support.SUPPORT,
    smolbatl.NAME: smolbatl_support.SUPPORT,
}


@overload
def get_game(name: Literal["smalte"]) -> Smalte: ...
@overload
def get_game(name: Literal["smol-batl"]) -> SmolBatl: ...
@overload
def get_game(name: str) -> AnyGame: ...
def get_game(name: str) -> AnyGame:
    """Find a game by its name. If you have a state, use :func:`game_of`.

    :param name: ``smalte`` or ``smol-batl``. Case and separators do not matter.
    :returns: The game's module.
    :raises ValidationError: If there is no such game.

    >>> from boardrules import get_game
    >>> get_game("Smol Batl").NAME
    'smol-batl'
    """
    letters = as_name(phrase(name)).replace("_", "") if isinstance(name, str) else None
    for known, game in GAMES.items():
        if letters == known.replace("-", ""):
            return game
    raise ValidationError(unknown(name, "game", GAMES))


@overload
def game_of(state: smalte.State) -> Smalte: ...
@overload
def game_of(state: smolbatl.State) -> SmolBatl: ...
@overload
def game_of(state: GameState) -> AnyGame: ...
def game_of(state: GameState) -> AnyGame:
    """Find the game that a state belongs to, in code that serves both games.

    :returns: The game's module.
    :raises ValidationError: If the value is no state.

    >>> from boardrules import game_of, smolbatl
    >>> game_of(smolbatl.new_game()).TITLE
    'Smol Batl'
    """
    if not is_state(state):
        raise ValidationError(f"expected a game's state, not {quote(state)}")
    return _BY_STATE[type(state)]


def is_state(value: object) -> TypeGuard[GameState]:
    return type(value) in _BY_STATE


def support_of(game: AnyGame) -> AnySupport:
    return _SUPPORTS[game.NAME]


def game_of_rules(rules: object) -> AnyGame:
    for game in GAMES.values():
        if isinstance(rules, game.Rules):
            return game
    raise ValidationError(f"expected a game's Rules, not {quote(rules)}")


def as_game(game: AnyGame | str) -> AnyGame:
    return game if game in GAMES.values() and not isinstance(game, str) else get_game(str(game))


def start_of(start: object) -> StateOfGame:
    """Return a state as it is, or a new game under rules."""
    if not (is_state(start) or isinstance(start, BaseRules)):
        raise ValidationError(f"expected a game's Rules or a state, not {quote(start)}")
    return start if is_state(start) else game_of_rules(start).new_game(start)
