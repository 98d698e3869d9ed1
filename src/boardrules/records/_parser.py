"""Reading a record file's text: header, position, then actions. No rule is applied yet."""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import islice, takewhile
from operator import attrgetter
from types import MappingProxyType
from typing import NoReturn, TypeVar

import attrs

from boardrules._core.errors import NotationError, Problems, ValidationError, unreadable
from boardrules._core.events import Concede
from boardrules._core.game import ActionOfGame, AnyGame, RulesOfGame
from boardrules._core.language import (
    MAX_NAME,
    Message,
    all_of,
    as_name,
    fault,
    message,
    phrase,
    quoted,
    suggestion,
    verbatim,
    with_plain_breaks,
)
from boardrules._core.notation import check_text, choose, parse_pair
from boardrules._core.player import PLAYER_NAMES, Player
from boardrules._registry import GAMES, get_game, support_of
from boardrules.records._grammar import Grammar, Statement
from boardrules.records._header import (
    FIRST_OPTIONS,
    HOUSE_KEY,
    RESULT_KEY,
    HouseRules,
    KnownRules,
    OptionReader,
    is_same_house,
)
from boardrules.records._hosting import HOSTING_KEYS, Hosting
from boardrules.records._notes import (
    NOTE_NAMES,
    Notes,
    is_plain_name,
    read_note,
    swallowed,
    unquoted,
)
from boardrules.records._result import read_result
from boardrules.records._rows import (
    LINES_KEPT,
    Row,
    bare,
    comments,
    frame_word,
    key_and_value,
    rows,
)

FORMAT = 3
"""It adds a match's lines. A record without those is still written in format 2."""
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
    :param follows_roll: For the library's own use. Leave it out.
    """

    number: int
    text: str
    comment: str
    action: ActionOfGame = None
    # The subject and the value of an `expect` line.
    _expects: tuple[str, object] | None = None
    # Whose action the line says it is.
    _player: Player | None = None
    # Whether the action before it was a roll, or some training.
    _follows_roll: bool = False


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
    _hosting: Hosting = attrs.field(repr=False)
    _text: str = attrs.field(repr=False)
    _result: tuple[str, int] | None = attrs.field(repr=False)
    """The stated result and its line, unless other house rules were put in force."""

    @property
    def game(self) -> AnyGame:
        """The game's module."""
        return GAMES[self._game_name]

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

_PADDING = ",; \t"
_KEYS_OF_A_PLAYER = ("leader", "turn", "conceded", "forfeited")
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
        self._game, found = self._find_game()
        self._format = _value(found["format"]) if "format" in found else None
        house = found.get(HOUSE_KEY)
        self._is_padded = found["game"].value.rstrip().endswith((",", ";"))
        self._class = self._find_class(known, house)
        self._is_as_named = is_same_house(self._class, self._game, house and _value(house))
        self._result: tuple[str, int] | None = None
        self._reader = OptionReader(self._class, {})
        self._header_keys = ("game", "format", HOUSE_KEY, *NOTE_NAMES, *self._reader.names)
        self._hosting = Hosting()
        self._saved_paragraph = self._find_saved_header(found["game"])
        self._saved_notes: set[str] = set()
        self._rest = rows(text)
        self._seen: dict[str, int] = {}
        self._in_header = True
        self._actions, self._rolled = 0, False
        self._meaning = lru_cache(maxsize=LINES_KEPT)(self._meaning_of)
        self._notes: dict[str, list[list[str]]] = {}
        self._open_note = ""
        self._position: str | None = None
        self._position_line = 0
        self._lines: list[Line] = []
        self._learn_names()

    def _learn_names(self) -> None:
        named = (player for player in PLAYER_NAMES if player in self._notes)
        self._names = {seat: self._note(seat, self._notes[seat][0][0])[:MAX_NAME] for seat in named}
        self._grammar = grammar = Grammar(self._game, self._names)
        self._statements = lru_cache(maxsize=LINES_KEPT)(
            lambda raw: [*islice(grammar.split(bare(raw)), MAX_ACTIONS + 2)]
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
            name: "\n".join(self._note(name, "".join(parts)) for parts in lines)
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
            hosting=self._hosting,
            text=self._text,
            result=self._result if self._is_as_named else None,
        )

    def _give_up(self, cause: Message, number: int) -> NoReturn:
        self._problems.add(cause, line=number)
        raise self._problems.error()

    def _find_game(self) -> tuple[AnyGame, dict[str, Row]]:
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
        stated = _value(found["format"]) if "format" in found else None
        if stated not in (None, *map(str, range(1, FORMAT + 1))):
            self._give_up(newer_format(FORMAT, quoted(stated)), found["format"].number)
        if "game" not in found:
            near = (r.number for r in islice(rows(self._text), 50) if suggestion(r.key, ["game"]))
            cause = fault(
                "no_game", "the header needs the line 'game: smalte' or 'game: smol-batl'"
            )
            self._give_up(cause, next(near, 1))
        with self._problems.at(line=found["game"].number):
            return get_game(_value(found["game"])), found
        raise self._problems.error()

    def _find_class(self, known: KnownRules, house: Row | None) -> type[RulesOfGame]:
        default = known.default(self._game)
        if house is None:
            return default
        with self._problems.at(line=house.number):
            return known.find(self._game, _value(house))
        raise self._problems.error()

    def _find_saved_header(self, game: Row) -> int | None:
        """Return the header's paragraph, if the library could have written it."""
        if not self._format or game.raw.rstrip() != f"game: {self._game.NAME}":
            return None
        keys = Counter[str]()
        for row in takewhile(lambda row: row.paragraph <= game.paragraph, rows(self._text)):
            if row.paragraph == game.paragraph:
                keys[row.key] += 1
                if (
                    row.key not in (*self._header_keys, *HOSTING_KEYS)
                    or max(keys["p1"], keys["p2"]) > 1
                ):
                    return None
        is_whole = {"format", *FIRST_OPTIONS[self._game.NAME].split()} <= keys.keys()
        return game.paragraph if is_whole else None

    def _is_saved_note(self, row: Row) -> bool:
        """Only the layout decides this, so what a note says cannot matter."""
        quotes = ' "' if row.key in PLAYER_NAMES and self._format != "1" else ""
        is_spelled = row.key in NOTE_NAMES and row.raw.startswith(f"{row.key}:{quotes}")
        return is_spelled and row.paragraph == self._saved_paragraph

    def _read(self, row: Row) -> None:
        self._open_note = self._open_note if row.odd_break else ""
        if self._open_note:
            self._continue_note(row)
        elif self._is_saved_note(row):
            self._saved_notes.add(row.key)
            self._read_note(row)
        elif row.key in NOTE_NAMES and self._is_typed_note(row):
            self._read_note(row)
        elif self._is_setting(row):
            self._read_header(row)
            self._keep_comment(row)
        elif row.key in HOSTING_KEYS:
            self._read_header(row)
            self._hosting = self._hosting.read(row.key, _value(row))
        elif row.key == RESULT_KEY:
            if self._result:
                raise unreadable("given_twice", "{key} is given twice", key=row.key)
            self._result = read_result(_value(row), self._grammar), row.number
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
                self._actions += action is not None and not isinstance(action, Concede)
                self._lines.append(
                    Line(row.number, said.text, comment, action, expects, said.player, self._rolled)
                )
                if action is not None:
                    self._rolled = said.notation.startswith(("roll", "promote", "trade"))

    def _keep_comment(self, row: Row) -> None:
        if row.comment:
            self._lines.append(Line(row.number, "", row.comment))

    def _is_setting(self, row: Row) -> bool:
        """A house rule's option may be called ``trade_red``, as ``trade red:ss sword`` begins."""
        is_key = row.key in self._header_keys and row.key not in NOTE_NAMES
        return is_key and not self._opens_with_action(row)

    def _opens_with_action(self, row: Row) -> bool:
        """A cell alone is no sure move, since no game opens with one."""
        first = next(self._grammar.split(bare(row.raw)))
        has_verb = re.match(f"(?i){self._grammar.any_verb}", first.text)
        return bool(has_verb and first.notation and any(self._grammar.actions(first.notation)))

    def _is_typed_note(self, row: Row) -> bool:
        """Tell ``p1: Ada`` from ``p1: roll 3``. What is plainly neither is refused."""
        value = row.value.strip().strip(_PADDING)
        if row.key in PLAYER_NAMES:
            return self._is_name(row, value)
        if row.key in map(as_name, self._names.values()) and self._statements(row.raw)[0].notation:
            if self._in_header and not row.raw.startswith(tuple(self._names.values())):
                raise unreadable(
                    "note_or_move",
                    "{found} could be a note, or a move by the player of that name; write p1 or "
                    "p2 before a move",
                    found=row.raw,
                )
            return False
        rest = unquoted(value) is None and swallowed(value, self._grammar, self._header_keys)
        if rest:
            raise unreadable(
                "swallowed_by_note",
                "{found} would be part of the text after '{key}:'; give it a line of its own, or "
                "put that text in double quotation marks",
                found=rest,
                key=row.key,
            )
        return True

    def _is_name(self, row: Row, value: str) -> bool:
        grammar, name = self._grammar, unquoted(value)
        if not self._in_header or row.key in self._seen:
            is_play = self._statements(row.raw)[0].notation
            return not is_play and is_plain_name(value, row.key, grammar)
        is_quoted = name is not None
        if not (is_quoted and self._format not in (None, "1")) and self._opens_with_action(row):
            return False
        if len(name or value) > MAX_NAME:
            raise unreadable("name_too_long", "a name has up to {most} characters", most=MAX_NAME)
        if is_quoted or (is_plain_name(value, row.key, grammar) and ";" not in value):
            return True
        raise unreadable(
            "name_or_move",
            "{found} is neither a plain name nor a move; put a name in double quotation marks, "
            "write a move in full as in {example}, and give a setting its own line and key",
            found=value,
            example=quoted(next(iter(grammar.verbs.values()))[0]),
        )

    def _read_note(self, row: Row) -> None:
        self._read_header(row)
        self._notes.setdefault(row.key, []).append([row.value])
        self._open_note = row.key
        if row.key in PLAYER_NAMES:
            self._learn_names()

    def _note(self, name: str, line: str) -> str:
        """Return a note's text. A typed one loses any padding, and the marks that it needed."""
        line = line.strip()
        if name in self._saved_notes:
            return read_note(name, line)
        # One comma may end a line of prose.
        if name in PLAYER_NAMES or self._is_padded or line.endswith((",,", ";;")):
            line = line.strip(_PADDING)
        text = unquoted(line)
        if text is not None and (
            name in PLAYER_NAMES or swallowed(text, self._grammar, self._header_keys)
        ):
            return text
        return read_note(name, line)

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
            if frame_word(row.raw) == "end":
                break
            # Each line keeps its distance from the first, for the sake of errors.
            body.append(("\n" * (row.number - above) or "\v" * bool(body)) + self._seated(row))
            above = max(above, row.number)
        else:
            raise unreadable("no_end", "this position has no line 'end'")
        if not self._in_header:
            raise unreadable(
                "late_position", "a record has one position, between the header and the actions"
            )
        self._in_header = False
        self._position, self._position_line = "".join(body), number

    def _seated(self, row: Row) -> str:
        """Spell a position's line with seats, where it has the players' names."""
        keys, seated = support_of(self._game).position_keys, self._grammar.seated
        if row.key not in keys:
            is_named = row.key and key_and_value(seated(row.raw))[0] in keys
            return seated(row.raw) if is_named else row.raw
        seat = self._seat(_value(row)) if row.key in _KEYS_OF_A_PLAYER else None
        return f"{row.key}: {seat}" if seat in PLAYER_NAMES and seat != _value(row) else row.raw

    def _seat(self, word: str) -> str:
        return word if word.lower() == "none" else self._grammar.seated(word)

    def _meaning_of(self, said: Statement) -> tuple[object, tuple[str, object] | None]:
        """Return an action, or else the subject and the value of an expectation."""
        self._in_header = False
        verb, *rest = said.notation.split(maxsplit=2)
        if verb == "expect":
            return None, self._expectation(*rest)
        return self._game.parse_action(said.notation), None

    def _unknown(self, text: str, *, has_play: bool) -> Message:
        """``has_play`` says whether an action follows on the line. A ``#`` would drop that."""
        name, colon, rest = text.partition(":")
        key, words, verbs = as_name(name), text.lower().split(), self._grammar.verbs
        keys = self._header_keys if self._in_header and key not in PLAYER_NAMES else ()
        resembles_play = self._grammar.resembles_play(text)
        if colon and key in support_of(self._game).position_keys:
            return fault(
                "outside_position",
                "{key} belongs in a position, between the lines 'position' and 'end'",
                key=name.strip(),
            )
        hint = suggestion(key, keys)
        if colon and hint and not has_play:
            return fault(
                "unknown_header", "unknown header line {found}{hint}", found=name.strip(), hint=hint
            )
        word = (rest.split() or words[words[0] in PLAYER_NAMES :] or words)[0]
        hint = suggestion(word, (*verbs, "expect", "position"))
        key = as_name(words[0].partition("=")[0])
        if re.search(r"\d:\d\d", text):
            hint = message("; remove the time from the line")
        elif has_play and colon and not rest and is_plain_name(name, "p1", self._grammar):
            hint = message("; name the players in the header, as in 'p1: {name}'", name=name)
            if len(self._names) == len(PLAYER_NAMES):
                names = all_of(map(quoted, self._names.values()))
                hint = message("; the players are {names}, so write p1 or p2 here", names=names)
        elif key in keys and not (hint or (key in PLAYER_NAMES and resembles_play)):
            hint = message("; write a header line as '{key}: value'", key=key)
        elif resembles_play:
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
        winners = PLAYER_NAMES | {"none": None}
        readers: dict[str, Callable[[str], object]] = {
            support_of(self._game).score_name: parse_pair,
            "winner": lambda word: choose(self._seat(word), "winner", winners),
            "reason": lambda word: choose(word, "reason", reasons),
            "legal": self._game.parse_action,
            "illegal": self._game.parse_action,
        }
        return as_name(subject), choose(subject, "expectation", readers)(value)
