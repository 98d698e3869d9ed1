"""The names of a round's steps and roles, and of a game's phases and endings."""

from enum import StrEnum


class Step(StrEnum):
    """The part of a round that a state waits at: the value of :attr:`State.step`.

    A round goes through ``PLACE``, ``ASSIGN`` and ``RESPOND``. The leader and then the follower
    each go through ``REROLL``, ``ROLL`` and ``TRAIN``. ``BATTLE`` ends the round. The engine
    skips a step that offers nothing to do (SB-20).
    """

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


class Role(StrEnum):
    LEADER = "leader"
    FOLLOWER = "follower"


LEADER, FOLLOWER = Role


class Phase(StrEnum):
    """Where a game stands with SB-18. The values are those of a position's ``second_phase``."""

    FIRST = "no"
    SECOND_DUE = "next_round"
    SECOND = "yes"


FIRST_PHASE, SECOND_PHASE_DUE, SECOND_PHASE = Phase


class Reason(StrEnum):
    """Why a game of Smol Batl ended: the ``reason`` of an :class:`~boardrules.Outcome`."""

    KNOCKOUT = "knockout"
    """One player is out of life (SB-21)."""
    DOUBLE_KNOCKOUT = "double_knockout"
    """Both players are out of life, whether or not it is a draw (SB-22)."""
    CONCESSION = "concession"
    """A player gave up (SB-23)."""
    STALEMATE = "stalemate"
    """Nothing can change any more (SB-24)."""
    ROUND_LIMIT = "round_limit"
    """The game was cut short (SB-25)."""
