"""What a transition reports, and how a game ended."""

from enum import StrEnum

import attrs

from boardrules._core.player import Player, as_player
from boardrules._language import Message, message, verbatim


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

    def _message(self) -> Message:
        reason = Message(self.reason.replace("_", " "), {})
        if self.winner is not None:
            return message("{winner} wins by {reason}", winner=self.winner, reason=reason)
        if self.is_cut_short:
            return message("cut short by {reason}", reason=reason)
        return message("draw by {reason}", reason=reason)

    def __str__(self) -> str:
        return str(self._message())


@attrs.frozen
class Concede:
    """``concede p2``: give up, at any moment and also out of turn (SM-10, SB-23)."""

    player: Player = attrs.field(converter=as_player)
    """Who gives up."""

    def __str__(self) -> str:
        return f"concede {self.player}"


def who_conceded(outcome: Outcome | None) -> Player | None:
    if outcome and outcome.winner and outcome.reason == "concession":
        return outcome.winner.opponent
    return None


@attrs.frozen
class Event:
    """Something that happened. Its ``str`` tells it to a player.

    Later releases may add kinds of event, so let a ``match`` ignore those it does not know.
    """

    clause: str
    """The id of the clause that made it happen."""
    house_rule: str | None = attrs.field(default=None, kw_only=True, repr=False)
    """The ruling that decided otherwise than the clause, if any: ``Diagonals.neighbors``."""

    def _message(self) -> Message:
        return verbatim(repr(self))

    def _filled(self, text: Message) -> Message:
        """Give a message whichever of this event's fields it names and still lacks."""
        fields = attrs.asdict(self, recurse=False)
        named = {name: value for name, value in fields.items() if f"{{{name}}}" in text.template}
        return text.about(**{**named, **text.parameters})

    def _credited(self, text: Message) -> Message:
        ruling = self.house_rule
        return (
            message("{text}, by the house rule {ruling}", text=text, ruling=ruling)
            if ruling
            else text
        )

    def __str__(self) -> str:
        return str(self._message())


@attrs.frozen
class GameEnded(Event):
    """The last event of every game."""

    outcome: Outcome
    """Who won, and why."""

    def _message(self) -> Message:
        return self._credited(self.outcome._message())


def game_ended(outcome: Outcome) -> GameEnded:
    return GameEnded(outcome.clause, outcome, house_rule=outcome.house_rule)
