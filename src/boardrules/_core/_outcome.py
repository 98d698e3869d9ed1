"""How a game ended."""

from enum import StrEnum

import attrs

from boardrules._core._phrases import Words, words
from boardrules._core._player import Player


@attrs.frozen
class Outcome:
    """The end of a game."""

    winner: Player | None
    """``None`` for a draw, and for a game that was cut short."""
    reason: StrEnum
    """A member of the game's ``Reason``."""
    is_cut_short: bool = False
    """Whether a limit stopped the game before the rules decided it."""
    clause: str = attrs.field(default="", kw_only=True, eq=False, repr=False)
    """The id of the clause that ended the game. Outcomes compare without it."""
    house_rule: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The ruling that chose another winner than that clause, if any. It is not compared either."""

    @property
    def is_draw(self) -> bool:
        """Whether the rules ended the game level. A game cut short is no draw."""
        return self.winner is None and not self.is_cut_short

    def _words(self) -> Words:
        reason = Words(self.reason.replace("_", " "), {})
        if self.winner is not None:
            return words("{winner} wins by {reason}", winner=self.winner, reason=reason)
        if self.is_cut_short:
            return words("cut short by {reason}", reason=reason)
        return words("draw by {reason}", reason=reason)

    def __str__(self) -> str:
        return str(self._words())
