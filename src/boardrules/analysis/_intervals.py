"""95% intervals from running sums, for two sides that were played with the same seeds."""

from math import sqrt
from typing import NamedTuple

import attrs

_Z = 1.959964
_T_FOR_FEW = (12.706, 4.303, 3.182, 2.776)


@attrs.frozen
class Estimate:
    """A measured value with its 95% interval."""

    value: float
    """A rate from 0 to 1, a mean, or a difference of two."""
    low: float
    """The interval's lower end."""
    high: float
    """Its upper end."""


class Sums(NamedTuple):
    """Whole numbers, so that the order of adding cannot change a result."""

    size: int = 0
    total: int = 0
    squares: int = 0

    @property
    def spread(self) -> float:
        return (self.squares * self.size - self.total**2) / self.size


class PairedSums(NamedTuple):
    """Over the seeds whose game counts on both sides."""

    size: int = 0
    base: int = 0
    changed: int = 0
    products: int = 0


def rate(sums: Sums) -> Estimate | None:
    """Wilson's interval, which stays honest near 0 and 1."""
    n, hits = sums.size, sums.total
    if n == 0:
        return None
    center, reach = hits + _Z**2 / 2, _Z * sqrt(hits * (n - hits) / n + _Z**2 / 4)
    low, high = (center - reach) / (n + _Z**2), (center + reach) / (n + _Z**2)
    return Estimate(hits / n, low if hits else 0.0, high if hits < n else 1.0)


def mean(sums: Sums) -> Estimate | None:
    """Student's interval, for what is never negative."""
    freedom = sums.size - 1
    if freedom < 1:
        return None
    if freedom <= len(_T_FOR_FEW):
        t = _T_FOR_FEW[freedom - 1]
    else:  # The Cornish-Fisher series, within 1% from here on.
        t = (
            _Z
            + (_Z**3 + _Z) / (4 * freedom)
            + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        )
    value, reach = sums.total / sums.size, t * sqrt(sums.spread / freedom / sums.size)
    return Estimate(value, max(0.0, value - reach), value + reach)


def difference(base: Estimate, changed: Estimate, spreads: float, pairs: PairedSums) -> Estimate:
    """Newcombe's interval for paired data. ``spreads`` is the product of both sides' spreads."""
    a, b = base.value, changed.value
    together = pairs.products - a * pairs.changed - b * pairs.base + pairs.size * a * b
    if together > 0:
        together = max(0.0, together - 0.5)  # Without this, sides that never differed look certain.
    correlation = together / sqrt(spreads) if spreads else 0.0

    def reach(one: float, other: float) -> float:
        return sqrt(max(0.0, one**2 + other**2 - 2 * correlation * one * other))

    below, above = reach(b - changed.low, base.high - a), reach(changed.high - b, a - base.low)
    return Estimate(b - a, b - a - below, b - a + above)
