"""A moment in a game of Smalte."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from boardrules._core.events import Outcome
from boardrules._core.game import BaseState
from boardrules._core.player import Player
from boardrules._core.speed import maker
from boardrules.smalte._actions import Action
from boardrules.smalte._pieces import Grid
from boardrules.smalte._rules import Rules


@attrs.frozen(init=False, repr=False, weakref_slot=False, match_args=False)
class State(BaseState):
    """One moment of a game: an immutable value that can be compared, hashed and pickled.

    Get a state from :func:`new_game`, :func:`apply`, :func:`parse_position` or
    :func:`with_rules`. The class has no constructor, so ``attrs.evolve`` raises
    :class:`~boardrules.BoardRulesError`. A state keeps no history. For that, use a
    :class:`~boardrules.Record`.

    A pair such as :attr:`points` holds p1's value and then p2's. A :class:`~boardrules.Player`
    can index it.

    :ivar rules: The :class:`Rules` in force.
    :ivar rolled: The color that must be painted now. It is ``None`` before the roll and after
        the end.
    :ivar points: The points that each player has received from the other (SM-5).
    :ivar outcome: How the game ended, or ``None`` while it runs.

    >>> from boardrules import Player, smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.Roll(4))
    >>> print(state.to_move, state.rolled, state.points[Player.P1])
    p1 4 0
    """

    rules: Rules
    _grid: Grid
    _player: Player
    """Whose turn it is, or would be if the game went on."""
    rolled: int | None
    points: tuple[int, int]
    outcome: Outcome | None

    if TYPE_CHECKING:

        @property
        def _types(self) -> tuple["State", Action]: ...

    @property
    def grid(self) -> tuple[tuple[int | None, ...], ...]:
        """The rows, top first. A cell holds its color's number, or ``None`` if it is empty."""
        width = self.rules.columns
        return tuple(
            tuple(color or None for color in self._grid[start : start + width])
            for start in range(0, len(self._grid), width)
        )

    @property
    def is_chance(self) -> bool:
        """Whether a roll is due."""
        return self.rolled is None and self.outcome is None

    @property
    def to_move(self) -> Player | None:
        """Who must paint. ``None`` when a roll is due or the game is over."""
        return None if self.rolled is None else self._player

    @property
    def roller(self) -> Player | None:
        """The player whose roll is due, or ``None`` if no roll is due."""
        return self._player if self.is_chance else None


state_of: Callable[[Rules, Grid, Player, int | None, tuple[int, int], Outcome | None], State] = (
    maker(State)
)
