"""What a transition reports."""

import attrs

from boardrules._core._outcome import Outcome


@attrs.frozen
class Event:
    """Something that happened. Its ``str`` tells it to a player.

    Later releases may add kinds of event, so let a ``match`` ignore those it does not know.
    """

    clause: str
    """The id of the clause that made it happen."""


@attrs.frozen
class GameEnded(Event):
    """The last event of every game."""

    outcome: Outcome
    """Who won, and why."""

    def __str__(self) -> str:
        return str(self.outcome)


Log = list[Event] | None
"""Where a phase reports its events. ``apply`` passes ``None``, and so pays for none."""
