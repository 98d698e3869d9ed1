"""A stranger's text costs no more than its length."""

import unicodedata

import pytest

from boardrules import (
    Match,
    NotationError,
    Record,
    ValidationError,
    Voice,
    interpret,
    smalte,
    smolbatl,
)
from tests.helpers import P1

ACCENTS = "a" + "\u0301\u0316" * 30_000
MATCH = Match(smalte.Rules())


@pytest.mark.parametrize(
    "read",
    [
        lambda text: MATCH.play(text, by=P1, version=MATCH.version),
        lambda text: interpret(MATCH.state, text),
        smalte.parse_action,
    ],
)
def test_an_action_has_a_limit(read):
    read("paint c3".ljust(4000))
    with pytest.raises(NotationError, match="an action has up to 4,000 characters"):
        read("paint c3".ljust(4001))


@pytest.mark.parametrize(
    "read",
    [
        lambda: Record.loads(f"game: smalte\n{ACCENTS}"),
        lambda: Record.loads(f"game: smalte\ntie: {ACCENTS}"),
        lambda: smalte.parse_position(ACCENTS),
        lambda: smolbatl.Place(ACCENTS, "sword"),
    ],
)
def test_accents_are_composed_in_short_pieces(read, monkeypatch):
    """Python takes quadratic time to put a run of them in order."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda f, text: lengths.append(len(text)) or normalize(f, text)
    )
    with pytest.raises(ValidationError):
        read()
    assert 0 < max(lengths) <= 256


def test_a_voice_cuts_an_endless_name():
    assert Voice(names=("a" * 200, "b" * 201)).names == ("a" * 200, "b" * 200 + "...")
