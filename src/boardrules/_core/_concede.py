"""The one action that both games have."""

import attrs

from boardrules._core._errors import ValidationError
from boardrules._core._player import PLAYERS, Player
from boardrules._core._words import quote


def as_player(value: Player) -> Player:
    """Accept a player, or the plain 0 or 1 that equals one."""
    if type(value) not in (Player, int) or value not in PLAYERS:
        raise ValidationError(f"expected Player.P1 or Player.P2, not {quote(value)}")
    return PLAYERS[value]


@attrs.frozen
class Concede:
    """``concede p2``: give up, at any moment and also out of turn (SM-10, SB-23)."""

    player: Player = attrs.field(converter=as_player)
    """Who gives up."""

    def __str__(self) -> str:
        return f"concede {self.player}"
