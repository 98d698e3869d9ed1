"""One comparison, played by several bots."""

from collections.abc import Iterable
from concurrent.futures import Executor
from itertools import combinations

import attrs

from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules.analysis._readings.first_difference import R
from boardrules.analysis._simulation.compare import DIFFERS, Comparison, Figure, Players, compared
from boardrules.analysis._simulation.running import Progress
from boardrules.bots._support import as_bot


@attrs.frozen
class Panel:
    """The answer of ``panel``."""

    comparisons: tuple[Comparison, ...]
    """One for each bot. Their verdicts allow for the rows of all of them."""
    disagreements: tuple[str, ...]
    """The figures that differ for some bot, and whose difference is clearly another for another."""


def _disagree(one: Figure, other: Figure) -> bool:
    if one.difference is None or other.difference is None:
        return False
    apart = one.difference.low > other.difference.high or other.difference.low > one.difference.high
    return apart and DIFFERS in (one.verdict, other.verdict)


def panel(
    base: R,
    changed: R,
    bots: Iterable[Players] = ("random", "careful", "expert"),
    *,
    games: int = 1000,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Panel:
    """Run ``compare`` with each of several bots, and find where their answers disagree.

    :raises ValidationError: as ``compare`` does, or for no bots.
    """
    if isinstance(bots, str) or not (members := list(bots)):
        raise ValidationError(f"expected a list of bots, not {quote(bots)}")
    for member in members:  # A wrong name fails now, and not after the others' games.
        list(map(as_bot, member if isinstance(member, tuple) else [member]))
    results = tuple(
        compared(base, changed, games, bot, seed, executor, progress, len(members))
        for bot in members
    )
    rows = zip(*(result.figures for result in results), strict=True)
    split = (row[0].name for row in rows if any(_disagree(*two) for two in combinations(row, 2)))
    return Panel(results, tuple(split))
