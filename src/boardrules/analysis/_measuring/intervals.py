"""95% intervals from running sums, for two sides that were played with the same seeds."""

from collections.abc import Sequence
from math import inf, pi, sqrt, tan
from operator import add
from statistics import NormalDist
from typing import NamedTuple

import attrs

Z = 1.959964
_UNRELATED_GAMES = 2
_UPSET = 0.75
"""Games that agree prove little, and must not stop play. So one more is taken to be off by this."""
_CONTINUITY = 0.9  # In games. At 0.8, the coverage in 8 games falls below 93%.
ResultRow = dict[str, float | str | None]
"""One line of a table of results."""


@attrs.frozen
class Estimate:
    """A measured value with its 95% interval.

    :param value: A rate from 0 to 1, a mean, or a difference of two of those.
    :param low: The interval's lower end.
    :param high: The interval's upper end.
    """

    value: float
    low: float
    high: float


class Sums(NamedTuple):
    size: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, numbers: Sequence[float]) -> "Sums":
        return cls(len(numbers), sum(numbers), sum(x * x for x in numbers))

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))

    @property
    def spread(self) -> float:
        return max(0.0, (self.squares * self.size - self.total**2) / self.size)


class PairedSums(NamedTuple):
    """Over the seeds whose game counts on both sides."""

    size: int = 0
    base: float = 0
    changed: float = 0
    products: float = 0

    def together(self, a: float, b: float) -> float:
        """Sum the products of the two sides' distances from their means, ``a`` and ``b``."""
        return self.products - a * self.changed - b * self.base + self.size * a * b


def z_for(tests: int) -> float:
    """Bonferroni's bound: this many tests together err at most 5 times in 100."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, tests))


def rate(sums: Sums, z: float = Z) -> Estimate | None:
    """Wilson's interval, which stays honest near 0 and 1. A game may count half."""
    n, hits = sums.size, sums.total
    if n == 0:
        return None
    center, margin = hits + z**2 / 2, z * sqrt(sums.spread + z**2 / 4)
    low, high = (center - margin) / (n + z**2), (center + margin) / (n + z**2)
    return Estimate(hits / n, low if hits else 0.0, high if hits < n else 1.0)


def student(z: float, freedom: int) -> float:
    """Exact for one or two degrees of freedom, and then by the Cornish-Fisher series."""
    within = 2 * NormalDist().cdf(z) - 1
    if freedom <= 2:
        return tan(pi * within / 2) if freedom == 1 else within * sqrt(2 / (1 - within**2))
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def _within(sums: Sums, low: float, high: float, z: float, most: float) -> Estimate:
    """Keep an interval from 0 to ``most``, and allow for a kind of game that has not come up."""
    value = sums.total / sums.size
    # Games that agree prove little. Wilson's bound says what share may be unlike all of them, and
    # those are taken to be off by the mean itself.
    unseen = max(1.0, value) * z**2 / (sums.size + z**2)
    return Estimate(value, max(0.0, min(low, value - unseen)), min(most, max(high, value + unseen)))


def mean(sums: Sums, z: float = Z, most: float = inf) -> Estimate | None:
    """Student's interval, for what lies from 0 to ``most``."""
    freedom = sums.size - 1
    if freedom < 1:
        return None
    value = sums.total / sums.size
    margin = student(z, freedom) * sqrt(sums.spread / freedom / sums.size)
    return _within(sums, value - margin, value + margin, z, most)


def count(sums: Sums, z: float = Z, most: float = inf) -> Estimate | None:
    """A score interval for a mean count, which stays honest for what is rare or comes in bursts."""
    n, total = sums.size, sums.total
    if n == 0:
        return None
    burst = max(1.0, sums.spread / total) if total else 1.0
    center, margin = total + burst * z**2 / 2, z * sqrt(sums.spread + (burst * z / 2) ** 2)
    return _within(sums, (center - margin) / n, (center + margin) / n, z, most)


def difference_of_rates(base: Sums, changed: Sums, pairs: PairedSums, z: float = Z) -> Estimate:
    """Bonett and Price's interval for paired data, with a continuity correction."""
    a, b, n = base.total / base.size, changed.total / changed.size, min(base.size, changed.size)
    variance = base.spread / base.size**2 + changed.spread / changed.size**2
    variance -= 2 * pairs.together(a, b) / (base.size * changed.size)
    # If every game counts on both sides, this is the number of those that differ.
    differing = n * (n * variance + (b - a) ** 2)
    # The method adds two games that differ, one each way.
    center = (b - a) * n / (n + 2)
    margin = z * sqrt(((differing + 2) / (n + 2) - center**2) / (n + 2)) + _CONTINUITY / n
    return Estimate(b - a, max(-1.0, center - margin), min(1.0, center + margin))


def difference_of_means(
    base: Estimate, changed: Estimate, spreads: float, pairs: PairedSums
) -> Estimate:
    """Newcombe's interval for paired data. ``spreads`` is the product of both sides' spreads."""
    a, b = base.value, changed.value
    together = pairs.together(a, b)
    if together > 0:
        # Sides that seldom or never differed would look certain. So allow for a few more games
        # whose numbers are unrelated.
        doubt = max(0.5, _UNRELATED_GAMES * sqrt(spreads) / pairs.size)
        together = max(0.0, together - doubt)
    correlation = together / sqrt(spreads) if spreads else 0.0

    def margin(one: float, other: float) -> float:
        return sqrt(max(0.0, one**2 + other**2 - 2 * correlation * one * other))

    below, above = margin(b - changed.low, base.high - a), margin(changed.high - b, a - base.low)
    return Estimate(b - a, b - a - below, b - a + above)


def half_width(sums: Sums, z: float = Z, upset: float = _UPSET) -> float:
    """Give half of Student's interval for the mean of scores that have the luck taken out."""
    n = sums.size
    if n < 2:
        return inf
    return student(z, n - 1) * sqrt(sums.spread / (n - 1) / n + (upset / n) ** 2)


def half_width_of_lead(ones: Sequence[float], others: Sequence[float], z: float = Z) -> float:
    """Do the same for the difference of two moves that were played out on the same dice.

    An upset that has not come up threatens both moves, so much of it cancels.
    """
    return half_width(Sums.of([a - b for a, b in zip(ones, others, strict=False)]), z, _UPSET / 2)


def adjusted(sums: Sums, z: float = Z, least: float = 0.0) -> Estimate | None:
    """Estimate such a score, or with a ``least`` of -1 the difference of two."""
    if sums.size < 2:
        return None
    mean, margin = sums.total / sums.size, half_width(sums, z)
    return Estimate(*(max(least, min(1.0, x)) for x in (mean, mean - margin, mean + margin)))
