"""A record file taken apart, with no rule applied yet."""

import re
from collections.abc import Callable

import attrs

from boardrules._core._errors import NotationError
from boardrules._core._game import ActionOfGame, AnyGame
from boardrules._core._player import PLAYER_NAMES
from boardrules._core._problems import Problems
from boardrules._core._words import (
    as_name,
    check_text,
    choose,
    numbered_lines,
    parse_pair,
    quote,
    suggestion,
)
from boardrules._registry import get_game, support_of
from boardrules.records._header import OptionReader
from boardrules.records._notes import NOTE_NAMES, Notes, read_note

FORMAT = 1
MAX_ACTIONS = 200_000
TOO_MANY_ACTIONS = f"a record holds up to {MAX_ACTIONS:,} actions"

_MOVE_NUMBER = re.compile(r"\A[0-9]+\s*\.\s*")


@attrs.frozen
class Line:
    """An action, an ``expect`` line or a comment of a record file."""

    number: int
    """Counted from 1."""
    text: str
    """As typed, without its move number and comment."""
    comment: str
    """What follows ``#``."""
    action: ActionOfGame = None
    """The action that the line plays, if any."""
    # The subject and the value of an `expect` line.
    _expects: tuple[str, object] | None = None


@attrs.frozen
class Parsed:
    """All that a file says."""

    game_name: str
    options: tuple[tuple[str, object], ...]
    notes: Notes
    position: str | None
    position_line: int
    lines: tuple[Line, ...] = attrs.field(repr=False)
    source: str | None

    @property
    def game(self) -> AnyGame:
        return get_game(self.game_name)


def parse(text: str, source: str | None) -> Parsed:
    parser = _Parser(text, source)
    return Parsed(
        parser.game.NAME,
        tuple(parser.reader.options.items()),
        tuple((name, "\n".join(parts)) for name, parts in parser.notes.items()),
        parser.position,
        parser.position_line,
        tuple(parser.lines),
        source,
    )


class _Parser:
    """Reads the three parts of a file in order: header, position, actions."""

    def __init__(self, text: str, source: str | None) -> None:
        self._problems = Problems(source)
        with self._problems.at():
            check_text(text)
        self._problems.raise_any()
        self.game = self._find_game(text)
        self._support = support_of(self.game)
        self.reader = OptionReader(self.game, {})
        self._header_keys = ("game", "format", *NOTE_NAMES, *self.reader.names)
        self._seen: set[str] = set()
        self._in_header = True
        self._actions = 0
        self._parsed: dict[str, object] = {}
        self.notes: dict[str, list[str]] = {}
        self.position: str | None = None
        self.position_line = 0
        self.lines: list[Line] = []

        self._rest = numbered_lines(text)
        for number, raw in self._rest:
            if raw and not raw.isspace():
                with self._problems.at(line=number):
                    self._read(number, raw)
                if self._actions > MAX_ACTIONS:
                    self._problems.add(TOO_MANY_ACTIONS, line=number)
                    break
        self._problems.raise_any()

    def _find_game(self, text: str) -> AnyGame:
        """Read ``format`` and ``game`` first, since they say what the other lines mean."""
        found: dict[str, tuple[int, str]] = {}
        for number, raw in numbered_lines(text):
            name, colon, value = raw.partition(":")
            if colon:
                found.setdefault(as_name(name), (number, value.partition("#")[0].strip()))
        number, value = found.get("format", (0, str(FORMAT)))
        if value != str(FORMAT):
            cause = f"this release reads format {FORMAT}, not {quote(value)}; a newer one may"
            self._problems.add(cause, line=number)
            self._problems.raise_any()
        if "game" in found:
            with self._problems.at(line=found["game"][0]):
                return get_game(found["game"][1])
        else:
            near = (n for key, (n, _) in list(found.items())[:50] if suggestion(key, ["game"]))
            cause = "the header needs the line 'game: smalte' or 'game: smol-batl'"
            if text.lstrip().startswith("{"):
                cause = "this is JSON, which from_json reads, and not a record file"
            self._problems.add(cause, line=next(near, 1))
        raise self._problems.error()

    def _read(self, number: int, raw: str) -> None:
        text, _, comment = (part.strip() for part in raw.partition("#"))
        name, colon, value = text.partition(":")
        key = as_name(name)
        if colon and key in NOTE_NAMES:
            # Free text, so a '#' in it is no comment.
            self._read_header(number, key, raw.partition(":")[2].strip())
            return
        action = expects = None
        if colon and key in self._header_keys:
            self._read_header(number, key, value)
            text = ""
        elif key == "position" and not value:
            if comment:
                self.lines.append(Line(number, "", comment))
            self._read_position(number)
            return
        elif text := _MOVE_NUMBER.sub("", text):
            action, expects = self._read_play(text)
        if text or comment:
            self.lines.append(Line(number, text, comment, action, expects))

    def _read_header(self, number: int, key: str, value: str) -> None:
        if not self._in_header:
            raise NotationError(f"{key} belongs in the header, above the position and actions")
        if key in self.reader.names:
            with self._problems.at(key, number):
                self.reader.read(key, value)
        elif key in self._seen and key != "note":
            raise NotationError(f"{key} is given twice")
        elif key in NOTE_NAMES:
            self.notes.setdefault(key, []).append(read_note(value))
        self._seen.add(key)

    def _read_position(self, number: int) -> None:
        body = []
        for inner, raw in self._rest:
            text, _, comment = (part.strip() for part in raw.partition("#"))
            if comment:
                self.lines.append(Line(inner, "", comment))
            if text.lower() == "end":
                break
            body.append(raw)
        else:
            raise NotationError("this position has no line 'end'")
        if not self._in_header:
            raise NotationError("a record has one position, between the header and the actions")
        self._in_header = False
        self.position, self.position_line = "\n".join(body), number

    def _read_play(self, text: str) -> tuple[object, tuple[str, object] | None]:
        verb, *words = text.lower().split(maxsplit=2)
        if verb != "expect" and verb not in self._support.verbs:
            raise NotationError(self._unknown(text, verb))
        self._in_header = False
        if verb == "expect":
            return None, self._read_expectation(*words)
        self._actions += 1
        if text not in self._parsed:
            self._parsed[text] = self.game.parse_action(text)
        return self._parsed[text], None

    def _unknown(self, text: str, verb: str) -> str:
        name, colon, _ = text.partition(":")
        verbs = (*self._support.verbs, "expect", "position")
        hint = suggestion(verb, verbs)
        if self._in_header and colon and (key_hint := suggestion(as_name(name), self._header_keys)):
            return f"unknown header line {quote(name.strip())}{key_hint}"
        if self._in_header and (key := as_name(verb.partition("=")[0])) in self._header_keys:
            hint = f"; write a header line as '{key}: value'"
        return f"cannot read {quote(text)}: it is no header line or action{hint}"

    def _read_expectation(self, subject: str = "", value: str = "") -> tuple[str, object]:
        reasons = {reason.value: reason for reason in self.game.Reason}
        readers: dict[str, Callable[[str], object]] = {
            self._support.score_name: parse_pair,
            "winner": lambda word: choose(word, "winner", PLAYER_NAMES | {"none": None}),
            "reason": lambda word: choose(word, "reason", reasons),
            "legal": self.game.parse_action,
            "illegal": self.game.parse_action,
        }
        return as_name(subject), choose(subject, "expectation", readers)(value)
