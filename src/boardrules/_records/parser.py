"""Giving each line of a record file its meaning: header, position, then actions."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NoReturn, TypeVar

from boardrules._core import PLAYER_NAMES, AnyGame, check_text, choose, parse_pair
from boardrules._errors import NotationError, Problems, ValidationError, unreadable
from boardrules._language import (
    Message,
    as_name,
    fault,
    message,
    phrase,
    quoted,
    suggestion,
    with_plain_breaks,
)
from boardrules._records.house_rules import HOUSE_KEY, HouseRules, KnownRules
from boardrules._records.notes import NOTE_NAMES, read_note
from boardrules._records.options import OptionReader
from boardrules._records.parsed import (
    FORMAT,
    MAX_ACTIONS,
    TOO_MANY_ACTIONS,
    Line,
    Parsed,
    newer_format,
)
from boardrules._records.scanner import LINES_KEPT, Row, Splitter, Statement, bare, rows
from boardrules._registry import get_game, support_of

P = TypeVar("P", bound=Parsed)
Meaning = tuple[object, tuple[str, object] | None]
"""An action, or else the subject and the value of an expectation."""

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
        self._game = self._find_game()
        self._support = support_of(self._game)
        split = Splitter(self._support.verbs).split
        self._statements = lru_cache(maxsize=LINES_KEPT)(
            lambda raw: [*islice(split(bare(raw)), MAX_ACTIONS + 1)]
        )
        self._reader = OptionReader(self._game, {})
        self._header_keys = ("game", "format", HOUSE_KEY, *NOTE_NAMES, *self._reader.names)
        self._known, self._class = known, known.default(self._game)
        self._rest = rows(text)
        self._seen: dict[str, int] = {}
        self._in_header = True
        self._actions = 0
        self._meanings: dict[str, tuple[str, Meaning]] = {}
        self._notes: dict[str, list[list[str]]] = {}
        self._open_note = ""
        self._position: str | None = None
        self._position_line = 0
        self._lines: list[Line] = []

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
            name: "\n".join(read_note("".join(parts).strip()) for parts in lines)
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
        )

    def _give_up(self, cause: Message, number: int) -> NoReturn:
        self._problems.add(cause, line=number)
        raise self._problems.error()

    def _find_game(self) -> AnyGame:
        """Read ``format`` and ``game`` first, since they say what the other lines mean."""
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
            if row.key in ("game", "format"):
                found.setdefault(row.key, row)
        self._states_format = "format" in found
        if "format" in found and (stated := _value(found["format"])) != str(FORMAT):
            self._give_up(newer_format(FORMAT, quoted(stated)), found["format"].number)
        if "game" not in found:
            near = (r.number for r in islice(rows(self._text), 50) if suggestion(r.key, ["game"]))
            cause = fault(
                "no_game", "the header needs the line 'game: smalte' or 'game: smol-batl'"
            )
            self._give_up(cause, next(near, 1))
        with self._problems.at(line=found["game"].number):
            return get_game(_value(found["game"]))
        raise self._problems.error()

    def _read(self, row: Row) -> None:
        self._open_note = self._open_note if row.odd_break else ""
        if self._open_note:
            self._continue_note(row)
        elif row.key in NOTE_NAMES and not self._is_play(row):
            self._read_note(row)
        elif row.key in self._header_keys and row.key not in NOTE_NAMES:
            self._read_header(row)
            self._keep_comment(row)
        elif [s.text.lower().rstrip(":") for s in self._statements(row.raw)] == ["position"]:
            self._keep_comment(row)
            self._read_position(row.number)
        elif statements := self._statements(row.raw):
            for statement in statements:
                self._read_play(
                    statement, row.number, row.comment if statement is statements[-1] else ""
                )
        else:
            self._keep_comment(row)

    def _keep_comment(self, row: Row) -> None:
        if row.comment:
            self._lines.append(Line(row.number, "", row.comment))

    def _is_play(self, row: Row) -> bool:
        """Tell ``p1: roll 3`` from ``p1: Ada``."""
        if row.key not in PLAYER_NAMES:
            return False
        may_be_name = self._in_header and row.key not in self._seen
        if may_be_name and self._states_format:
            return False
        said = [statement.text for statement in self._statements(row.value)]
        if not any(map(self._is_like_play, said)):
            return False
        if may_be_name and not self._is_action(said[0]):
            raise unreadable(
                "name_or_move",
                "{found} could be a name or a move; mend the move, or add the line "
                "'format: {format}' to keep it as a name",
                found=row.value.strip(),
                format=FORMAT,
            )
        return True

    def _is_action(self, text: str) -> bool:
        with suppress(ValidationError):
            return bool(self._game.parse_action(text))
        return False

    def _is_like_play(self, text: str) -> bool:
        """Whether it starts with a verb, or is an action but for a slip in its verb."""
        first, _, rest = text.lower().partition(" ")
        near = (verb for verb in self._support.verbs if rest and suggestion(first, [verb]))
        return first in self._support.verbs or any(self._is_action(f"{v} {rest}") for v in near)

    def _read_note(self, row: Row) -> None:
        self._read_header(row)
        self._notes.setdefault(row.key, []).append([row.value])
        self._open_note = row.key

    def _continue_note(self, row: Row) -> None:
        """A note is never split, so it runs on over an odd break. It must not swallow the game."""
        is_play = any(self._is_like_play(statement.text) for statement in self._statements(row.raw))
        if is_play or row.key in self._header_keys:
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
        elif key == HOUSE_KEY:
            self._class = self._known.find(self._game, _value(row))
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

    def _read_play(self, statement: Statement, number: int, comment: str) -> None:
        if statement.text not in self._meanings:
            self._meanings[statement.text] = statement.text, self._meaning(statement.text)
        text, (action, expects) = self._meanings[statement.text]
        self._actions += action is not None
        self._lines.append(Line(number, text, comment, action, expects, statement.player))

    def _meaning(self, text: str) -> Meaning:
        verb, *rest = text.lower().split(maxsplit=2)
        if verb != "expect" and verb not in self._support.verbs:
            raise NotationError(self._unknown(text, verb))
        self._in_header = False
        if verb == "expect":
            return None, self._expectation(*rest)
        return self._game.parse_action(text), None

    def _unknown(self, text: str, verb: str) -> Message:
        name, colon, rest = text.partition(":")
        if as_name(name) in PLAYER_NAMES and rest.split():
            colon, verb = "", rest.split()[0]
        hint = suggestion(verb, (*self._support.verbs, "expect", "position"))
        if self._in_header and colon and (key_hint := suggestion(as_name(name), self._header_keys)):
            return fault(
                "unknown_header",
                "unknown header line {found}{hint}",
                found=name.strip(),
                hint=key_hint,
            )
        if self._in_header and (key := as_name(verb.partition("=")[0])) in self._header_keys:
            hint = message("; write a header line as '{key}: value'", key=key)
        return fault(
            "unreadable_line",
            "cannot read {found}: it is no header line or action{hint}",
            found=text,
            hint=hint,
        )

    def _expectation(self, subject: str = "", value: str = "") -> tuple[str, object]:
        reasons = {reason.value: reason for reason in self._game.Reason}
        readers: dict[str, Callable[[str], object]] = {
            self._support.score_name: parse_pair,
            "winner": lambda word: choose(word, "winner", PLAYER_NAMES | {"none": None}),
            "reason": lambda word: choose(word, "reason", reasons),
            "legal": self._game.parse_action,
            "illegal": self._game.parse_action,
        }
        return as_name(subject), choose(subject, "expectation", readers)(value)
