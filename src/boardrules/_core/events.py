"""What a transition reports, and how a game ended."""

from enum import StrEnum

import attrs

from boardrules._core.language import Message, message, verbatim
from boardrules._core.player import Player, as_player


@attrs.frozen
class Outcome:
    """How a game ended. A finished state holds one as its ``outcome``.

    :param winner: Who won. It is ``None`` for a draw, and for a game that was cut short.
    :param reason: Why the game ended, as a member of the game's ``Reason``.
    :param is_cut_short: Whether a limit stopped the game before the rules decided it.
    :param clause: The id of the clause that ended the game. Outcomes compare without it.
    :param house_rule: The ruling that chose another winner than that clause would, or ``None``.
        Outcomes compare without it.
    """

    winner: Player | None
    reason: StrEnum
    is_cut_short: bool = False
    clause: str = attrs.field(default="", kw_only=True, eq=False, repr=False)
    house_rule: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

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
        if self.reason == "points":
            return message("draw on points")
        return message("draw by {reason}", reason=reason)

    def __str__(self) -> str:
        return str(self._message())


@attrs.frozen(repr=False)
class Concede:
    """``concede p2``: give up, at any moment and also out of turn (SM-10, SB-23).

    :param player: Who gives up. It need not be their turn.
    :param is_forfeit: Whether a referee declares it, as when the player's time runs out. Its text
        is then ``forfeit p2``.
    """

    player: Player = attrs.field(converter=as_player)
    is_forfeit: bool = attrs.field(default=False, kw_only=True, converter=bool)

    def __str__(self) -> str:
        return f"{'forfeit' if self.is_forfeit else 'concede'} {self.player}"

    def __repr__(self) -> str:
        return f"Concede(player={self.player!r}{', is_forfeit=True' * self.is_forfeit})"


def who_conceded(outcome: Outcome | None) -> Player | None:
    if outcome and outcome.winner and outcome.reason in ("concession", "forfeit"):
        return outcome.winner.opponent
    return None


def is_forfeit(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.reason == "forfeit"


@attrs.frozen
class Event:
    """Something that happened in a game. Its ``str`` tells it to a player.

    A game's ``transition`` returns events, and each kind of event is a subclass. Later releases may
    add kinds, so let a ``match`` ignore those that it does not know.

    :param clause: The id of the clause that made it happen.
    :param house_rule: The ruling that decided otherwise than the clause, such as
        ``Diagonals.neighbors``. It is ``None`` if no house rule made a difference.
    """

    clause: str
    house_rule: str | None = attrs.field(default=None, kw_only=True, repr=False)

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
    """The last event of every game.

    :param clause: The id of the clause that ended the game.
    :param outcome: Who won, and why.
    :param house_rule: The ruling that chose another winner than that clause would, or ``None``.
    """

    outcome: Outcome

    def _message(self) -> Message:
        return self._credited(self.outcome._message())


def game_ended(outcome: Outcome) -> GameEnded:
    return GameEnded(outcome.clause, outcome, house_rule=outcome.house_rule)
