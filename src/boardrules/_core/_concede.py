"""The one action that both games have."""

import attrs

from boardrules._core._outcome import Outcome
from boardrules._core._player import Player, as_player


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
