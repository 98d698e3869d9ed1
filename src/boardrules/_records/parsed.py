"""All that a record file says, with no rule applied yet."""

import heapq
from collections.abc import Iterator, Mapping
from operator import attrgetter
from types import MappingProxyType

import attrs

from boardrules._core import ActionOfGame, AnyGame, Player, RulesOfGame
from boardrules._language import Message, fault, verbatim
from boardrules._records.notes import Notes
from boardrules._records.scanner import comments
from boardrules._registry import get_game

FORMAT = 1
MAX_ACTIONS = 200_000
TOO_MANY_ACTIONS = fault(
    "too_many_actions", "a record holds up to {most} actions", most=format(MAX_ACTIONS, ",")
)


@attrs.frozen(weakref_slot=False)
class Line:
    r"""An action, an ``expect`` line or a comment of a record file.

    :param number: The line's number, counted from 1. Actions that were typed on one line share it.
    :param text: The line as typed, without its move number, punctuation and comment.
    :param comment: What follows ``#``. It is empty if the line has no comment.
    :param action: The action that the line plays, or ``None`` if it plays none.
    :param expects: For the library's own use. Leave it out.
    :param player: For the library's own use. Leave it out.

    >>> from boardrules import Transcript
    >>> (line,) = Transcript.loads("game: smalte\nroll 3  # lucky").lines
    >>> line.number, line.action, line.comment
    (2, Roll(color=3), 'lucky')
    """

    number: int
    text: str
    comment: str
    action: ActionOfGame = None
    # The subject and the value of an `expect` line.
    _expects: tuple[str, object] | None = None
    # Whose action the line says it is.
    _player: Player | None = None


@attrs.frozen
class Parsed:
    """The data of a ``Transcript``. It is apart because ``Record.loads`` needs it too."""

    position: str | None
    """The text between ``position`` and ``end``."""
    source: str | None
    """The name that errors give the file."""
    _game_name: str
    _rules_class: type[RulesOfGame]
    _options: tuple[tuple[str, object], ...]
    _notes: Notes
    _header_lines: tuple[tuple[str, int], ...]
    _position_line: int
    # All but those that hold only a comment: a file can have millions of them.
    _lines: tuple[Line, ...] = attrs.field(repr=False)
    _text: str = attrs.field(repr=False)

    @property
    def game(self) -> AnyGame:
        """The game's module."""
        return get_game(self._game_name)

    @property
    def house_rules(self) -> type[RulesOfGame] | None:
        """The subclass of ``Rules`` that the header names, or ``None`` if it names none."""
        return None if self._rules_class is self.game.Rules else self._rules_class

    @property
    def options(self) -> Mapping[str, object]:
        """The options that the header states, as keywords for ``Rules``."""
        return MappingProxyType(dict(self._options))

    @property
    def notes(self) -> Mapping[str, str]:
        """The header's free text, under the same names as in :attr:`Record.notes`."""
        return MappingProxyType(dict(self._notes))

    @property
    def lines(self) -> tuple[Line, ...]:
        """The actions, expectations and comments. The tuple is built on each use."""
        return tuple(self._all_lines())

    def _all_lines(self) -> Iterator[Line]:
        remarks = (Line(number, "", comment) for number, comment in comments(self._text))
        return heapq.merge(remarks, self._lines, key=attrgetter("number"))


def lines_of(parsed: Parsed) -> tuple[Line, ...]:
    """Return ``lines`` in constant time, without those that begin with ``#``."""
    return parsed._lines


def header_line(parsed: Parsed, key: str) -> int:
    return dict(parsed._header_lines)[key]


def newer_format(known: int, found: object) -> Message:
    return fault(
        "newer_format",
        "this release reads format {format}, not {found}; a newer one may",
        format=known,
        found=verbatim(found),
    )
