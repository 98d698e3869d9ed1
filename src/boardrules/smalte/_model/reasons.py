"""The ways in which a game ends."""

from enum import StrEnum


class Reason(StrEnum):
    """Why a game of Smalte ended: the ``reason`` of an :class:`~boardrules.Outcome`."""

    SQUARE = "square"
    """A winning block (SM-6)."""
    POINTS = "points"
    """A full grid, drawn or not (SM-8, SM-9)."""
    CONCESSION = "concession"
    """A player gave up (SM-10)."""
