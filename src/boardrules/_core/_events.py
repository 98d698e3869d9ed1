"""What a transition reports."""

import attrs

from boardrules._core._outcome import Outcome
from boardrules._core._phrases import Words, verbatim, words


@attrs.frozen
class Event:
    """Something that happened. Its ``str`` tells it to a player.

    Later releases may add kinds of event, so let a ``match`` ignore those it does not know.
    """

    clause: str
    """The id of the clause that made it happen."""
    house_rule: str | None = attrs.field(default=None, kw_only=True, repr=False)
    """The ruling that decided otherwise than the clause, if any: ``Diagonals.neighbors``."""

    def _words(self) -> Words:
        return verbatim(repr(self))

    def _credited(self, text: Words) -> Words:
        ruling = self.house_rule
        return (
            words("{text}, by the house rule {ruling}", text=text, ruling=ruling)
            if ruling
            else text
        )

    def __str__(self) -> str:
        return str(self._words())


@attrs.frozen
class GameEnded(Event):
    """The last event of every game."""

    outcome: Outcome
    """Who won, and why."""

    def _words(self) -> Words:
        return self._credited(self.outcome._words())


def game_ended(outcome: Outcome) -> GameEnded:
    return GameEnded(outcome.clause, outcome, house_rule=outcome.house_rule)


Log = list[Event] | None
"""Where a phase reports its events. ``apply`` passes ``None``, and so pays for none."""
