"""Reading a record file's text: header, position, then actions. No rule is applied yet."""

import heapq
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import islice, takewhile
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple, NoReturn, TypeVar

import attrs

from boardrules._core.errors import NotationError, Problems, ValidationError, unreadable
from boardrules._core.game import ActionOfGame, AnyGame, RulesOfGame
from boardrules._core.language import (
    LINE,
    ODD_BREAKS,
    Message,
    as_name,
    fault,
    message,
    numbered,
    phrase,
    quoted,
    respell,
    suggestion,
    verbatim,
    with_plain_breaks,
)
from boardrules._core.notation import check_text, choose, parse_pair
from boardrules._core.player import PLAYER_NAMES, Player
from boardrules._registry import get_game, support_of
from boardrules.records._grammar import Grammar, Statement
from boardrules.records._header import (
    HOUSE_KEY,
    NOTE_NAMES,
    RESULT_KEY,
    HouseRules,
    KnownRules,
    Notes,
    OptionReader,
    is_same_house,
    read_note,
    unquoted,
)

LINES_KEPT = 4096
"""A long game repeats its lines, so the work on each is remembered while its file is read."""

_COMMENTS = rf"(?:\A|[^\S\n]*+\n)(?:\s*+#[^\n{ODD_BREAKS}]*+)++"
_LINE_AFTER_COMMENTS = re.compile(f"(?:{_COMMENTS})?+{LINE.pattern}")
_KEY = re.compile(r"([^:\uff1a#]{1,200})[:\uff1a]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


class Row(NamedTuple):
    """One line of a file."""

    number: int
    paragraph: int
    raw: str
    key: str
    """What comes before a colon, spelled as a name."""
    value: str
    """What follows that colon, untouched."""
    odd_break: str
    """What parts it from the row before, if they share a line."""

    @property
    def comment(self) -> str:
        return self.raw.partition("#")[2].strip()


def bare(raw: str) -> str:
    return respell(raw.partition("#")[0])


def _key_and_value(raw: str) -> tuple[str, str]:
    named = _KEY.match(raw)
    return (as_name(respell(named[1])), raw[named.end() :]) if named else ("", "")


def rows(text: str) -> Iterator[Row]:
    """Yield the lines that hold anything. Lines of comment are left to ``comments``."""
    above, end, paragraph, keyed = 0, 0, 0, lru_cache(maxsize=LINES_KEPT)(_key_and_value)
    for number, match in numbered(text, _LINE_AFTER_COMMENTS):
        odd_break = text[end : match.start(1)] if number == above else ""
        paragraph += bool(_BLANK_LINE.search(text, end, match.start(1)))
        yield Row(number, paragraph, match[1], *keyed(match[1]), odd_break)
        above, end = number, match.end()


def comments(text: str) -> Iterator[tuple[int, str]]:
    """Yield the comments that begin a line, with its number. A file can have millions."""
    above, begins_line = 0, True
    for number, match in numbered(text):
        begins_line = match[1][0] == "#" and (begins_line or number != above)
        if begins_line and (comment := match[1][1:].strip()):
            yield number, comment
        above = number


FORMAT = 2
MAX_ACTIONS = 200_000
TOO_MANY_ACTIONS = fault(
    "too_many_actions", "a record holds up to {most} actions", most=format(MAX_ACTIONS, ",")
)


@attrs.frozen(weakref_slot=False)
class Line:
    """An action, an ``expect`` line or a comment of a record file.

    :param number: The line's number, counted from 1. Actions that were typed on one line share it.
    :param text: The line as typed, without its move number, punctuation and comment.
    :param comment: What follows ``#``. It is empty if the line has no comment.
    :param action: The action that the line plays, or ``None`` if it plays none.
    :param expects: For the library's own use. Leave it out.
    :param player: For the library's own use. Leave it out.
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
    _result: tuple[str, int] | None = attrs.field(repr=False)
    """The stated result and its line, unless other house rules were put in force."""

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


P = TypeVar("P", bound=Parsed)

_OTHER_KINDS = {
    r"{\rtf": fault("wrong_file_type", "this is rich text; save it as plain text"),
    "{": fault("wrong_file_type", "this is JSON, which from_json reads, and not a record file"),
    "%PDF-": fault("wrong_file_type", "this is a PDF; save it as plain text"),
    "<": fault("wrong_file_type", "this is a web page or XML; save it as plain text"),
}


def parse(cls: type[P], text: str, source: str | None, house_rules: HouseRules) -> P:
    known, problems = KnownRules.of(house_rules), Problems(source)
    with problems.at():
        text = with_plain_breaks(check_text(text).removeprefix("\ufeff"))
    problems.raise_any()
    return _Parser(text, problems, known).read(cls, source)


def _value(row: Row) -> str:
    return phrase(row.value.partition("#")[0])


class _Parser:
    def __init__(self, text: str, problems: Problems, known: KnownRules) -> None:
        self._text, self._problems = text, problems
        self._game, self._format, house = self._find_game()
        self._is_old = bool(self._format and _value(self._format) == "1")
        self._class = self._find_class(known, house)
        self._is_as_named = is_same_house(self._class, self._game, house and _value(house))
        self._result: tuple[str, int] | None = None
        self._reader = OptionReader(self._class, {})
        self._header_keys = ("game", "format", HOUSE_KEY, *NOTE_NAMES, *self._reader.names)
        self._rest = rows(text)
        self._seen: dict[str, int] = {}
        self._in_header = True
        self._actions = 0
        self._meaning = lru_cache(maxsize=LINES_KEPT)(self._meaning_of)
        self._notes: dict[str, list[list[str]]] = {}
        self._open_note = ""
        self._position: str | None = None
        self._position_line = 0
        self._lines: list[Line] = []
        self._learn_names()

    def _learn_names(self) -> None:
        named = (player for player in PLAYER_NAMES if player in self._notes)
        self._names = {p: read_note(p, self._notes[p][0][0].strip())[:200] for p in named}
        self._grammar = grammar = Grammar(self._game, self._names)
        self._statements = lru_cache(maxsize=LINES_KEPT)(
            lambda raw: [*islice(grammar.split(bare(raw)), MAX_ACTIONS + 1)]
        )

    def read(self, cls: type[P], source: str | None) -> P:
        for row in self._rest:
            try:
                self._read(row)
            except ValidationError as error:
                self._problems.extend(error, line=row.number)
            if self._actions > MAX_ACTIONS:
                self._give_up(TOO_MANY_ACTIONS, row.number)
        self._problems.raise_any()
        notes = {
            name: "\n".join(read_note(name, "".join(parts).strip()) for parts in lines)
            for name, lines in self._notes.items()
        }
        return cls(
            position=self._position,
            source=source,
            game_name=self._game.NAME,
            rules_class=self._class,
            options=tuple(self._reader.options.items()),
            notes=tuple(notes.items()),
            header_lines=tuple(self._seen.items()),
            position_line=self._position_line,
            lines=tuple(self._lines),
            text=self._text,
            result=self._result if self._is_as_named else None,
        )

    def _give_up(self, cause: Message, number: int) -> NoReturn:
        self._problems.add(cause, line=number)
        raise self._problems.error()

    def _find_game(self) -> tuple[AnyGame, Row | None, Row | None]:
        """Find ``game``, ``format`` and ``house_rules`` first: they say what other lines mean."""
        for start, cause in _OTHER_KINDS.items():
            if self._text.lstrip().startswith(start):
                self._give_up(cause, 1)
        found: dict[str, Row] = {}
        above = None  # The first of a run of lines that only a header has.
        for row in rows(self._text):
            is_note = row.key in NOTE_NAMES and (above or row.key not in PLAYER_NAMES)
            above = (above or row) if is_note or row.key in ("game", "format") else None
            if row.key == "game" and "game" in found:
                first = above if above and above.number > found["game"].number else row
                cause = fault(
                    "second_game",
                    "game is given twice: a second game starts here, and a file holds one game",
                )
                self._give_up(cause, first.number)
            if row.key in ("game", "format", HOUSE_KEY):
                found.setdefault(row.key, row)
        if "format" in found and (stated := _value(found["format"])) not in ("1", str(FORMAT)):
            self._give_up(newer_format(FORMAT, quoted(stated)), found["format"].number)
        if "game" not in found:
            near = (r.number for r in islice(rows(self._text), 50) if suggestion(r.key, ["game"]))
            cause = fault(
                "no_game", "the header needs the line 'game: smalte' or 'game: smol-batl'"
            )
            self._give_up(cause, next(near, 1))
        with self._problems.at(line=found["game"].number):
            return get_game(_value(found["game"])), found.get("format"), found.get(HOUSE_KEY)
        raise self._problems.error()

    def _find_class(self, known: KnownRules, house: Row | None) -> type[RulesOfGame]:
        default = known.default(self._game)
        if house is None:
            return default
        with self._problems.at(line=house.number):
            return known.find(self._game, _value(house))
        raise self._problems.error()

    def _read(self, row: Row) -> None:
        self._open_note = self._open_note if row.odd_break else ""
        if self._open_note:
            self._continue_note(row)
        elif row.key in NOTE_NAMES and not self._is_play(row):
            self._read_header(row)
            self._notes.setdefault(row.key, []).append([row.value])
            self._open_note = row.key
            if row.key in PLAYER_NAMES:
                self._learn_names()
        elif row.key in self._header_keys and row.key not in NOTE_NAMES:
            self._read_header(row)
            self._keep_comment(row)
        elif row.key == RESULT_KEY:
            if self._result:
                raise unreadable("given_twice", "{key} is given twice", key=row.key)
            self._result = _value(row), row.number
            self._keep_comment(row)
        elif not (statements := self._statements(row.raw)):
            self._keep_comment(row)
        elif [s.text.lower().rstrip(":") for s in statements] == ["position"]:
            self._keep_comment(row)
            self._read_position(row.number)
        else:
            for said in statements:
                if not said.notation:
                    has_play = any(other.notation for other in statements)
                    raise NotationError(self._unknown(said.text, has_play=has_play))
                action, expects = self._meaning(said)
                comment = row.comment if said is statements[-1] else ""
                self._actions += action is not None
                self._lines.append(
                    Line(row.number, said.text, comment, action, expects, said.player)
                )

    def _keep_comment(self, row: Row) -> None:
        if row.comment:
            self._lines.append(Line(row.number, "", row.comment))

    def _is_play(self, row: Row) -> bool:
        """Tell ``p1: roll 3`` from ``p1: Ada``. What is plainly neither is refused."""
        if row.key not in (*PLAYER_NAMES, *map(as_name, self._names.values())):
            return False
        grammar, value, first = self._grammar, row.value.strip(), self._statements(row.raw)[0]
        if not self._in_header or row.key in self._seen:
            return bool(first.notation) or not grammar.is_plain_name(value)
        is_quoted = unquoted(value) is not None
        if self._format and (self._is_saved_in_format_1(row) if self._is_old else is_quoted):
            return False
        # A cell alone is no sure move here, since no game opens with one.
        if any(grammar.actions(first.notation)) and first.notation.split()[0] in value.lower():
            return True
        if is_quoted or (grammar.is_plain_name(value) and ";" not in value):
            return False
        raise unreadable(
            "name_or_move",
            "{found} is neither a plain name nor a move; put a name in double quotation marks, "
            "write a move in full as in {example}, and give each header line its own line",
            found=value,
            example=quoted(next(iter(grammar.verbs.values()))[0]),
        )

    def _is_saved_in_format_1(self, row: Row) -> bool:
        """That format has bare names, in a paragraph with every option and each player once."""
        above = takewhile(lambda other: other.paragraph <= row.paragraph, rows(self._text))
        keys = [other.key for other in above if other.paragraph == row.paragraph]
        # A house rule may have gained an option since, so only the standard ones must be there.
        standard = OptionReader(self._game.Rules, {}).names
        is_whole = {"format", *standard} <= {*keys} <= {*self._header_keys}
        return is_whole and max(map(keys.count, PLAYER_NAMES)) <= 1

    def _continue_note(self, row: Row) -> None:
        """A note is never split, so it runs on over an odd break. It must not swallow the game."""
        grammar, text = self._grammar, bare(row.raw)
        if row.key in self._header_keys or grammar.has_verb(text) or grammar.resembles_play(text):
            raise unreadable(
                "odd_line_break",
                "{found} follows an unusual line break, so it would be part of the "
                "{open_note} note; end that with an ordinary one",
                found=row.raw,
                open_note=self._open_note,
            )
        self._notes[self._open_note][-1] += row.odd_break, row.raw

    def _read_header(self, row: Row) -> None:
        key = row.key
        if not self._in_header:
            raise unreadable(
                "late_header",
                "{key} belongs in the header, above the position and actions",
                key=key,
            )
        if key in self._reader.names:
            with self._problems.at(key, row.number):
                self._reader.read(key, _value(row))
        elif key in self._seen and key != "note":
            raise unreadable("given_twice", "{key} is given twice", key=key)
        self._seen[key] = row.number

    def _read_position(self, number: int) -> None:
        body, above = list[str](), number + 1
        for row in self._rest:
            self._keep_comment(row)
            if phrase(bare(row.raw)).lower() == "end":
                break
            # Each line keeps its distance from the first, for the sake of errors.
            body.append(("\n" * (row.number - above) or "\v" * bool(body)) + row.raw)
            above = max(above, row.number)
        else:
            raise unreadable("no_end", "this position has no line 'end'")
        if not self._in_header:
            raise unreadable(
                "late_position", "a record has one position, between the header and the actions"
            )
        self._in_header = False
        self._position, self._position_line = "".join(body), number

    def _meaning_of(self, said: Statement) -> tuple[object, tuple[str, object] | None]:
        """Return an action, or else the subject and the value of an expectation."""
        self._in_header = False
        verb, *rest = said.notation.lower().split(maxsplit=2)
        if verb == "expect":
            return None, self._expectation(*rest)
        return self._game.parse_action(said.notation), None

    def _unknown(self, text: str, *, has_play: bool) -> Message:
        """``has_play`` says whether an action follows on the line. A ``#`` would drop that."""
        name, colon, rest = text.partition(":")
        key, words, verbs = as_name(name), text.lower().split(), self._grammar.verbs
        keys = self._header_keys if self._in_header and key not in PLAYER_NAMES else ()
        if colon and key in support_of(self._game).position_keys:
            return fault(
                "outside_position",
                "{key} belongs in a position, between the lines 'position' and 'end'",
                key=name.strip(),
            )
        if colon and not has_play and (hint := suggestion(key, keys)):
            return fault(
                "unknown_header", "unknown header line {found}{hint}", found=name.strip(), hint=hint
            )
        word = (rest.split() or words[words[0] in PLAYER_NAMES :] or words)[0]
        hint = suggestion(word, (*verbs, "expect", "position"))
        if re.search(r"\d:\d\d", text):
            hint = message("; remove the time from the line")
        elif has_play and colon and not rest and self._grammar.is_plain_name(name):
            hint = message("; name the players in the header, as in 'p1: {name}'", name=name)
        elif (key := as_name(words[0].partition("=")[0])) in keys and not hint:
            hint = message("; write a header line as '{key}: value'", key=key)
        elif self._grammar.resembles_play(text):
            hint = hint or message("; write each action with its verb")
        elif has_play:
            hint = hint or message("; remove it from before the action")
        return fault(
            "unreadable_line",
            "cannot read {found}: it is no header line or action{hint}",
            found=text,
            hint=hint or message("; a '#' makes the rest of a line a comment"),
        )

    def _expectation(self, subject: str = "", value: str = "") -> tuple[str, object]:
        reasons = {reason.value: reason for reason in self._game.Reason}
        readers: dict[str, Callable[[str], object]] = {
            support_of(self._game).score_name: parse_pair,
            "winner": lambda word: choose(word, "winner", PLAYER_NAMES | {"none": None}),
            "reason": lambda word: choose(word, "reason", reasons),
            "legal": self._game.parse_action,
            "illegal": self._game.parse_action,
        }
        return as_name(subject), choose(subject, "expectation", readers)(value)
