"""What a transition reports."""

import attrs

from boardrules._core.outcome import Outcome
from boardrules._language import Message, message, verbatim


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
