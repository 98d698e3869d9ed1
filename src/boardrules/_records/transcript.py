"""A record file that is parsed and not yet replayed."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from boardrules._core import Event
from boardrules._files import StrPath, read_file, source_name
from boardrules._records.house_rules import HouseRules
from boardrules._records.parsed import Line, Parsed
from boardrules._records.parser import parse
from boardrules._records.record import AnyRecord, begin, grow, replay
from boardrules._records.replay import Kind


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
class Transcript(Parsed):
    """A record file as it was typed. It may break the rules, or fit only some readings.

    Get one from ``load`` or ``loads``.
    """

    @classmethod
    def loads(
        cls, text: str, *, source: str | None = None, house_rules: HouseRules = ()
    ) -> Transcript:
        """Parse a record's text. Errors name it ``source``.

        ``house_rules`` are the subclasses of ``Rules`` that the text may name.

        :raises ValidationError: with the line and cause of each problem.
        """
        return parse(cls, text, source, house_rules)

    @classmethod
    def load(cls, path: StrPath, *, house_rules: HouseRules = ()) -> Transcript:
        """Parse a record file in UTF-8, or in UTF-16 with a byte-order mark."""
        return cls.loads(read_file(path), source=source_name(path), house_rules=house_rules)

    def replay(self, **options: object) -> AnyRecord:
        """Enforce the rules and the ``expect`` lines. ``options`` override the header.

        Among them, ``house_rules`` is the class of rules to use, which may be the standard one.

        :raises ValidationError: if the options or the position are invalid.
        :raises ReplayError: at the first line that breaks a rule or an expectation.
        """
        return replay(self, options)

    def narrate(self, **options: object) -> Iterator[Moment]:
        """Replay a moment at a time. An error is raised after all that led up to it."""
        before = begin(self, options)
        first = Line(self._position_line, "" if self.position is None else "position", "")
        yield Moment("start", first, first.text, before.opening_events, before)
        for kind, line, action, record in grow(before, self, self._all_lines()):
            events = () if action is None else record.game.transition(before.state, action)[1]
            yield Moment(kind, line, str(action or line.text), events, record)
            before = record
