"""All that a record file says, with no rule applied yet."""

import heapq
from collections.abc import Iterator
from operator import attrgetter

import attrs

from boardrules._core import ActionOfGame, AnyGame, Player, RulesOfGame
from boardrules._language import invalid
from boardrules._records.notes import Notes
from boardrules._records.scanner import comments
from boardrules._registry import get_game

FORMAT = 1
MAX_ACTIONS = 200_000
TOO_MANY_ACTIONS = invalid(
    "too_many_actions", "a record holds up to {most} actions", most=format(MAX_ACTIONS, ",")
)


@attrs.frozen(weakref_slot=False)
class Line:
    """An action, an ``expect`` line or a comment of a record file."""

    number: int
    """Counted from 1. Actions that were typed on one line share it."""
    text: str
    """As typed, without its move number, punctuation and comment."""
    comment: str
    """What follows ``#``."""
    action: ActionOfGame = None
    """The action that the line plays, if any."""
    # The subject and the value of an `expect` line.
    _expects: tuple[str, object] | None = None
    # Whose action the line says it is.
    _player: Player | None = None


@attrs.frozen
class Parsed:
    game_name: str
    rules_class: type[RulesOfGame]
    options: tuple[tuple[str, object], ...]
    header_lines: tuple[tuple[str, int], ...]
    notes: Notes
    position: str | None
    position_line: int
    lines: tuple[Line, ...] = attrs.field(repr=False)
    """All but those that hold only a comment: a file can have millions of them."""
    text: str = attrs.field(repr=False)
    source: str | None

    @property
    def game(self) -> AnyGame:
        return get_game(self.game_name)

    def all_lines(self) -> Iterator[Line]:
        remarks = (Line(number, "", comment) for number, comment in comments(self.text))
        return heapq.merge(remarks, self.lines, key=attrgetter("number"))
