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
    """What the states of both games show. Use it to annotate code that serves both.

    Exactly one of :attr:`to_move`, :attr:`roller` and :attr:`outcome` is not ``None``.

    >>> from boardrules import GameState, smalte, smolbatl
    >>> def is_over(state: GameState) -> bool:
    ...     return state.outcome is not None
    >>> is_over(smalte.new_game()), is_over(smolbatl.new_game())
    (False, False)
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


S = TypeVar("S", bound=GameState)
A = TypeVar("A")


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
        """Start a game.

        :param rules: The game's rules, or ``None`` for the defaults.
        :returns: The state before the first roll.
        :raises ValidationError: If the rules are another game's.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.new_game().is_chance
        True
        """

    def parse_position(self, text: str, rules: RulesOfGame = None) -> S:
        r"""Read a position, which is a state written as text.

        :param text: The position, as :meth:`format_position` writes it.
        :param rules: The game's rules, or ``None`` for the defaults.
        :returns: The state that the text describes.
        :raises ValidationError: If the text is unreadable, or the position is invalid under the
            rules.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.parse_position("1 .\n. .", game.Rules(rows=2, columns=2)).roller
        Player.P2
        """

    def format_position(self, state: S) -> str:
        """Write a state as text, without its rules.

        :param state: The state to write.
        :returns: A position that :meth:`parse_position` reads back.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> print(game.format_position(game.new_game(game.Rules(rows=2, columns=3))), end="")
        . . .
        . . .
        """

    def with_rules(self, state: S, rules: RulesOfGame) -> S:
        """Put a state under other rules, to see how play would go on there.

        :param state: The state to carry over.
        :param rules: The rules that replace its own.
        :returns: The same table under those rules.
        :raises ValidationError: If the table is invalid under them.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.with_rules(game.new_game(), game.Rules(tie="first_wins")).rules.tie
        'first_wins'
        """

    def with_limits(self, rules: RulesOfGame, *, start: S | None = None) -> RulesOfGame:
        """Make sure that automated play ends.

        :param rules: The rules to limit.
        :param start: The state from which play begins, or ``None`` for a new game.
        :returns: The rules, with a round limit added if the game needs one and has none.

        >>> from boardrules import get_game
        >>> game = get_game("smol-batl")
        >>> game.with_limits(game.Rules()).round_limit
        200
        """

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """List the decisions open to the player to move. Conceding is not listed.

        :param state: The state in which to decide.
        :returns: The decisions. There are none if a roll is due or the game is over.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> state = game.apply(game.new_game(), game.parse_action("roll 3"))
        >>> len(game.legal_actions(state))
        36
        """

    def chance_outcomes(self, state: S) -> Iterator[tuple[A, Fraction]]:
        """List the results of the roll that is due. To draw one, use :meth:`sample_chance`.

        :param state: The state in which to roll.
        :returns: An iterator of each result with its exact probability. It is empty if no roll is
            due.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> next(game.chance_outcomes(game.new_game()))
        (Roll(color=1), Fraction(1, 6))
        """

    def sample_chance(self, state: S, rng: Random) -> A:
        """Draw one result of the roll that is due, without playing it.

        :param state: The state in which to roll.
        :param rng: The source of randomness. Seed it to repeat a game.
        :returns: The roll, as an action for :meth:`apply`.
        :raises BoardRulesError: If no roll is due.

        >>> from random import Random
        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> print(game.sample_chance(game.new_game(), Random(1)))
        roll 1
        """

    def why_illegal(self, state: S, action: A) -> Refusal | None:
        """Explain why an action is not allowed, without playing it.

        :param state: The state in which the action would be played.
        :param action: Any action of this game, a roll or a concession included.
        :returns: The refusal that :meth:`apply` would raise, or ``None`` if the action is legal.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.why_illegal(game.new_game(), game.parse_action("paint c3")).code
        'roll_due'
        """

    def apply(self, state: S, action: A) -> S:
        """Play an action. To learn what happened too, use :meth:`transition`.

        :param state: The state to play in. It does not change.
        :param action: Any action of this game, a roll or a concession included.
        :returns: The next state.
        :raises IllegalActionError: If the rules forbid the action.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.apply(game.new_game(), game.parse_action("roll 3")).to_move
        Player.P1
        """

    def transition(self, state: S, action: A) -> tuple[S, tuple[Event, ...]]:
        """Play an action, and report what happened. :meth:`apply` is faster.

        :param state: The state to play in. It does not change.
        :param action: Any action of this game, a roll or a concession included.
        :returns: The next state, and the events on the way to it, in order.
        :raises IllegalActionError: If the rules forbid the action.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> state, events = game.transition(game.new_game(), game.parse_action("roll 3"))
        >>> print(events[0])
        p1 rolls 3
        """

    def parse_action(self, text: str) -> A:
        """Read an action's notation. For a player's short forms, use :func:`interpret`.

        :param text: The notation, as ``str(action)`` writes it.
        :returns: The action, which may be illegal in a given state.
        :raises NotationError: If the text is no action of this game.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.parse_action("roll 3")
        Roll(color=3)
        """

    def position_key(self, state: S) -> int:
        """Identify a state in a search's table of the states that it has seen.

        :param state: The state to identify.
        :returns: A whole number of any size. Compare keys only under equal rules.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> start = game.new_game()
        >>> rolled = game.apply(start, game.parse_action("roll 3"))
        >>> game.position_key(start) == game.position_key(rolled)
        False
        """

    def position_hash(self, state: S) -> int:
        """Hash a state for a table of fixed size.

        :param state: The state to hash.
        :returns: 64 well-mixed bits. Unlike two values of :meth:`position_key`, two hashes can
            collide.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> 0 <= game.position_hash(game.new_game()) < 2**64
        True
        """

    def status(self, state: S, *, voice: Voice = ...) -> str:
        """Say who must do what, or how the game ended. :meth:`explain` says more.

        :param state: The state to describe.
        :param voice: The language, and the players' names.
        :returns: One line for a player.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.status(game.new_game())
        'p1 to roll'
        """

    def score(self, state: S) -> tuple[int, int]:
        """Give the number that each player keeps.

        :param state: The state to read.
        :returns: p1's number and p2's: the points received in Smalte, or the life in Smol Batl.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.score(game.new_game())
        (0, 0)
        """

    def caveat(self, rules: RulesOfGame, *, voice: Voice = ...) -> str | None:
        """Say what results under some rules assume, such as the faces of the dice.

        :param rules: The rules that the results came from.
        :param voice: The language, and the players' names.
        :returns: A warning to show beside the results, or ``None`` if none is needed.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.caveat(game.Rules()) is None
        True
        """

    def how_to_play(
        self, rules: RulesOfGame = None, *, voice: Voice = ...
    ) -> tuple[Explanation, ...]:
        """Teach the game to a new player.

        :param rules: The game's rules, or ``None`` for the defaults.
        :param voice: The language, and the players' names.
        :returns: A few short paragraphs that are true of those rules.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.how_to_play()[0].clauses
        ('SM-6',)
        """

    def explain(self, state: S, *, voice: Voice = ...) -> Explanation:
        """Say what the current step asks for, or why the game ended as it did.

        :param state: The state to explain.
        :param voice: The language, and the players' names.
        :returns: A few sentences, with the clauses behind them.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> game.explain(game.new_game()).clauses
        ('SM-3',)
        """

    def gesture(self, state: S, action: A) -> Gesture:
        """Say which piece an action takes and where it goes, so that a player can point at it.

        :param state: The state in which the action would be played.
        :param action: The action to describe.
        :returns: The spots of a drawing that the action involves.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> state = game.apply(game.new_game(), game.parse_action("roll 3"))
        >>> game.gesture(state, game.parse_action("paint c3")).places
        ('cell c3',)
        """

    def draw_text(
        self,
        state: S,
        *,
        color: bool = False,
        voice: Voice = ...,
        facing: Player | None = None,
        mark: Collection[str] = (),
    ) -> str:
        """Draw a state for a terminal.

        :param state: The state to draw.
        :param color: Whether to add ANSI color codes.
        :param voice: The language, and the players' names.
        :param facing: The player whose board is at the bottom in Smol Batl. ``None`` means p1.
        :param mark: The spots to highlight, as a :class:`Gesture` names them.
        :returns: The drawing, as lines of text.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> state = game.new_game()
        >>> game.status(state) in game.draw_text(state)
        True
        """

    def draw_svg(
        self,
        state: S,
        *,
        voice: Voice = ...,
        facing: Player | None = None,
        mark: Collection[str] = (),
        bare: bool = False,
    ) -> str:
        """Draw a state as a picture.

        :param state: The state to draw.
        :param voice: The language, and the players' names.
        :param facing: The player whose board is at the bottom in Smol Batl. ``None`` means p1.
        :param mark: The spots to highlight, as a :class:`Gesture` names them.
        :param bare: Whether to leave the status, and any key to the dice, to the page around it.
        :returns: A self-contained SVG document.

        >>> from boardrules import get_game
        >>> game = get_game("smalte")
        >>> 'data-spot="cell c3"' in game.draw_svg(game.new_game())
        True
        """


AnyGame = Game[StateOfGame, ActionOfGame]
