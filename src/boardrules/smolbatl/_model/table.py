"""Everything that the rules look at, at one moment of a game."""

from functools import lru_cache
from typing import NamedTuple

import attrs

from boardrules._core import Outcome, Player
from boardrules.smolbatl._model.pieces import Field
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import LEADER, Phase, Role, Step

_P1 = Player.P1


class Round(NamedTuple):
    """What only the draw, a battle or a concession changes."""

    number: int
    life: tuple[int, int]
    """p1's and p2's."""
    is_drawn: bool = True
    """Whether the first leader is known. Until then p1 sits in the leader's place."""
    outcome: Outcome | None = None


@attrs.frozen(eq=False)
class Turn:
    """A step of a round, who takes it, and the earlier choices that it may depend on."""

    role: Role
    """A step that is nobody's counts as the leader's."""
    step: Step
    phase: Phase
    placed: Field | None
    """Where the leader's die went."""
    assigned: Field | None
    picked: tuple[Field, ...]
    """The fields of the round's latest reroll."""

    def __reduce__(self) -> tuple[object, ...]:
        return shared_turn, attrs.astuple(self, recurse=False)


@lru_cache(maxsize=4096)
def shared_turn(
    role: Role,
    step: Step,
    phase: Phase,
    placed: Field | None = None,
    assigned: Field | None = None,
    picked: tuple[Field, ...] = (),
) -> Turn:
    """There are only a few hundred turns, and caches know them by identity."""
    return Turn(role, step, phase, placed, assigned, picked)


Table = tuple[Round, Turn, Side, Side]
"""The leader's side comes first, and then the follower's."""


def sides_by_player(table: Table) -> tuple[Side, Side]:
    _, _, leader, follower = table
    return (leader, follower) if leader.player is _P1 else (follower, leader)


def acting_side(table: Table) -> Side:
    _, turn, leader, follower = table
    return leader if turn.role is LEADER else follower
