"""Reading the parameters that several methods take, and bounding a batch's work."""

from contextvars import ContextVar
from random import Random
from typing import NamedTuple

from boardrules._core.errors import ValidationError
from boardrules._core.game import AnyGame, StateOfGame
from boardrules._core.language import Translations
from boardrules._core.voice import Voice
from boardrules._registry import game_of
from boardrules.records._documents import read_document, read_options, structure
from boardrules.records._header import HOUSE_KEY, KnownRules
from boardrules.records._json import expect, inside
from boardrules.records._transcript import Transcript

MAX_WORK = 6000
ANALYSIS = 1250
"""The work of one of the methods that can take seconds."""
EXPERT_MOVE = 100
ODDS_PER_UNIT = 10


class TooMuchWork(Exception):
    def __str__(self) -> str:
        return f"a batch does up to {MAX_WORK:,} units of work; send fewer requests at a time"


class Allowance:
    """What is left of a batch's work. No request needs all of it."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        """Pay for work before it is done."""
        if work > self._left:
            raise TooMuchWork
        self._left -= work


class Host(NamedTuple):
    """What the program that serves a batch has supplied, and the work that it still allows."""

    known: KnownRules
    translations: Translations | None
    allowance: Allowance


HOST = ContextVar[Host]("host")


def state(value: object, name: str = "state") -> StateOfGame:
    with inside(name):
        return read_document(value, HOST.get().known, "state")


def transcript(text: object, name: str = "text", source: str | None = None) -> Transcript:
    with inside(name):
        return Transcript.loads(expect(text, str), source=source, house_rules=HOST.get().known)


def options(game: AnyGame, value: object, house_rules: type | None = None) -> dict[str, object]:
    """Read options, among which ``house_rules`` is a class's name, or null for the standard.

    Without that key, they are options of the class that a record names.
    """
    with inside("options"):
        given = dict({} if value is None else expect(value, dict))
        if HOUSE_KEY not in given:
            return read_options(house_rules or game.Rules, given)
        with inside(HOUSE_KEY):
            name = given.pop(HOUSE_KEY)
            cls = game.Rules if name is None else HOST.get().known.find(game, expect(name, str))
        return read_options(cls, given) | {HOUSE_KEY: cls}


def voice(names: object = None) -> Voice:
    with inside("names"):
        pair = None if names is None else structure(names, tuple[str, str])
    return Voice(HOST.get().translations, names=pair)


def _seed_text(seed: object) -> bytes:
    with inside("seed"):
        # As text, because Random gives -1 and 1 the same dice.
        text = seed if isinstance(seed, str) else str(expect(seed, int))
    return text.encode(errors="backslashreplace")


def rng(seed: object, state: StateOfGame) -> Random:
    """No position comes twice in a game, so one seed gives all of it independent dice."""
    return Random(_seed_text(seed) + game_of(state).format_position(state).encode())


def seed(value: object) -> int:
    """A whole number gives the answers that it gives in Python."""
    return value if type(value) is int else Random(_seed_text(value)).getrandbits(32)


def number(value: object, name: str, least: int, most: int) -> int:
    with inside(name):
        found = expect(value, int)
        if not least <= found <= most:
            raise ValidationError(f"expected a number from {least} to {most}")
    return found


def texts(value: object, name: str) -> tuple[str, ...]:
    with inside(name):
        found: tuple[str, ...] = structure([] if value is None else value, tuple[str, ...])
    return found
