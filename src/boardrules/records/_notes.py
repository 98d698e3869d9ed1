"""A record's notes: writing them, reading them back, and telling a typed one from play."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from boardrules._core.errors import Problems, ValidationError
from boardrules._core.language import MAX_NAME, as_name, nearest, quote, respell, unknown
from boardrules._core.player import PLAYER_NAMES
from boardrules._registry import support_of
from boardrules.records._grammar import Grammar

NOTE_NAMES = ("p1", "p2", "event", "date", "note")

Notes = tuple[tuple[str, str], ...]


def check_notes(notes: Mapping[str, str]) -> Notes:
    if not isinstance(notes, Mapping):
        raise ValidationError(f"expected notes by name, not {quote(notes)}")
    problems = Problems()
    for name, text in notes.items():
        if name not in NOTE_NAMES:
            problems.add(unknown(name, "note", NOTE_NAMES))
        elif not _is_text(text):
            problems.add(f"a note is Unicode text, not {quote(text)}", name)
    problems.raise_any()
    return tuple((name, notes[name]) for name in NOTE_NAMES if name in notes)


def _is_text(value: object) -> bool:
    # Lone surrogates have no UTF-8 form.
    return isinstance(value, str) and value.encode(errors="replace").decode() == value


def _is_plain(text: str) -> bool:
    return text.isprintable() and text == text.strip() and not text.startswith('"')


def write_note(name: str, text: str) -> str:
    """Write a note as it is, or as a JSON string if one bare line cannot hold it.

    A player's name is always such a string, which no move is.
    """
    if _is_plain(text) and name not in PLAYER_NAMES:
        return text
    literal = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in literal)


def read_note(name: str, line: str) -> str:
    """Undo ``write_note``. Quotation marks that it had no need for are the author's own."""
    text = unquoted(line) if line.startswith('"') else None
    return line if text is None or (_is_plain(text) and name not in PLAYER_NAMES) else text


def unquoted(line: str) -> str | None:
    """Return what stands between the quotation marks of a JSON string, or a word processor's."""
    if line.startswith('"'):
        with suppress(ValueError):
            text = json.loads(line)
            return text if _is_text(text) else None
    found = re.fullmatch("[\u201c\u201e\u2018](.*)[\u201c\u201d\u2019]", line)
    return found[1] if found else None


_BETWEEN_CELLS = re.compile(r"[;\t|\uff1b]|,(?! )")
_EVERYDAY_KEYS = ("game", "format", "event", "date", "note")


def swallowed(text: str, grammar: Grammar, header_keys: Collection[str]) -> str | None:
    """Return a header line or some play that follows a typed note on its line."""
    keys = "|".join(key.replace("_", "[ _-]") for key in header_keys if key not in _EVERYDAY_KEYS)
    everyday = rf"(?<=[,;\t|/]) ?(?:{'|'.join(_EVERYDAY_KEYS)})"
    if found := re.search(rf"(?i)(?:(?<=\W)(?:{keys})|{everyday}) ?[:=\uff1a]", text):
        return text[found.start() :].strip()
    cells = _BETWEEN_CELLS.split(text)[1:]
    # Prose has commas and periods too, so after one it takes the whole rest of the line.
    if rest := re.search(rf"(?i)[,./] (?=(?:p[12] )?{grammar.any_verb}s? )", text):
        cells.append(text[rest.end() :])
    return next((cell.strip() for cell in dict.fromkeys(cells) if grammar.is_play(cell)), None)


_NUMBER_WORDS = "one two three four five six seven eight nine ten twelve fifteen twenty thirty"
_SEAT_NUMBERS = {"p1": ("1", "one"), "p2": ("2", "two")}
_NUMBER_OR_CELL = re.compile(r"[\W_]*+(?:[a-z]?\d++[\W_]*+)+(?:hp|life|pts)?")
_RATING = re.compile(r"\(\d{3,4}\)")
_FACE = re.compile("x|s+a*|a+")
_CONCESSION = re.compile(
    r"\b(?:(?:resign|conced|forfeit|surrender)(?:e?[sd]?|ing)|g[ai]ves? up|no.show)\b"
)
_LOOSE_VERBS = "throw threw toss goes get got put play pass quit score lead win won lose lost"


def is_plain_name(text: str, seat: str, grammar: Grammar) -> bool:
    """Whether typed text holds no setting, faces, move or concession. The manual has the rule."""
    if len(text) > MAX_NAME:
        return False
    game, support = grammar.game, support_of(grammar.game)
    text = respell(text.partition("#")[0].strip() or text)
    words, numbers = _RATING.sub("", text).lower().split(), _NUMBER_WORDS.split()
    settings = {f"{option.name}_{value}" for option in game.OPTIONS for value in option.values}
    if {*text} & {*":="} or as_name(text) in settings or _CONCESSION.search(text.lower()):
        return False
    if len(words) == 2 and _is_numbered_seat(words[0], words[1], seat, grammar):
        words.pop()
    if any(map(_NUMBER_OR_CELL.fullmatch, words)) or (words and words[-1].strip(".!") in numbers):
        return False
    if sum(bool(_FACE.fullmatch(word)) for word in words) > 2:  # Two may be initials.
        return False
    # `roll3` is a roll, but `rock_n_roll` is one word.
    stems = [stem.rstrip("_") for stem in re.findall(r"\b[^\W\d]+", " ".join(words))]
    forms = {
        form
        for verb in (*grammar.verbs, *_LOOSE_VERBS.split())
        for form in (verb, f"{verb}s", *(verb.removesuffix("e") + e for e in ("es", "ed", "ing")))
    }
    verbs = sum(stem in forms for stem in stems)
    if verbs and not (len(stems) > 1 and text.istitle()):  # `Painted Lady` is no sentence.
        return False
    return verbs + sum(stem in (*support.words, *numbers) for stem in stems) < 2


def _is_numbered_seat(word: str, number: str, seat: str, grammar: Grammar) -> bool:
    """Tell ``Player 1`` and ``Team 1`` from ``Life 1`` and ``rol 1``."""
    if word == "player":
        return any(number in either for either in _SEAT_NUMBERS.values())
    keys = *(option.name for option in grammar.game.OPTIONS), support_of(grammar.game).score_name
    return number in _SEAT_NUMBERS[seat] and not (word in keys or nearest(word, grammar.verbs))
