"""A game so far, always legal."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any, Generic, TypeVar, overload

import attrs

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import BoardRulesError, ReplayError, ValidationError, invalid
from boardrules._core.events import Concede, Event
from boardrules._core.game import (
    A,
    ActionOfGame,
    AnyGame,
    Game,
    GameState,
    Immutable,
    S,
    StateOfGame,
)
from boardrules._core.language import verbatim
from boardrules._core.notation import check_text
from boardrules._core.player import Player, as_player
from boardrules._registry import as_game, game_of
from boardrules.records._files import StrPath, read_file, source_name, write_file
from boardrules.records._header import (
    RESULT_KEY,
    HouseRules,
    option_texts,
)
from boardrules.records._hosting import Hosting
from boardrules.records._notes import Notes, check_notes, write_note
from boardrules.records._parser import FORMAT, MAX_ACTIONS, TOO_MANY_ACTIONS, Line, Parsed, parse
from boardrules.records._replay import (
    Kind,
    follow,
    last_inferred,
    require_result,
    rules_of,
    start_of_file,
)

# For static methods. To pyright, the class's own type variables are unknown there.
T = TypeVar("T", bound=GameState)
B = TypeVar("B")


@attrs.frozen
class RecordStep(Generic[S, A]):
    """One action of a record, and what came of it. :meth:`Record.steps` yields these.

    :param before: The state that the action was played in.
    :param action: What was played.
    :param after: The next state.
    :param events: All that happened between the two states, in order.
    """

    before: S
    action: A
    after: S
    events: tuple[Event, ...]


@attrs.frozen(eq=False, repr=False, weakref_slot=False)
class _Link(Generic[S, A]):
    """Records share their past as a chain, so that ``play`` and ``undo`` take constant time."""

    previous: "_Link[S, A] | None"
    action: A
    state: S
    count: int
    roll_count: int


@attrs.frozen(init=False, eq=False, repr=False, match_args=False, getstate_setstate=False)
class Record(Immutable, Generic[S, A]):
    """A game so far: a start, and the actions played from it.

    A state has no history, so keep a record to undo, save or review a game. A record is immutable
    and always legal. To read a file that may break the rules, use :class:`Transcript`.

    :param start: The state before the first action. It need not be a new game.
    :param notes: Free text under any of the names ``p1``, ``p2``, ``event``, ``date`` and ``note``.
        ``None`` means no notes.
    :ivar opening_events: What led from a file's position to ``start``, such as the battle of
        ``step: battle``. Records compare, and are saved, without these events.
    :raises ValidationError: If ``start`` is no state, or a note has another name or is no text.

    >>> from boardrules import Record, smalte
    >>> record = Record(smalte.new_game(), {"p1": "Ann"})
    >>> record = record.play(smalte.Roll(3)).play(smalte.parse_action("paint c3"))
    >>> record.state.roller
    Player.P2
    >>> Record.loads(record.dumps()) == record
    True
    """

    start: S
    opening_events: tuple[Event, ...] = attrs.field(init=False)
    _notes: Notes
    _hosting: Hosting = attrs.field(init=False)
    # Not an init field, so that pretty-printers do not walk down the chain.
    _last: _Link[S, A] | None = attrs.field(init=False)
    # Kept here and not in the chain, so that a long game does not hold all of its events.
    _last_events: tuple[Event, ...] | None = attrs.field(init=False)

    @overload
    def __init__(
        self: "Record[smalte.State, smalte.Action]",
        start: smalte.State,
        notes: Mapping[str, str] | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self: "Record[smolbatl.State, smolbatl.Action]",
        start: smolbatl.State,
        notes: Mapping[str, str] | None = None,
    ) -> None: ...
    @overload
    def __init__(self, start: S, notes: Mapping[str, str] | None = None) -> None: ...
    def __init__(self, start: StateOfGame, notes: Mapping[str, str] | None = None) -> None:
        game_of(start)
        self._fill(start, (), check_notes(notes or {}), Hosting(), None)

    def _fill(
        self,
        start: S,
        events: tuple[Event, ...],
        notes: Notes,
        hosting: Hosting,
        last: _Link[S, A] | None,
    ) -> "Record[S, A]":
        object.__setattr__(self, "start", start)
        object.__setattr__(self, "opening_events", events)
        object.__setattr__(self, "_notes", notes)
        object.__setattr__(self, "_hosting", hosting)
        object.__setattr__(self, "_last", last)
        object.__setattr__(self, "_last_events", None)
        return self

    def _with(self, notes: Notes, last: _Link[S, A] | None) -> "Record[S, A]":
        twin = object.__new__(type(self))
        return twin._fill(self.start, self.opening_events, notes, self._hosting, last)

    def _hosted(self, hosting: Hosting) -> "Record[S, A]":
        twin = object.__new__(type(self))
        return twin._fill(self.start, self.opening_events, self._notes, hosting, self._last)

    def _extended(self, action: A, state: S) -> "Record[S, A]":
        if self._count >= MAX_ACTIONS and not isinstance(action, Concede):  # A game can always end.
            raise ValidationError(TOO_MANY_ACTIONS)
        rolls = self.roll_count + (self.state.is_chance and not isinstance(action, Concede))
        return self._with(self._notes, _Link(self._last, action, state, self._count + 1, rolls))

    @property
    def _count(self) -> int:
        return self._last.count if self._last else 0

    def _newest_first(self) -> Iterator[_Link[S, A]]:
        link = self._last
        while link:
            yield link
            link = link.previous

    def _before(self, link: _Link[S, A]) -> S:
        return link.previous.state if link.previous else self.start

    @property
    def game(self) -> Game[S, A]:
        """The game's module."""
        return game_of(self.start)

    @property
    def state(self) -> S:
        """The state after the last action."""
        return self._last.state if self._last else self.start

    @property
    def actions(self) -> tuple[A, ...]:
        """Every action, rolls included. The tuple is built on each use."""
        return tuple(link.action for link in self._newest_first())[::-1]

    @property
    def last_events(self) -> tuple[Event, ...]:
        """What the last action caused, in order. It is empty if the record has no action.

        :meth:`play` keeps these events, so reading them applies nothing. Any other record, such as
        one from :meth:`undo` or :meth:`load`, works them out from its last action alone.
        """
        if self._last and self._last_events is None:
            return self.game.transition(self.undo().state, self._last.action)[1]
        return self._last_events or ()

    @property
    def roll_count(self) -> int:
        """How many of the actions are rolls. Reading it takes constant time."""
        return self._last.roll_count if self._last else 0

    @property
    def notes(self) -> Mapping[str, str]:
        """Free text under any of the names ``p1``, ``p2``, ``event``, ``date`` and ``note``."""
        return MappingProxyType(dict(self._notes))

    def with_notes(self, **notes: str) -> "Record[S, A]":
        """Add notes to the record, or replace some.

        :param notes: Free text under any of the names ``p1``, ``p2``, ``event``, ``date`` and
            ``note``.
        :returns: A record of the same game, with these notes and its other ones.
        :raises ValidationError: If a note has another name, or is no text.
        """
        return self._with(check_notes({**self.notes, **notes}), self._last)

    def steps(self) -> Iterator[RecordStep[S, A]]:
        r"""Go through the game from its start, to tell or to show what happened.

        :returns: An iterator with one step for each action, rolls included.

        >>> from boardrules import Record
        >>> record = Record.loads("game: smalte\nroll 3\npaint c3")
        >>> for step in record.steps():
        ...     print(*step.events)
        p1 rolls 3
        p1 paints c3 with 3
        """
        return self._last_steps(self._count)

    def _last_steps(self, count: int) -> Iterator[RecordStep[S, A]]:
        for link in reversed([*islice(self._newest_first(), count)]):
            before = self._before(link)
            yield RecordStep(before, link.action, *self.game.transition(before, link.action))

    def play(self, action: A) -> "Record[S, A]":
        """Play one more action. This record does not change.

        :param action: Any action of this game, a roll or a concession included.
        :returns: The longer record. Its :attr:`last_events` tell what the action caused.
        :raises IllegalActionError: If the rules forbid the action.
        :raises ValidationError: If the record already holds 200,000 actions, which is the limit.
            A concession is still taken then.

        >>> from boardrules import Record, smalte
        >>> Record(smalte.new_game()).play(smalte.Roll(3)).actions
        (Roll(color=3),)
        """
        state, events = self.game.transition(self.state, action)
        record = self._extended(action, state)
        object.__setattr__(record, "_last_events", events)
        return record

    def undo(self, to: Player | None = None) -> "Record[S, A]":
        r"""Take back the last action, or go back to a player's last decision.

        :param to: The player who wants to decide again. Their last decision is taken back, with all
            that followed it. ``None`` takes back one action, even a roll.
        :returns: The shorter record. This record does not change.
        :raises BoardRulesError: If there is no such action.

        >>> from boardrules import Player, Record
        >>> record = Record.loads("game: smalte\nroll 3\npaint c3\nroll 5")
        >>> len(record.undo().actions)
        2
        >>> record.undo(to=Player.P1).actions
        (Roll(color=3),)
        """
        player = None if to is None else as_player(to)
        for link in self._newest_first():
            decider = self._before(link).to_move
            if isinstance(link.action, Concede):
                decider = None if link.action.is_forfeit else link.action.player
            if player in (None, decider):
                return self._with(self._notes, link.previous)
        raise BoardRulesError(
            "there is nothing to undo" if to is None else f"{player} has no decision to undo"
        )

    def dumps(self) -> str:
        """Write the record as text. To write a file, use :meth:`save`.

        :returns: The text of a record file. It states the format, every option and any result.
        :raises ValidationError: If the text would be too large to load again.
        """
        is_new = self.start == self.game.new_game(self.start.rules)
        return text_of(self, None if is_new else self.game.format_position(self.start))

    def save(self, path: StrPath) -> None:
        """Write the record to a file, which :meth:`load` reads back.

        :param path: The file to create or replace. A failure leaves any old file whole.
        :raises OSError: If the file cannot be written, or is read-only.
        :raises ValidationError: If the text would be too large to load again.
        """
        write_file(path, self.dumps().encode())

    # Any, here and in `load`: without `game`, the text decides which game it is.
    @overload
    @staticmethod
    def loads(text: str, *, game: Game[T, B], house_rules: HouseRules = ()) -> "Record[T, B]": ...
    @overload
    @staticmethod
    def loads(text: str, *, house_rules: HouseRules = ()) -> "Record[Any, Any]": ...
    @staticmethod
    def loads(
        text: str, *, game: AnyGame | None = None, house_rules: HouseRules = ()
    ) -> "Record[Any, Any]":
        r"""Read a record's text, and replay it under the rules in its header.

        :param text: The text of a record file.
        :param game: The module of the game to expect. It also types the result. ``None`` accepts
            either game.
        :param house_rules: The subclasses of ``Rules`` that the text may name. A name is never
            imported.
        :returns: The record.
        :raises ValidationError: If the text is unreadable, or is of another game.
        :raises ReplayError: At the first line that breaks a rule or an expectation, or if the
            game ends otherwise than the text says.

        >>> from boardrules import Record, smalte
        >>> Record.loads("game: smalte\nroll 3\npaint c3", game=smalte)
        <Record of Smalte, 2 actions: running>
        """
        return _load(text, None, game, house_rules)

    @overload
    @staticmethod
    def load(
        path: StrPath, *, game: Game[T, B], house_rules: HouseRules = ()
    ) -> "Record[T, B]": ...
    @overload
    @staticmethod
    def load(path: StrPath, *, house_rules: HouseRules = ()) -> "Record[Any, Any]": ...
    @staticmethod
    def load(
        path: StrPath, *, game: AnyGame | None = None, house_rules: HouseRules = ()
    ) -> "Record[Any, Any]":
        """Read a record file, and replay it under the rules in its header.

        :param path: The file, in UTF-8 or UTF-16.
        :param game: The module of the game to expect. It also types the result. ``None`` accepts
            either game.
        :param house_rules: The subclasses of ``Rules`` that the text may name. A name is never
            imported.
        :returns: The record.
        :raises ValidationError: If the text is unreadable, or is of another game.
        :raises ReplayError: At the first line that breaks a rule or an expectation.
        :raises OSError: If the file cannot be opened.
        """
        return _load(read_file(path), source_name(path), game, house_rules)

    def _value(self) -> tuple[S, Notes, Hosting, tuple[A, ...]]:
        return self.start, self._notes, self._hosting, self.actions

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Record) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, because pickle would recurse down the chain.
        return _rebuilt, (self.start, self.opening_events, self._notes, self._hosting, self.actions)

    def __repr__(self) -> str:
        status = self.state.outcome or "running"
        return f"<Record of {self.game.TITLE}, {self._count} actions: {status}>"


AnyRecord = Record[StateOfGame, ActionOfGame]


def _rebuilt(
    start: S, events: tuple[Event, ...], notes: Notes, hosting: Hosting, actions: tuple[A, ...] = ()
) -> Record[S, A]:
    record: Record[S, A] = object.__new__(Record)._fill(start, events, notes, hosting, None)
    for action in actions:
        record = record._extended(action, record.game.apply(record.state, action))
    return record


def header_of(record: AnyRecord) -> str:
    hosting = record._hosting.lines()
    lines = [("game", record.game.NAME), ("format", str(FORMAT if hosting else 2))]
    lines += *option_texts(record.start.rules), *hosting.items()
    lines += [(name, write_note(name, text)) for name, text in record.notes.items()]
    return "".join(f"{name}: {text}".rstrip() + "\n" for name, text in lines)


def result_of(record: AnyRecord) -> list[str]:
    """Give a finished game's last line, which shows if its house rule is edited later."""
    return [f"{RESULT_KEY}: {record.state.outcome}"] if record.state.outcome else []


def text_of(record: AnyRecord, position: str | None) -> str:
    """Write a record's file, with the lines of a ``position`` that gives its start."""
    actions = "".join(f"{line}\n" for line in (*record.actions, *result_of(record)))
    start = "" if position is None else f"position\n{position}end\n"
    return check_text(f"{header_of(record)}\n" + "\n".join(filter(None, [start, actions])))


def _load(
    text: str, source: str | None, game: AnyGame | None, house_rules: HouseRules
) -> AnyRecord:
    parsed = parse(Parsed, text, source, house_rules)
    if game is not None and parsed.game is not as_game(game):
        raise invalid(
            "wrong_game",
            "expected a record of {expected}, but this is {found}",
            expected=as_game(game).NAME,
            found=verbatim(parsed._game_name),
            source=source,
        )
    return replay(parsed, {})


def begin(parsed: Parsed, options: Mapping[str, object]) -> AnyRecord:
    """Return a file's record before its first line."""
    start, events = start_of_file(parsed, rules_of(parsed, options))
    return _rebuilt(start, events, check_notes(parsed.notes), parsed._hosting)


def grow(
    record: AnyRecord, parsed: Parsed, lines: Iterable[Line]
) -> Iterator[tuple[Kind, Line, ActionOfGame, AnyRecord]]:
    """Yield each thing that a file's lines cause, with any action and the record after it."""
    line = Line(0, "", "")
    for line in lines:
        if not line.text:
            yield "comment", line, None, record
            continue
        for kind, action, state in follow(parsed, record.state, line):
            record = record if action is None else _longer(record, action, state, parsed, line)
            yield kind, line, action, record
    if last := last_inferred(parsed, record.state):
        line = Line(parsed._result[1] if parsed._result else line.number, "", "")
        yield "inferred", line, last[0], _longer(record, *last, parsed, line)


def _longer(
    record: AnyRecord, action: ActionOfGame, state: StateOfGame, parsed: Parsed, line: Line
) -> AnyRecord:
    try:
        return record._extended(action, state)
    except ValidationError as error:  # Inferred actions count toward the limit too.
        placed = attrs.evolve(error.problems[0], line=line.number, source=parsed.source)
        raise ValidationError(placed) from None


def replay_until_fault(
    parsed: Parsed, options: Mapping[str, object]
) -> tuple[AnyRecord, ReplayError | None]:
    """Return as much of the game as holds, and the error of any line that does not."""
    record = begin(parsed, options)
    try:
        for *_, grown in grow(record, parsed, parsed._lines):
            record = grown
        require_result(parsed, record.state)
    except ReplayError as error:
        return record, error
    return record, None


def replay(parsed: Parsed, options: Mapping[str, object]) -> AnyRecord:
    record, error = replay_until_fault(parsed, options)
    if error:
        raise error
    return record
