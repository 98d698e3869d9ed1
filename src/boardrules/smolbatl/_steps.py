"""The order of a round, as a table."""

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


class Stage(NamedTuple):
    step: Step
    by_follower: bool
    clause: str


STAGES = (
    Stage(Step.START, False, "SB-3"),
    Stage(Step.PLACE, False, "SB-5"),
    Stage(Step.ASSIGN, False, "SB-6"),
    Stage(Step.RESPOND, True, "SB-7"),
    Stage(Step.REROLL, False, "SB-9"),
    Stage(Step.ROLL, False, "SB-9"),
    Stage(Step.TRAIN, False, "SB-10"),
    Stage(Step.REROLL, True, "SB-9"),
    Stage(Step.ROLL, True, "SB-9"),
    Stage(Step.TRAIN, True, "SB-10"),
    Stage(Step.BATTLE, False, "SB-14"),
    Stage(Step.OVER, False, "SB-21"),
)
"""A state holds an index into this, and moves down it. The battle leads back to ``PLACE``."""

STAGE_OF = {(stage.step, stage.by_follower): index for index, stage in enumerate(STAGES)}
START = STAGE_OF[Step.START, False]
PLACE = STAGE_OF[Step.PLACE, False]
ASSIGN = STAGE_OF[Step.ASSIGN, False]
RESPOND = STAGE_OF[Step.RESPOND, True]
FOLLOWER_REROLL = STAGE_OF[Step.REROLL, True]
OVER = STAGE_OF[Step.OVER, False]

CHANCE_STAGES = frozenset(i for i, s in enumerate(STAGES) if s.step in (Step.START, Step.ROLL))
