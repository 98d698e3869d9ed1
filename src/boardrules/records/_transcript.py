"""A record file as it was typed: parsed, not yet judged, and with its comments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import attrs

from boardrules._core.events import Event
from boardrules._core.notation import check_text
from boardrules.records._files import StrPath, read_file, source_name
from boardrules.records._header import HouseRules
from boardrules.records._parser import Line, Parsed, parse
from boardrules.records._record import AnyRecord, begin, grow, header_of, replay, result_of
from boardrules.records._replay import Kind, require_result


@attrs.frozen
class Moment:
    """One entry in the narration of a transcript. :meth:`Transcript.narrate` yields these.

    :param kind: What the entry is. ``start`` comes once, first. ``played`` is a line's action.
        ``inferred`` is an action that the file left out, such as ``done``. ``ignored`` is a
        ``done`` that was not needed. ``expected`` is an ``expect`` line that holds. ``comment`` is
        a line with only a comment.
    :param line: The line that caused the entry.
    :param text: The action in the library's spelling, or else the line's own text.
    :param events: What happened. It is empty if nothing did.
    :param record: The game up to and including this moment.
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

        :param path: The file, in UTF-8 or UTF-16.
        :param house_rules: The subclasses of ``Rules`` that the text may name. A name is never
            imported.
        :returns: The transcript, with the path as its ``source``.
        :raises ValidationError: If the text is unreadable, with the line and cause of each problem.
        :raises OSError: If the file cannot be opened.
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
        record = start = begin(self, options)
        first = Line(self._position_line, "" if self.position is None else "position", "")
        yield Moment("start", first, first.text, start.opening_events, start)
        for kind, line, action, record in grow(start, self, self._all_lines()):
            events = () if action is None else record.last_events
            yield Moment(kind, line, str(action or line.text), events, record)
        require_result(self, record.state)


class Annotations:
    """What a file says beside its game. Each line is tied to the number of actions before it."""

    def __init__(self, transcript: Transcript, options: Mapping[str, object]) -> None:
        position = [
            line.partition("#")[0].strip() for line in (transcript.position or "").splitlines()
        ]
        self._position = (
            ["position", *filter(None, position), "end"] if transcript._position_line else []
        )
        header_end = max(number for _, number in transcript._header_lines)
        self.heading: list[str] = []
        """The comments of the header and the position."""
        self._actions: list[str] = []
        self._lines = defaultdict[int, list[str]](list)
        self._comments: dict[int, str] = {}
        for moment in transcript.narrate(**options):
            comment = f"# {moment.line.comment}" if moment.line.comment else ""
            if moment.kind in ("played", "inferred"):
                self._actions.append(moment.text)
                if comment and moment.kind == "played":
                    self._comments[len(self._actions)] = comment
            elif moment.kind == "expected":
                self._lines[len(self._actions)].append(f"{moment.text}  {comment}".rstrip())
            elif comment and moment.line.number <= max(header_end, transcript._position_line):
                self.heading.append(comment)
            elif comment:
                self._lines[len(self._actions)].append(comment)

    def dumps(self, record: AnyRecord, heading: Sequence[str]) -> str:
        """Write a record that has the file's start. Moves that were undone stay as comments."""
        parts = heading, header_of(record).splitlines(), self._position, [*self._play(record)]
        return check_text("\n".join("\n".join(lines) + "\n" for lines in parts if lines))

    def _play(self, record: AnyRecord) -> Iterator[str]:
        actions = list(map(str, record.actions))
        pairs = enumerate(zip(self._actions, actions, strict=False))
        kept = next((n for n, (a, b) in pairs if a != b), min(len(actions), len(self._actions)))
        yield from self._lines.get(0, ())
        for count, action in enumerate(self._actions, 1):
            said = f"{action}  {self._comments.get(count, '')}".rstrip()
            for line in said, *self._lines.get(count, ()):
                yield line if count <= kept or line.startswith("#") else f"# undone: {line}"
        yield from actions[kept:]
        yield from result_of(record)
