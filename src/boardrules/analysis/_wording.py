"""A comparison in words, for the terminal and the chart alike."""

from boardrules.analysis._compare import Comparison, Figure
from boardrules.analysis._intervals import Estimate


def title(figure: Figure) -> str:
    return figure.name.replace("_", " ") + (f" in {figure.unit}" if figure.unit else "")


def verdict(figure: Figure) -> str:
    # For came_into_play the size is the finding, and "within noise" would read as "never".
    if figure.name == "came_into_play" or figure.difference is None:
        return ""
    return "within noise" if figure.is_within_noise else "differs"


def conditions(comparison: Comparison) -> str:
    shared = f", with {', '.join(comparison.shared)}" if comparison.shared else ""
    games = f"{comparison.games:,} game{'s' * (comparison.games != 1)}"
    players = f"played by the bot {comparison.bot} from seed {comparison.seed}"
    return f"Each side had {games}, {players}{shared}."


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
            title(figure),
            spell(figure.base, figure.unit),
            spell(figure.changed, figure.unit),
            spell(figure.difference, figure.unit, signed=True),
            verdict(figure),
        ]
        for figure in comparison.figures
    ]
