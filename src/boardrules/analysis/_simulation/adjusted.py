"""Scores with the luck of the rolls taken out, from sums that do not grow with the games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import sqrt

from boardrules.analysis._simulation.intervals import Estimate, Z, student

Moments = Counter[tuple[str, int, int]]
"""For each figure, the sums of the products of one seed's numbers, two at a time.

The numbers are 1, and then for each side what p1 earned and whether the game counts.
"""

ADJUSTED = "_adjusted"
_MILLIONTHS = 10**6  # Whole numbers, so that the order of adding cannot change a result.
_UPSET = 0.5
"""Games that agree prove little, and must not stop play. So one more is taken to be off by this."""


def add_luck(moments: Moments, scores: Iterable[str], games: Sequence[Mapping[str, float]]) -> None:
    """Count one seed's games, one to a side.

    A game that is cut short has no score. Its luck still counts, or the mean luck would not be 0.
    """
    for score in scores:
        numbers = [1]
        for game in games:
            earned = game.get(score, 0.5) - 0.5 - game[f"{score} luck"]
            numbers += [round(earned * _MILLIONTHS), score in game]
        for (i, a), (j, b) in product(enumerate(numbers), repeat=2):
            moments[score, i, j] += a * b


def mean_and_reach(
    moments: Moments, score: str, signs: Sequence[int], z: float = Z
) -> tuple[float, float] | None:
    """Add up the sides' mean scores, each with its sign, and give half the interval's width.

    Each mean is a ratio of two sums, so its variance comes from the delta method.
    """
    total, variance, weights = 0.0, 0.0, dict[int, float]()
    for side, sign in enumerate(signs):
        if sign:
            earned, counts = 1 + 2 * side, 2 + 2 * side
            if (games := moments[score, 0, counts]) < 2:
                return None
            mean = moments[score, 0, earned] / games
            total += sign * (0.5 + mean / _MILLIONTHS)
            weights |= {earned: sign / games, counts: -sign * mean / games}
            variance = max(variance, (_UPSET / games) ** 2)
    seeds = moments[score, 0, 0]
    spread = sum(weights[i] * weights[j] * moments[score, i, j] for i in weights for j in weights)
    variance += spread / _MILLIONTHS**2 * seeds / (seeds - 1)
    return total, student(z, seeds - 1) * sqrt(variance)


def estimate(moments: Moments, score: str, signs: Sequence[int], z: float = Z) -> Estimate | None:
    if (found := mean_and_reach(moments, score, signs, z)) is None:
        return None
    (mean, reach), least = found, min(0.0, *signs)
    return Estimate(*(max(float(least), min(1.0, x)) for x in (mean, mean - reach, mean + reach)))
