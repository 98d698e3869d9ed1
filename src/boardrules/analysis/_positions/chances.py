"""A score as each player's chances in words, with no more digits than its source supports."""

from fractions import Fraction
from math import ceil, floor

from boardrules.analysis._simulation.intervals import Sums, rate

Chances = tuple[str, str]
"""p1's and p2's."""

UNKNOWN = "unknown"
_ROUGH = 0.05  # With such an error, a model's chances are given in tens.


def exactly(score: Fraction) -> Chances:
    p1, p2 = (
        f"{float(own):.1%} ({own})" if 0 < own < 1 else f"{own * 100}%"
        for own in (score, 1 - score)
    )
    return p1, p2


def step_for(error: float) -> int:
    """Say to how many percentage points a model's chances are rounded."""
    return 1 if error < _ROUGH else 10


def estimated(score: float, error: float) -> Chances:
    step = step_for(error)
    ends = {0: f"under {step}%", 100: f"over {100 - step}%"}
    percent = step * round(100 * score / step)
    p1, p2 = (ends.get(own, f"about {own}%") for own in (percent, 100 - percent))
    return p1, p2


def sampled(score: float, games: int) -> Chances:
    """Give the 95% interval alone, rounded outward, so that nobody takes its middle for a fact."""
    wins = round(2 * score * games) / 2
    least, most = (rate(Sums(games, hits, hits)) for hits in (floor(wins), ceil(wins)))
    if not (least and most):
        return UNKNOWN, UNKNOWN
    low, high = floor(100 * least.low), ceil(100 * most.high)
    return f"{low}% to {high}%", f"{100 - high}% to {100 - low}%"
