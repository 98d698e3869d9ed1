"""A moment in a game of Smalte."""

from enum import StrEnum

import attrs

from boardrules._core import PLAYERS, BaseState, Outcome, Player, mixed, rules_or, thawed
from boardrules.smalte._grid import EMPTY
from boardrules.smalte._rules import DEFAULT_RULES, Rules


class Reason(StrEnum):
    """Why a game of Smalte ended."""

    SQUARE = "square"
    """A winning block (SM-6)."""
    POINTS = "points"
    """A full grid, drawn or not (SM-8, SM-9)."""
    CONCESSION = "concession"
    """A player gave up (SM-10)."""


@attrs.frozen(init=False, repr=False, weakref_slot=False, match_args=False)
class State(BaseState):
    """A moment in a game.

    Get one from ``new_game``, ``apply``, ``parse_position`` or ``with_rules``. It has no
    constructor, so ``attrs.evolve`` raises ``BoardRulesError``.
    """

    rules: Rules
    """The readings and components in force."""
    _cells: bytes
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
            tuple(color or None for color in self._cells[start : start + width])
            for start in range(0, len(self._cells), width)
        )

    @property
    def to_move(self) -> Player | None:
        """Who must paint. ``None`` when a roll is due or the game is over."""
        return None if self.rolled is None else whose_turn(self._cells)

    @property
    def roller(self) -> Player | None:
        """Whose roll is due, if one is."""
        return whose_turn(self._cells) if self.is_chance else None


_blank = thawed(State)


def make_state(
    rules: Rules, cells: bytes, rolled: int | None, points: tuple[int, int], outcome: Outcome | None
) -> State:
    blank = _blank()
    blank.rules = rules
    blank._cells = cells
    blank.rolled = rolled
    blank.points = points
    blank.outcome = outcome
    blank.is_chance = rolled is None and outcome is None
    blank.__class__ = State
    state: State = blank
    return state


def whose_turn(cells: bytes) -> Player:
    # SM-2: p1 starts, and every turn paints one cell.
    return PLAYERS[(len(cells) - cells.count(EMPTY)) % 2]


def new_game(rules: Rules | None = None) -> State:
    """Return the empty grid, with p1 to roll (SM-1, SM-2)."""
    rules = rules_or(rules, DEFAULT_RULES)
    return make_state(rules, bytes(rules.rows * rules.columns), None, (0, 0), None)


def position_key(state: State) -> int:
    """Return a key for transposition tables, the same in every process.

    It is a large int, for a ``dict``. For a table of fixed size, use ``position_hash``.
    Two states under the same rules have the same key exactly when they are equal.
    """
    State._require(state)
    return int.from_bytes(f"{state.points}{state.rolled}{state.outcome}".encode() + state._cells)


def position_hash(state: State) -> int:
    """Return 64 well-mixed bits of the ``position_key``, the same in every process.

    Any of its bits serve as an index. Two positions can share a hash, though hardly ever.
    """
    return mixed(position_key(state))
