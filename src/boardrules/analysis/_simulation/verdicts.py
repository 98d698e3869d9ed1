"""Each figure under two sets of rules, and whether the difference is more than noise."""

from collections.abc import Sequence
from functools import partial

import attrs

from boardrules._core import AnyGame, BaseRules
from boardrules.analysis._simulation import adjusted, intervals
from boardrules.analysis._simulation.adjusted import ADJUSTED, Moments
from boardrules.analysis._simulation.figures import (
    Tally,
    ending_names,
    estimate,
    most_of,
    sums_of,
    unit_of,
)
from boardrules.analysis._simulation.intervals import Estimate, PairedSums

DIFFERS = "differs"
_RARELY = 0.05
_SCORES = ("p1_score", "starter_score")
# Of a simulation's many details, those that show a change of strategy.
_DETAILS = {"smol-batl": ("action_promote", "action_trade", "action_move", "clause_SB-18")}


@attrs.frozen
class Figure:
    """One measure of a :class:`Comparison`, under both sets of rules.

    An estimate is ``None`` if too few games count for it.

    :param name: The name of a figure of a :class:`Simulation`, or ``came_into_play``. That is the
        share of games in which the other rules would have made a difference.
    :param unit: What a mean counts, or ``None`` for a rate.
    :param base: The estimate under the base rules.
    :param changed: The estimate under the changed rules.
    :param difference: The changed value minus the base value.
    :param verdict: ``differs`` if chance does not explain the difference, allowing for the number
        of figures. Otherwise it is ``never came into play``, ``rarely came into play`` (in under 5%
        of games) or ``within noise``. It is empty where there is no test.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> figures = {f.name: f for f in analysis.compare(base, changed, games=100).figures}
    >>> figures["draws"].changed.value, figures["draws"].verdict
    (0.0, 'differs')
    """

    name: str
    unit: str | None
    base: Estimate | None
    changed: Estimate | None
    difference: Estimate | None
    verdict: str = attrs.field(default="", kw_only=True)

    @property
    def is_within_noise(self) -> bool:
        """Whether this one interval holds 0. Among many figures, go by the ``verdict``."""
        return self.difference is None or self.difference.low <= 0 <= self.difference.high


def compared_names(game: AnyGame, *rules: BaseRules) -> list[str]:
    details = _DETAILS.get(game.NAME, ())
    return ["came_into_play", *ending_names(game, *rules), "p1_wins", "p2_wins", *details, *_SCORES]


def figures_of(
    game: AnyGame,
    tally: Tally,
    among: int,
    rules: Sequence[BaseRules],
    moments: Moments | None = None,
) -> tuple[Figure, ...]:
    names = compared_names(game, *rules)
    measures = {name: partial(_figure, name, unit_of(game, name), tally, rules) for name in names}
    if moments:
        measures |= {score + ADJUSTED: partial(_adjusted, score, moments) for score in _SCORES}
    came, *rest = (measure(intervals.Z) for measure in measures.values())
    share = max(side.value for side in (came.base, came.changed) if side)
    usual = (
        "within noise" if share >= _RARELY else f"{'rarely' if share else 'never'} came into play"
    )
    # A figure that is 0 in every game cannot seem to differ, so it is no test. Nor is a
    # score, which only adds up the wins and the draws.
    tested = (name for name in names[1:] if name not in _SCORES)
    tests = sum(any(sums_of(tally, name, side).total for side in (0, 1)) for name in tested)
    z = intervals.z_for(tests * among)

    def judged(figure: Figure) -> Figure:
        is_noise = measures[figure.name](z).is_within_noise
        return attrs.evolve(figure, verdict=usual if is_noise else DIFFERS)

    return came, *(judged(figure) if figure.difference else figure for figure in rest)


def _figure(
    name: str, unit: str | None, tally: Tally, rules: Sequence[BaseRules], z: float
) -> Figure:
    first, second = sums_of(tally, name, 0), sums_of(tally, name, 1)
    base = estimate(first, unit, most_of(rules[0], name), z)
    changed = estimate(second, unit, most_of(rules[1], name), z)
    if base is None or changed is None:
        return Figure(name, unit, base, changed, None)
    rows = (
        (count, count * a, count * b, count * a * b)
        for (figure, (a, b)), count in tally.items()
        if figure == name and a is not None and b is not None
    )
    pairs = PairedSums(*map(sum, zip(*rows, strict=True)))
    if unit is None:
        apart = intervals.difference_of_rates(first, second, pairs, z)
    else:
        apart = intervals.difference_of_means(base, changed, first.spread * second.spread, pairs)
    return Figure(name, unit, base, changed, apart)


def _adjusted(score: str, moments: Moments, z: float) -> Figure:
    found = (adjusted.estimate(moments, score, signs, z) for signs in ((1, 0), (0, 1), (-1, 1)))
    return Figure(score + ADJUSTED, None, *found)


def disagree(one: Figure, other: Figure) -> bool:
    if one.difference is None or other.difference is None:
        return False
    apart = one.difference.low > other.difference.high or other.difference.low > one.difference.high
    return apart and DIFFERS in (one.verdict, other.verdict)
