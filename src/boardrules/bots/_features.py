"""A state as a network's inputs. Saved bots know features by name, so the names never change."""

from functools import lru_cache
from typing import NamedTuple

from boardrules._core import Player

Features = tuple[str, ...]

FORMAT = 2
"""Of new bots. A bot's format says which features it reads."""


class Inputs(NamedTuple):
    player: Player
    """From whose side the features describe the state."""
    features: Features
    sure: float = 0.0
    """The chance that the roll that is due wins for them outright. The network judges the rest."""


@lru_cache(maxsize=8192)
def steps_up_to(name: str, number: int, most: int) -> Features:
    """Spell a number as a feature for each step up to it, so that near numbers look alike."""
    return tuple(f"{name}>={step}" for step in range(1, min(number, most) + 1))


def signed_steps(name: str, number: int, most_below: int, most_above: int) -> Features:
    """Spell a difference from the usual, so that the usual has no feature."""
    if number < 0:
        return steps_up_to(f"{name} fewer", -number, most_below)
    return steps_up_to(f"{name} more", number, most_above) if number else ()
