"""Figures in words, for the terminal and the charts alike."""

from boardrules._registry import GAMES
from boardrules.analysis._simulation.compare import Comparison
from boardrules.analysis._simulation.figures import PER_GAME
from boardrules.analysis._simulation.intervals import Estimate

_CLAUSES = {f"clause_{c.id}": f"{c.id} {c.title}" for game in GAMES.values() for c in game.CLAUSES}


def title(name: str, unit: str | None) -> str:
    if unit == PER_GAME:
        return f"{name.removeprefix('action_')}, {unit}"
    return _CLAUSES.get(name) or name.replace("_", " ") + (f" in {unit}" if unit else "")


def spell(estimate: Estimate | None, unit: str | None, *, signed: bool = False) -> str:
    """Write rates in percent, and their differences in points."""
    if estimate is None:
        return "too few games"
    sign = "+" if signed else ""
    value, low, high = (
        f"{x:{sign}z.2f}" if unit else f"{100 * x:{sign}z.1f}"
        for x in (estimate.value, estimate.low, estimate.high)
    )
    return f"{value}{'' if unit or signed else '%'} ({low} to {high})"


def rows(comparison: Comparison) -> list[list[str]]:
    return [
        [
            title(figure.name, figure.unit),
            spell(figure.base, figure.unit),
            spell(figure.changed, figure.unit),
            spell(figure.difference, figure.unit, signed=True),
            figure.verdict,
        ]
        for figure in comparison.figures
    ]
