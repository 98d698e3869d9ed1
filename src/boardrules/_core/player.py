"""The two seats."""

from enum import IntEnum
from typing import TypeVar

from boardrules._core.errors import ValidationError
from boardrules._core.language import quote
from boardrules._core.numbers import whole

T = TypeVar("T")


class Player(IntEnum):
    """One of the two seats at the table.

    A player indexes any pair that has an entry for each seat. Both members are true, so
    ``if outcome.winner:`` also holds when p1 has won.

    >>> from boardrules import Player
    >>> ("Ann", "Bo")[Player.P2]
    'Bo'
    >>> print(Player.P1.opponent)
    p2
    """

    P1 = 0
    """Prints as ``p1``."""
    P2 = 1
    """Prints as ``p2``."""

    @classmethod
    def _missing_(cls, value: object) -> "Player | None":
        """``Player("p1")`` undoes ``str``."""
        return PLAYER_NAMES.get(value.lower()) if isinstance(value, str) else None

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return OPPONENT[self]

    def __bool__(self) -> bool:
        # Keeps `if outcome.winner:` true when p1 has won.
        return True

    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"Player.{self.name}"

    def __format__(self, format_spec: str) -> str:
        return format(int(self) if format_spec.endswith("d") else str(self), format_spec)


PLAYERS = (Player.P1, Player.P2)
OPPONENT = (Player.P2, Player.P1)
PLAYER_NAMES = {"p1": Player.P1, "p2": Player.P2}


def replaced(pair: tuple[T, T], player: Player, value: T) -> tuple[T, T]:
    """Return a per-player pair with one player's entry changed."""
    return (value, pair[1]) if player == 0 else (pair[0], value)


def as_player(value: Player) -> Player:
    """Accept a player, or the 0 or 1 that equals one."""
    if type(value) is Player:
        return value
    index = whole(value)
    if index not in (0, 1):
        raise ValidationError(f"expected Player.P1 or Player.P2, not {quote(value)}")
    return PLAYERS[index]
