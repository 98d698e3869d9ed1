"""What a learned player sees of a state. Saved players know features by name, so names stay."""

from functools import lru_cache
from typing import NamedTuple

from boardrules._core import Player

Features = tuple[str, ...]


class Inputs(NamedTuple):
    player: Player
    """From whose side it is seen."""
    features: Features
    sure: float = 0.0
    """The chance that the roll that is due wins for them outright. The network judges the rest."""


@lru_cache(maxsize=8192)
def steps_up_to(name: str, number: int, most: int) -> Features:
    """Spell a number as a feature for each step up to it, so that near numbers look alike."""
    return tuple(f"{name}>={step}" for step in range(1, min(number, most) + 1))
