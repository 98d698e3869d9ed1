"""A record file that is parsed and not yet judged."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

import attrs

from boardrules._core._errors import Problem, ValidationError
from boardrules._core._events import Event, Log
from boardrules._core._game import AnyGame
from boardrules._registry import get_game, support_of
from boardrules.records._files import StrPath, read_file, source_name
from boardrules.records._judging import Kind, follow
from boardrules.records._lines import Line, Parser
from boardrules.records._notes import Notes
from boardrules.records._record import AnyRecord, Record


@attrs.frozen
class Moment:
    """One entry in the narration of a transcript."""

    kind: Kind
    """``start`` comes once, first. Then an action is ``played``, ``inferred`` or ``ignored``,
    something ``expected`` holds, or a line is only a ``comment``."""
    line: Line
    """The line that caused it."""
    text: str
    """The action in the library's spelling, or else the line's own text."""
    events: tuple[Event, ...]
    """What happened."""
    record: AnyRecord
    """The game up to and including this moment."""


@attrs.frozen
class Transcript:
    """A record file as it was typed. It may break the rules, or fit only some readings.

    Get one from ``load`` or ``loads``.
    """

    _game: str
    _options: tuple[tuple[str, object], ...]
    _notes: Notes
    position: str | None
    """The text between ``position`` and ``end``."""
    _position_line: int
    lines: tuple[Line, ...] = attrs.field(repr=False)
    """The actions, expectations and comments."""
    source: str | None
    """The name that errors give the file."""

    @property
    def game(self) -> AnyGame:
        """The game's module."""
        return get_game(self._game)

    @property
    def options(self) -> Mapping[str, object]:
        """The options that the header states, as keywords for ``Rules``."""
        return MappingProxyType(dict(self._options))

    @property
    def notes(self) -> Mapping[str, str]:
        """The header's free text."""
        return MappingProxyType(dict(self._notes))

    @classmethod
    def loads(cls, text: str, *, source: str | None = None) -> Transcript:
        """Parse a record's text. Errors name it ``source``.

        :raises ValidationError: with the line and cause of each fault.
        """
        parser = Parser(text, source)
        return cls(
            parser.game.NAME,
            tuple(parser.reader.options.items()),
            tuple((name, "\n".join(parts)) for name, parts in parser.notes.items()),
            parser.position,
            parser.position_line,
            tuple(parser.lines),
            source,
        )

    @classmethod
    def load(cls, path: StrPath) -> Transcript:
        """Parse a record file in UTF-8, or in UTF-16 with a byte-order mark."""
        return cls.loads(read_file(path), source=source_name(path))

    def replay(self, **options: object) -> AnyRecord:
        """Enforce the rules and the ``expect`` lines. ``options`` override the header.

        :raises ValidationError: if the options or the position are invalid.
        :raises ReplayError: at the first line that breaks a rule or an expectation.
        """
        record: AnyRecord = Record(self._start(self._rules(options), None), self.notes)
        for line in self.lines:
            for _, action, state in follow(record.game, record.state, line, self.source):
                record = self._extended(record, action, state, line)
        return record

    def narrate(self, **options: object) -> Iterator[Moment]:
        """Replay a moment at a time. A fault is raised after all that led up to it."""
        log: list[Event] = []
        record: AnyRecord = Record(self._start(self._rules(options), log), self.notes)
        opening = Line(self._position_line, "" if self.position is None else "position", "")
        yield Moment("start", opening, opening.text, tuple(log), record)
        for line in self.lines:
            for kind, action, state in follow(record.game, record.state, line, self.source):
                events = () if action is None else record.game.transition(record.state, action)[1]
                record = self._extended(record, action, state, line)
                yield Moment(kind, line, str(action or line.text), events, record)

    # Any, here and below: rules and states of this file's game.
    def _rules(self, options: Mapping[str, object]) -> Any:
        try:
            return self.game.Rules(**{**self.options, **options})
        except ValidationError as error:
            raise ValidationError(
                *(attrs.evolve(p, source=self.source) for p in error.problems)
            ) from None

    def _start(self, rules: Any, log: Log) -> Any:
        game = self.game
        if self.position is None:
            return game.new_game(rules)
        try:
            return support_of(game).open_position(self.position, rules, log)
        except ValidationError as error:
            placed = (
                Problem(p.message, None, self._position_line + (p.line or 0), self.source)
                for p in error.problems
            )
            raise ValidationError(*placed) from None

    def _extended(self, record: AnyRecord, action: object, state: Any, line: Line) -> AnyRecord:
        try:
            return record if action is None else record._extended(action, state)
        except ValidationError as error:  # Inferred actions count toward the limit too.
            raise ValidationError(Problem(str(error), None, line.number, self.source)) from None
