"""What a game is made of, and what code for both games may ask of one."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from importlib import import_module
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

import attrs

from boardrules._core.errors import BoardRulesError, Refusal, ValidationError
from boardrules._core.events import Event, Outcome
from boardrules._core.language import quote
from boardrules._core.notation import Verb
from boardrules._core.options import Option
from boardrules._core.player import Player
from boardrules._core.teaching import Explanation, Gesture
from boardrules._core.voice import Voice


@attrs.frozen
class Clause:
    """One numbered rule, under the permanent id that refusals, events and tests cite.

    A game's ``CLAUSES`` lists its whole rulebook.

    :param id: The game's prefix and a number, such as ``SM-5``.
    :param title: A few words on its subject.
    :param basis: ``text`` if the game's source states the rule, ``reading`` if the source can be
        read in several ways, or ``ours`` if the source is silent.
    :param text: The rule. Words between asterisks are this library's additions to the source.
    :param readings: The names of the options that change it.
    """

    id: str
    title: str
    basis: Literal["text", "reading", "ours"]
    text: str
    readings: tuple[str, ...] = ()
    _uses: tuple[str, ...] = attrs.field(default=(), init=False, eq=False, repr=False)
    """The ids of the other clauses that apply whenever this one does."""

    def _using(self, *ids: str) -> "Clause":
        clause = attrs.evolve(self)
        object.__setattr__(clause, "_uses", ids)
        return clause


def clauses_applied(clauses: Iterable[Clause], cited: Collection[str]) -> set[str]:
    """Add to the ids that events cite those of the clauses that applied along with them."""
    return {id for clause in clauses if clause.id in cited for id in (clause.id, *clause._uses)}


class Immutable:
    """Makes copying free, for values that nothing can change."""

    __slots__ = ()

    def __copy__(self) -> object:
        return self

    def __deepcopy__(self, memo: object) -> object:
        return self


class BaseState(Immutable):
    """Only the engine builds a state, so that none is invalid.

    Showing a state is the one way from the top of a game's package back up to its text and
    pictures, so it is looked up here and imported nowhere.
    """

    __slots__ = ()
    rules: object

    def __init__(self, *fields: object, **changes: object) -> None:
        raise BoardRulesError(
            "a state cannot be constructed or evolved, since its parts depend on each other; get "
            "one from new_game, apply or parse_position, or change its rules with with_rules"
        )

    @classmethod
    def _game(cls) -> ModuleType:
        return import_module(".".join(cls.__module__.split(".")[:2]))

    @classmethod
    def _require(cls, state: object) -> None:
        """Refuse anything else."""
        if not isinstance(state, cls):
            found = (
                f"one of {state._game().TITLE}" if isinstance(state, BaseState) else quote(state)
            )
            raise ValidationError(f"expected a state of {cls._game().TITLE}, not {found}") from None

    def __repr__(self) -> str:
        game = self._game()
        name = game.__name__.rpartition(".")[2]
        try:
            return f"{name}.parse_position({game.format_position(self)!r}, {self.rules!r})"
        except ValidationError as error:
            return f"<{name}.State: {error}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis from printing the storage. Any: the printer is its own, or IPython's."""
        printer.text(repr(self))

    def _repr_svg_(self) -> str:
        """Show the state as a picture in a notebook."""
        return str(self._game().draw_svg(self))


# Code for both games learns only at run time which one it has, and so which types these are.
StateOfGame: TypeAlias = Any
ActionOfGame: TypeAlias = Any
RulesOfGame: TypeAlias = Any


class GameState(Protocol):
    """What the states of both games show. Use it to annotate code that serves both.

    Exactly one of :attr:`to_move`, :attr:`roller` and :attr:`outcome` is not ``None``.
    """

    @property
    def rules(self) -> object:
        """The rules in force, as an instance of the game's ``Rules``."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` while it runs."""

    @property
    def is_chance(self) -> bool:
        """Whether a roll is due."""

    @property
    def to_move(self) -> Player | None:
        """Who must decide, or ``None`` if a roll is due or the game is over."""

    @property
    def roller(self) -> Player | None:
        """Whose roll is due, or ``None`` if no roll is."""

    if TYPE_CHECKING:

        @property
        def _types(self) -> tuple[StateOfGame, ActionOfGame]: ...


if TYPE_CHECKING:  # With defaults, `Simulation` alone is a whole annotation.
    import typing_extensions

    S = typing_extensions.TypeVar("S", bound=GameState, default=StateOfGame)
    A = typing_extensions.TypeVar("A", default=ActionOfGame)
else:
    S, A = TypeVar("S", bound=GameState), TypeVar("A")
S_co = TypeVar("S_co", bound=GameState, covariant=True)
A_co = TypeVar("A_co", covariant=True)


class RulesOrState(Protocol[S_co, A_co]):
    """Each game's ``Rules`` and ``State`` tell a type checker their state and action here.

    So one signature gives the caller their own game's types back, without an overload for each.
    """

    @property
    def _types(self) -> tuple[S_co, A_co]: ...


class StateOf(GameState, RulesOrState[S_co, A_co], Protocol):
    @property
    def _types(self) -> tuple[S_co, A_co]: ...


class RulesOf(Protocol[S, A]):
    """It is invariant, so two of them in one call must be of one game."""

    _types: tuple[S, A]
    _restricts: bool


class Game(Protocol[S, A]):
    """A game's module, as code that serves both games sees it.

    The modules :mod:`boardrules.smalte` and :mod:`boardrules.smolbatl` both fit this protocol, and
    their own functions give each game's details. The type parameters are the game's state and its
    action. Use the protocol in annotations, but do not implement it: later releases may add
    members.

    >>> from boardrules import Game, smalte, smolbatl
    >>> def opening_score(game: Game) -> tuple[int, int]:
    ...     return game.score(game.new_game())
    >>> opening_score(smalte), opening_score(smolbatl)
    ((0, 0), (20, 20))
    """

    @property
    def NAME(self) -> str:
        """The game's name in files and on the command line, such as ``smol-batl``."""

    @property
    def TITLE(self) -> str:
        """The game's name for people, such as ``Smol Batl``."""

    @property
    def CLAUSES(self) -> tuple[Clause, ...]:
        """The rulebook: every numbered rule, in order."""

    @property
    def OPTIONS(self) -> tuple[Option, ...]:
        """A description of each keyword that ``Rules`` takes."""

    # A third type parameter, for rules, would burden every signature that mentions a game.
    @property
    def Rules(self) -> type[RulesOfGame]:
        """The class of the game's rules. A house rule is a subclass of it."""

    @property
    def Reason(self) -> type[StrEnum]:
        """The enum of the ways in which the game can end."""

    def new_game(self, rules: RulesOfGame = None) -> S:
        """Start a game."""

    def parse_position(self, text: str, rules: RulesOfGame = None) -> S:
        """Read a position, which is a state written as text."""

    def format_position(self, state: S) -> str:
        """Write a state as text, without its rules."""

    def with_rules(self, state: S, rules: RulesOfGame) -> S:
        """Put a state under other rules, to see how play would go on there."""

    def with_limits(self, rules: RulesOfGame, *, start: S | None = None) -> RulesOfGame:
        """Make sure that automated play ends."""

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """List the decisions open to the player to move. Conceding is not listed."""

    def chance_outcomes(self, state: S) -> Iterator[tuple[A, Fraction]]:
        """List the results of the roll that is due."""

    def sample_chance(self, state: S, rng: Random) -> A:
        """Draw one result of the roll that is due, without playing it."""

    def why_illegal(self, state: S, action: A) -> Refusal | None:
        """Explain why an action is not allowed, without playing it."""

    def apply(self, state: S, action: A) -> S:
        """Play an action. To learn what happened too, use :meth:`transition`."""

    def transition(self, state: S, action: A) -> tuple[S, tuple[Event, ...]]:
        """Play an action, and report what happened. :meth:`apply` is faster."""

    def parse_action(self, text: str) -> A:
        """Read an action's notation. For a player's short forms, use :func:`interpret`."""

    def position_key(self, state: S) -> int:
        """Identify a state in a search's table of the states that it has seen."""

    def position_hash(self, state: S) -> int:
        """Hash a state for a table of fixed size."""

    def status(self, state: S, *, voice: Voice = ...) -> str:
        """Say who must do what, or how the game ended. :meth:`explain` says more."""

    def score(self, state: S) -> tuple[int, int]:
        """Give the number that each player keeps."""

    def caveat(self, rules: RulesOfGame, *, voice: Voice = ...) -> str | None:
        """Say what results under some rules assume, such as the faces of the dice."""

    def how_to_play(
        self, rules: RulesOfGame = None, *, voice: Voice = ...
    ) -> tuple[Explanation, ...]:
        """Teach the game to a new player."""

    def explain(self, state: S, *, voice: Voice = ...) -> Explanation:
        """Say what the current step asks for, or why the game ended as it did."""

    def gesture(self, state: S, action: A) -> Gesture:
        """Say which piece an action takes and where it goes, so that a player can point at it."""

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
        """Draw a state as a picture."""


AnyGame = Game[StateOfGame, ActionOfGame]


class Bounds(NamedTuple):
    """What no game under some rules exceeds."""

    decisions: int
    roll_results: int


@attrs.frozen(kw_only=True)
class Support(Generic[S, A]):
    """One game's private hooks. Keeping them off ``Game`` leaves them free to change."""

    credit: str
    terms: Mapping[str, str]
    """For each clause, what else a reader may call its subject: the source's words, or a club's."""

    # For record files.
    verbs: Mapping[str, Verb[A]]
    words: Collection[str]
    """Those that follow a verb, apart from numbers, cells and dice."""
    position_keys: Collection[str]
    score_name: str
    """What an ``expect`` line calls the game's ``score``."""
    score_clause: str
    turn_clause: str
    winning_clause: str
    open_position: Callable[[str, RulesOfGame], tuple[S, tuple[Event, ...]]]
    """``parse_position``, with the events of the automatic steps that it takes."""
    optional_actions: tuple[type, ...] = ()
    """The kinds of action in a step that a player may pass."""
    passing_action: A | None = None
    """The action that ends that step. People leave it unsaid."""
    passing_move: type | None = None
    """A kind of action that a reading allows in its place, and that other steps take too."""
    out_of_step: Collection[str] = ()
    """The codes of the refusals that say only that something else is due."""
    late_refusal: Callable[[S, A], Refusal | None] = lambda state, action: None
    """Why that step, had it not just ended, would refuse an action."""

    # For JSON.
    setup: type
    """The class that describes a state in a document."""
    describe: Callable[[S], object]
    build: Callable[[Any, RulesOfGame], S]  # Any: an instance of `setup`.
    """From a setup and rules to a state, with every check."""
    table: Callable[[S], object]
    """What a front end shows of a state."""

    # For simulations.
    dice_due: Callable[[S], object]
    """The sides of the dice that a due roll throws. Hashable, and equal only if the odds are."""
    length: Callable[[S], int]
    length_unit: str
    cut_short_by: StrEnum | None = None

    # For the adapters.
    decisions: Callable[[RulesOfGame], tuple[A, ...]]
    observe: Callable[[S, Player], dict[str, Sequence[float]]]
    bounds: Callable[[RulesOfGame], Bounds]
