"""A record's stated result: reading it as people write it, and holding the game to it."""

import re

from boardrules._core.errors import unreadable
from boardrules._core.game import GameState
from boardrules._core.language import Message, as_name, fault, message, phrase
from boardrules.records._grammar import Grammar

_AS_IN_CHESS = {"1-0": "p1", "0-1": "p2"} | dict.fromkeys(
    ("1/2-1/2", "\xbd-\xbd", "0.5-0.5"), "draw"
)
_RESULT = re.compile(
    r"(?:(?P<winner>p[12])(?: wins?| won)?|(?P<level>drawn?|tied?)|cut short)"
    r"(?P<why> (?:by|on) .+)?"
)


def read_result(text: str, grammar: Grammar) -> str:
    """Spell a typed result as an outcome's text, or as the part of that before its reason."""
    text = _AS_IN_CHESS.get("".join(text.split()).replace(":", "-"), text)
    for spelling in text, grammar.seated(text):  # A player may be called `Draw`.
        if found := _RESULT.fullmatch(_words(spelling)):
            level = "draw" if found["level"] else "cut short"
            return (f"{found['winner']} wins" if found["winner"] else level) + (found["why"] or "")
    raise unreadable(
        "unreadable_result",
        "cannot read the result {found}; write it like 'p1 wins', '1-0' or 'draw'",
        found=text,
    )


def _words(text: str) -> str:
    return as_name(phrase(text)).replace("_", " ").replace("resignation", "concession")


def other_result(stated: str, state: GameState) -> Message | None:
    """Return the cause, if a game does not end as its file says."""
    said, real = (_words(str(text)).replace(" on ", " by ") for text in (stated, state.outcome))
    if said in (real, real.partition(" by ")[0]):
        return None
    return fault(
        "changed_result",
        "the file says {found}, but its play now gives: {outcome}; if its rules or actions were "
        "changed on purpose, delete its result",
        found=stated,
        outcome=state.outcome or message("the game is not over"),
    )
