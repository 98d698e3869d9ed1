"""What generic code may ask of any game."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from fractions import Fraction
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

from boardrules._core.clause import Clause
from boardrules._core.events import Event, Outcome
from boardrules._core.options import Option
from boardrules._core.player import Player
from boardrules._core.teaching import Explanation, Gesture
from boardrules._core.voice import Voice
from boardrules._errors import Refusal

# Code for both games learns only at run time which one it has, and so which types these are.
StateOfGame: TypeAlias = Any
ActionOfGame: TypeAlias = Any
RulesOfGame: TypeAlias = Any


class GameState(Protocol):
    """What every state shows. Exactly one of ``to_move``, ``roller`` and ``outcome`` is set."""

    @property
    def rules(self) -> object:
        """The game's ``Rules``."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` while it runs."""

    @property
    def is_chance(self) -> bool:
        """Whether a roll is due."""

    @property
    def to_move(self) -> Player | None:
        """Who must decide."""

    @property
    def roller(self) -> Player | None:
        """Whose roll is due."""


S = TypeVar("S", bound=GameState)
A = TypeVar("A")


class Game(Protocol[S, A]):
    """A game's module, seen by code that serves both. ``S`` is its state and ``A`` its action.

    Use it in annotations, but do not implement it: later releases may add members.
    """

    @property
    def NAME(self) -> str:
        """The name in files and on the command line."""

    @property
    def TITLE(self) -> str:
        """The name in print."""

    @property
    def CLAUSES(self) -> tuple[Clause, ...]:
        """The rulebook."""

    @property
    def OPTIONS(self) -> tuple[Option, ...]:
        """The keywords of ``Rules``."""

    # A third type parameter, for rules, would burden every signature that mentions a game.
    @property
    def Rules(self) -> type[RulesOfGame]:
        """The class of its rules."""

    @property
    def Reason(self) -> type[StrEnum]:
        """The ways in which it can end."""

    def new_game(self, rules: RulesOfGame = None) -> S:
        """Return the state before the first roll."""

    def parse_position(self, text: str, rules: RulesOfGame = None) -> S:
        """Return the state that a position text describes."""

    def format_position(self, state: S) -> str:
        """Write a state as a position text."""

    def with_rules(self, state: S, rules: RulesOfGame) -> S:
        """Return the same position under other rules."""

    def with_limits(self, rules: RulesOfGame, *, start: S | None = None) -> RulesOfGame:
        """Return rules under which automated play is sure to end."""

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """List the decisions."""

    def chance_outcomes(self, state: S) -> Iterator[tuple[A, Fraction]]:
        """Yield the results of the roll that is due, with their odds."""

    def sample_chance(self, state: S, rng: Random) -> A:
        """Draw one result of the roll that is due."""

    def why_illegal(self, state: S, action: A) -> Refusal | None:
        """Say why an action is illegal, or return ``None``."""

    def apply(self, state: S, action: A) -> S:
        """Return the next state."""

    def transition(self, state: S, action: A) -> tuple[S, tuple[Event, ...]]:
        """Return the next state and all that happened on the way."""

    def parse_action(self, text: str) -> A:
        """Read an action's notation."""

    def position_key(self, state: S) -> int:
        """Return a key for transposition tables."""

    def position_hash(self, state: S) -> int:
        """Return 64 well-mixed bits, for tables of fixed size."""

    def status(self, state: S, *, voice: Voice = ...) -> str:
        """Say who must do what, or how the game ended."""

    def score(self, state: S) -> tuple[int, int]:
        """Return the number that each player keeps: points received, or life."""

    def caveat(self, rules: RulesOfGame, *, voice: Voice = ...) -> str | None:
        """Return what a reader of results under these rules must be told, if anything."""

    def how_to_play(
        self, rules: RulesOfGame = None, *, voice: Voice = ...
    ) -> tuple[Explanation, ...]:
        """Teach the game in a few short paragraphs."""

    def explain(self, state: S, *, voice: Voice = ...) -> Explanation:
        """Say what the current step asks for, or why the game ended as it did."""

    def gesture(self, state: S, action: A) -> Gesture:
        """Say which piece an action takes, and where it goes."""

    def draw_text(
        self,
        state: S,
        *,
        color: bool = False,
        voice: Voice = ...,
        facing: Player | None = None,
        mark: Collection[str] = (),
    ) -> str:
        """Draw a state for a terminal."""

    def draw_svg(
        self,
        state: S,
        *,
        voice: Voice = ...,
        facing: Player | None = None,
        mark: Collection[str] = (),
        bare: bool = False,
    ) -> str:
        """Draw a state as a self-contained SVG document."""


AnyGame = Game[StateOfGame, ActionOfGame]
