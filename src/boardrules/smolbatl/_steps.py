"""The steps of a round, and the phases of a game."""

from enum import StrEnum
from typing import NamedTuple


class Step(StrEnum):
    """What a state waits for."""

    START = "start"
    """The draw for the first leader (SB-3)."""
    PLACE = "place"
    """The leader places or moves a die (SB-5, SB-19)."""
    ASSIGN = "assign"
    """The leader names a field (SB-6)."""
    RESPOND = "respond"
    """The follower places or moves a die there (SB-7, SB-19)."""
    REROLL = "reroll"
    """A player picks two fields (SB-9)."""
    ROLL = "roll"
    """The dice in those fields are rolled (SB-9)."""
    TRAIN = "train"
    """That player promotes, trades or is done (SB-10 to SB-12)."""
    BATTLE = "battle"
    """The battle (SB-14). It needs no action, so no state rests here."""
    OVER = "over"
    """The game has ended."""


START, PLACE, ASSIGN, RESPOND, REROLL, ROLL, TRAIN, BATTLE, OVER = Step


class Stage(NamedTuple):
    step: Step
    by_follower: bool


ORDER = (
    Stage(START, by_follower=False),
    Stage(PLACE, by_follower=False),
    Stage(ASSIGN, by_follower=False),
    Stage(RESPOND, by_follower=True),
    Stage(REROLL, by_follower=False),
    Stage(ROLL, by_follower=False),
    Stage(TRAIN, by_follower=False),
    Stage(REROLL, by_follower=True),
    Stage(ROLL, by_follower=True),
    Stage(TRAIN, by_follower=True),
    Stage(BATTLE, by_follower=False),
    Stage(OVER, by_follower=False),
)
"""A round runs down this, and the battle leads back to ``PLACE``. Keys hold its indices."""


class Phase(StrEnum):
    """Where a game stands with SB-18. The values are those of a position's ``second_phase``."""

    FIRST = "no"
    SECOND_DUE = "next_round"
    SECOND = "yes"


FIRST_PHASE, SECOND_PHASE_DUE, SECOND_PHASE = Phase
