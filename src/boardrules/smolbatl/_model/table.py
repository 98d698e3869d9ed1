"""Everything that the rules look at, at one moment of a game."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import attrs

from boardrules._core import Memo, Outcome, Player
from boardrules.smolbatl._model.pieces import Field
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import LEADER, Role, Step

_P1 = Player.P1


class Round(NamedTuple):
    """What only the draw, a battle or a concession changes."""

    number: int
    life: tuple[int, int]
    """p1's and p2's."""
    has_leader: bool = True
    """Whether the first leader has been drawn. Until then p1 sits in the leader's place."""
    outcome: Outcome | None = None


def round_after(round: Round, life: tuple[int, int]) -> Round:
    return tuple.__new__(Round, (round.number + 1, life, True, None))  # Thrice as fast as Round().


@attrs.frozen(eq=False)
class Turn:
    """Where a round stands: the step, who takes it, and what has happened so far."""

    role: Role
    """A step that is nobody's counts as the leader's."""
    step: Step
    second_phase: bool
    a_supply_ran_empty: bool
    """Whether either supply has ever run empty. It stays true for the rest of the game."""
    placed: Field | None
    """Where the die that was just placed or moved went."""
    assigned: Field | None
    picked: tuple[Field, ...]
    """The fields of the latest reroll, in board order."""

    # Each of these returns the turn with one more thing noted. They are remembered, for speed.
    with_placed: Callable[[Field], "Turn"] = attrs.field(init=False, repr=False)
    with_assigned: Callable[[Field], "Turn"] = attrs.field(init=False, repr=False)
    with_picked: Callable[[tuple[Field, ...]], "Turn"] = attrs.field(init=False, repr=False)

    def __attrs_post_init__(self) -> None:
        for name in "placed", "assigned", "picked":
            object.__setattr__(self, f"with_{name}", Memo(partial(self._with, name)).__getitem__)

    def _with(self, name: str, value: object) -> "Turn":
        return changed(self, **{name: value})

    def __reduce__(self) -> tuple[object, ...]:
        return _shared_turn, tuple(_parts(self).values())


def _parts(turn: Turn) -> dict[str, object]:
    return attrs.asdict(turn, recurse=False, filter=lambda field, _: field.init)


# There are few turns, and caches know them by identity.
@lru_cache(maxsize=8192)
def _shared_turn(*parts: Any) -> Turn:  # Any: the fields of a turn, in order.
    return Turn(*parts)


@lru_cache(maxsize=8192)
def changed(turn: Turn, **changes: object) -> Turn:
    """Do as ``attrs.evolve`` does."""
    return _shared_turn(*(_parts(turn) | changes).values())


@lru_cache(maxsize=64)
def new_turn(step: Step, second_phase: bool, a_supply_ran_empty: bool) -> Turn:
    """Return a step of the leader's, in a round in which nothing has been chosen yet."""
    return _shared_turn(LEADER, step, second_phase, a_supply_ran_empty, None, None, ())


Table = tuple[Round, Turn, Side, Side]
"""The leader's side comes first, and then the follower's."""


def sides_by_player(table: Table) -> tuple[Side, Side]:
    _, _, leader, follower = table
    return (leader, follower) if leader.player is _P1 else (follower, leader)


def acting_side(table: Table) -> Side:
    _, turn, leader, follower = table
    return leader if turn.role is LEADER else follower
