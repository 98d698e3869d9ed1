"""A moment in a game of Smalte."""

import attrs

from boardrules._core import BaseState, Outcome, Player, mixed
from boardrules.smalte._model.grid import Grid
from boardrules.smalte._rulebook import whose_turn
from boardrules.smalte._rules import Rules


@attrs.frozen(init=False, repr=False, weakref_slot=False, match_args=False)
class State(BaseState):
    """A moment in a game.

    Get one from ``new_game``, ``apply``, ``parse_position`` or ``with_rules``. It has no
    constructor, so ``attrs.evolve`` raises ``BoardRulesError``.
    """

    rules: Rules
    """The readings and components in force."""
    _grid: Grid
    rolled: int | None
    """The color that must be painted now, if any."""
    points: tuple[int, int]
    """The points that each player has received."""
    outcome: Outcome | None
    """How the game ended, or ``None`` while it runs."""
    is_chance: bool = attrs.field(eq=False)
    """Whether a roll is due."""

    @property
    def grid(self) -> tuple[tuple[int | None, ...], ...]:
        """The rows, top first: each cell's pips, or ``None`` where it is empty."""
        width = self.rules.columns
        return tuple(
            tuple(color or None for color in self._grid[start : start + width])
            for start in range(0, len(self._grid), width)
        )

    @property
    def to_move(self) -> Player | None:
        """Who must paint. ``None`` when a roll is due or the game is over."""
        return None if self.rolled is None else whose_turn(self._grid)

    @property
    def roller(self) -> Player | None:
        """Whose roll is due, if one is."""
        return whose_turn(self._grid) if self.is_chance else None


def position_key(state: State) -> int:
    """Return a key for transposition tables, the same in every process.

    It is a large int, for a ``dict``. For a table of fixed size, use ``position_hash``.
    Two states under the same rules have the same key exactly when they are equal.
    """
    State._require(state)
    return int.from_bytes(f"{state.points}{state.rolled}{state.outcome}".encode() + state._grid)


def position_hash(state: State) -> int:
    """Return 64 well-mixed bits of the ``position_key``, the same in every process.

    Any of its bits serve as an index. Two positions can share a hash, though hardly ever.
    """
    return mixed(position_key(state))
