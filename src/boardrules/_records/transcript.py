"""A record file that is parsed and not yet replayed."""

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
    r"""One entry in the narration of a transcript. :meth:`Transcript.narrate` yields these.

    :param kind: What the entry is. ``start`` comes once, first. ``played`` is a line's action.
        ``inferred`` is an action that the file left out, such as ``done``. ``ignored`` is a
        ``done`` that was not needed. ``expected`` is an ``expect`` line that holds. ``comment`` is
        a line with only a comment.
    :param line: The line that caused the entry.
    :param text: The action in the library's spelling, or else the line's own text.
    :param events: What happened. It is empty if nothing did.
    :param record: The game up to and including this moment.

    >>> from boardrules import Transcript
    >>> *_, last = Transcript.loads("game: smalte\nroll 3").narrate()
    >>> last.kind, last.line.number, last.record.state.to_move
    ('played', 2, Player.P1)
    """

    kind: Kind
    line: Line
    text: str
    events: tuple[Event, ...]
    record: AnyRecord


@attrs.frozen
class Transcript(Parsed):
    r"""A record file that is read but not yet judged.

    A transcript may break the rules, or fit only some readings. Get one from :meth:`load` or
    :meth:`loads`. Then :meth:`replay` it, or ask :func:`boardrules.analysis.check` which readings
    it fits.

    :ivar position: The text between ``position`` and ``end``, or ``None`` if the file starts from a
        new game.
    :ivar source: The name that errors give the file, or ``None`` if it has none.

    >>> from boardrules import Transcript
    >>> transcript = Transcript.loads("game: smalte\ntie: first_wins\nroll 3")
    >>> dict(transcript.options)
    {'tie': 'first_wins'}
    >>> transcript.replay().state.to_move
    Player.P1
    """

    @classmethod
    def loads(
        cls, text: str, *, source: str | None = None, house_rules: HouseRules = ()
    ) -> "Transcript":
        r"""Read a record's text, without playing its actions.

        :param text: The text of a record file.
        :param source: The name that errors give the text, or ``None`` for no name.
        :param house_rules: The subclasses of ``Rules`` that the text may name. A name is never
            imported.
        :returns: The transcript.
        :raises ValidationError: If the text is unreadable, with the line and cause of each problem.

        >>> from boardrules import Transcript
        >>> Transcript.loads("game: smalte\npaint c3  # before any roll").lines[0].text
        'paint c3'
        """
        return parse(cls, text, source, house_rules)

    @classmethod
    def load(cls, path: StrPath, *, house_rules: HouseRules = ()) -> "Transcript":
        """Read a record file, without playing its actions.

        :param path: The file, in UTF-8, or in UTF-16 with a byte-order mark.
        :param house_rules: The subclasses of ``Rules`` that the text may name. A name is never
            imported.
        :returns: The transcript, with the path as its ``source``.
        :raises ValidationError: If the text is unreadable, with the line and cause of each problem.
        :raises OSError: If the file cannot be opened.

        >>> from boardrules import Record, Transcript, smalte
        >>> Record(smalte.new_game()).save("club.game")
        >>> Transcript.load("club.game").source
        'club.game'
        """
        return cls.loads(read_file(path), source=source_name(path), house_rules=house_rules)

    def replay(self, **options: object) -> AnyRecord:
        r"""Play the actions, and enforce the rules and the ``expect`` lines.

        :param options: Keywords of the game's ``Rules``, which override the header. The further
            keyword ``house_rules`` is the class of rules to use, which may be the standard one.
            The header's options that this class lacks are left out.
        :returns: The record of the whole game.
        :raises ValidationError: If the options or the position are invalid.
        :raises ReplayError: At the first line that breaks a rule or an expectation.

        >>> from boardrules import Transcript
        >>> Transcript.loads("game: smalte\nroll 3").replay(rows=4).state.rules
        smalte.Rules(rows=4)
        """
        return replay(self, options)

    def narrate(self, **options: object) -> Iterator[Moment]:
        r"""Replay a moment at a time, to show all that led up to a line that does not hold.

        An error is raised only when the iterator reaches its line.

        :param options: Keywords that override the header, as for :meth:`replay`.
        :returns: An iterator of the start, and then of all that each line causes.
        :raises ValidationError: If the options or the position are invalid.
        :raises ReplayError: At the first line that breaks a rule or an expectation.

        >>> from boardrules import Transcript
        >>> [moment.kind for moment in Transcript.loads("game: smalte\nroll 3\n# Hm.").narrate()]
        ['start', 'played', 'comment']
        """
        start = begin(self, options)
        first = Line(self._position_line, "" if self.position is None else "position", "")
        yield Moment("start", first, first.text, start.opening_events, start)
        for kind, line, action, record in grow(start, self, self._all_lines()):
            events = () if action is None else record.last_events
            yield Moment(kind, line, str(action or line.text), events, record)
