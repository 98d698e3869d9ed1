"""Notes: free text that must come back unchanged from one line of a header."""

import json
from collections.abc import Mapping

from boardrules._errors import Problems, ValidationError
from boardrules._language import quote, unknown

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


def write_note(text: str) -> str:
    """Write a note as it is, or as a JSON string if one bare line cannot hold it."""
    if _is_plain(text):
        return text
    literal = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in literal)


def read_note(line: str) -> str:
    """Undo ``write_note``. Quotation marks that it had no need for are the author's own."""
    if not line.startswith('"'):
        return line
    try:
        text: str = json.loads(line)
    except ValueError:
        return line
    return text if _is_text(text) and not _is_plain(text) else line
