"""The grammar of a line of play. The manual states it in full."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from boardrules._core.errors import ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import ActionOfGame, AnyGame, GameState
from boardrules._core.language import (
    MAX_NAME,
    Message,
    fault,
    nearest,
    phrase,
    respell,
)
from boardrules._core.player import PLAYER_NAMES, Player
from boardrules._registry import support_of

_BULLET = r"[-*+/|>\xb7\u2022\u2023\u2192\u25aa\u25cf\u25e6]"
_MARKS = rf"(?:(?:\(?[0-9]{{1,9}}\s*+[-.):]{{1,3}}|{_BULLET}|and\b|then\b)\s*+){{0,3}}"
_CELL = r"(?!p[12]\b)[a-z][0-9]{1,4}(?![^\s.!])"
# In `3 c3` the number is no move number: it could be the roll.
_NUMBERING = re.compile(rf"{_MARKS}(?:[0-9]{{1,9}} (?=[^\W\d])(?!{_CELL}))?", re.IGNORECASE)
_SUBJECT = r"| (?=[a-z-]+s\b)"  # As in `Anna rolls 3`.
_SYNONYMS = {"resign": "concede", "re-roll": "reroll"}


class Statement(NamedTuple):
    """One action or expectation, or else text that is neither."""

    player: Player | None
    text: str
    notation: str
    """The text as ``parse_action`` takes it. It is empty if the text has no verb."""


class Grammar:
    """Reads one game's lines. ``names`` are what the header calls ``p1`` and ``p2``."""

    def __init__(self, game: AnyGame, names: Mapping[str, str]) -> None:
        self.game, self.verbs = game, support_of(game).verbs
        spellings = [*self.verbs, *(word for word, verb in _SYNONYMS.items() if verb in self.verbs)]
        self.any_verb = f"(?:{'|'.join(spellings)})"
        self._labels = _labels(names)
        players = "|".join(f"(?P<{seat}>{seat} ?:?{self._label(seat)})" for seat in PLAYER_NAMES)
        lead = f"{_MARKS}(?:(?:{players}) ?{_MARKS})?"
        verb = rf"(?a:(?P<verb>{self.any_verb}|expect)(?P<s>s)?)(?![^\s.!])"
        cell = f"|(?={_CELL})" if "paint" in self.verbs else ""
        self._start = re.compile(f"{lead}(?P<text>{verb}{cell})", re.IGNORECASE)
        self._later = re.compile(rf"(?<!\S){lead}{verb}", re.IGNORECASE)

    def _label(self, seat: str) -> str:
        """Match a player's own name before an action."""
        name = self._labels.get(seat)
        if not name:
            return ""
        # Without its colon, the name `place` would claim the action `place rolls sword`.
        is_verb = re.match(rf"(?i)(?:{self.any_verb}|expect)\b", name)
        return rf"|{re.escape(name)}[.!]*+(?: ?:{'' if is_verb else _SUBJECT})"

    def seated(self, text: str) -> str:
        """Put the seat in place of a player's name that begins the text."""
        words = " ".join(respell(text).split())
        for seat, name in sorted(self._labels.items(), key=lambda item: -len(item[1])):
            if found := re.match(rf"(?i){re.escape(name)}[.!]*+(?![^\s:])", words):
                return seat + words[found.end() :]
        return text

    def split(self, line: str) -> Iterator[Statement]:
        """Cut a respelled line into statements. Each word but a mark or a player is in one."""
        line, player = " ".join(line.split()), None
        at = _end(_NUMBERING, line, 0)
        while at < len(line):
            start = self._start.match(line, at)
            if not start:
                end = self._next(line, at + 1)
                text, at = line[at:end], end
                yield Statement(None, phrase(text) or text, "")
                continue
            player = next((PLAYER_NAMES[key] for key in PLAYER_NAMES if start[key]), player)
            verb = (start["verb"] or "paint").lower()
            verb = _SYNONYMS.get(verb, verb)
            at = _end(self._words(verb, bool(start["s"] and player)), line, start.end())
            at = at if self._start.match(line, at) else self._next(line, at)
            # A die may be named `and`, but its name comes first.
            words = re.sub(r"(?i)(?<=\S) and(?= [^:])", "", phrase(line[start.end() : at]))
            if self._takes_player(verb):
                words = self.seated(words) or str(player or "")
            yield Statement(player, phrase(line[start.start("text") : at]), f"{verb} {words}")

    def _next(self, line: str, at: int) -> int:
        later = self._later.search(line, at)
        return later.start() if later else len(line)

    def _takes_player(self, verb: str) -> bool:
        return verb in self.verbs and self.verbs[verb][0].split()[-1] in PLAYER_NAMES

    def _words(self, verb: str, has_subject: bool) -> str:
        """Match the words that a verb must take. They start nothing: a die may be named `done`."""
        if verb == "expect":  # It takes the rest, or `expect legal A, B` would play B.
            return ".*"
        if self._takes_player(verb):
            return " ?" if has_subject else r"(?i)(?: p[12](?!:)\S*)? ?"
        example = self.verbs[verb][0]
        count = 2 if example.endswith("...") else example.count(" ")
        return rf"(?i) ?\S+(?:(?: and)? \S+){{0,{count - 1}}} ?" if count else " ?"

    def actions(self, *notations: str) -> Iterator[ActionOfGame]:
        """Yield the action of each notation that has one."""
        for notation in notations:
            with suppress(ValidationError):
                yield self.game.parse_action(notation)

    def has_verb(self, text: str) -> bool:
        """Whether a word is a verb, or all of the text is one in the past tense."""
        verb = self.any_verb
        return bool(re.search(rf"(?i)(?<!\S){verb}(?![^\s.!])|^{verb}e?d\W*$", text))

    def is_play(self, text: str) -> bool:
        """Whether text is nothing but actions, and is more than a cell."""
        line = respell(text)
        return bool(self._later.search(line)) and all(
            said.notation and any(self.actions(said.notation)) for said in self.split(line)
        )

    def resembles_play(self, text: str) -> bool:
        """Whether text could be actions put loosely, such as ``rolled 3`` or ``3 c3``."""
        words = re.findall(r"\w+", text[:1000].lower())
        alone = [[*self.actions(*(f"{verb} {word}" for verb in self.verbs))] for word in words]
        taken = [actions for actions in alone if actions]
        if taken and any(nearest(word, self.verbs) for word in words):
            return True
        openings = dict(self.game.chance_outcomes(self.game.new_game()))
        return len(taken) >= min(2, len(words)) and any(a[0] in openings for a in taken)


def _end(pattern: str | re.Pattern[str], line: str, at: int) -> int:
    found = re.compile(pattern).match(line, at)
    return found.end() if found else at


def _labels(names: Mapping[str, str]) -> dict[str, str]:
    """Keep the names that can stand for a seat: not shared, and no number, mark or seat."""
    spelled = {
        seat: " ".join(phrase(name[:MAX_NAME].partition("#")[0]).split())
        for seat, name in names.items()
    }
    folded = [name.casefold() for name in spelled.values()]
    return {
        seat: name
        for seat, name in spelled.items()
        if name
        and folded.count(name.casefold()) == 1
        and not (_end(_NUMBERING, f"{name}:", 0) or re.match(r"(?i)p[12]\b", name))
    }


def wrong_player(state: GameState, player: Player | None, action: ActionOfGame) -> Message | None:
    """Return the cause, if an action is put down to the wrong player."""
    owner = action.player if isinstance(action, Concede) else state.to_move or state.roller
    # The winner of the draw for the first leader may claim it too.
    if player is None or owner is None or player in (owner, getattr(action, "leader", None)):
        return None
    return fault(
        "wrong_player",
        "'{action}' is put down to {player}, but here it could only be {owner}'s",
        action=str(action),
        player=player,
        owner=owner,
    )
