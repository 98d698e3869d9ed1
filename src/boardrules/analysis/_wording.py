"""Results in words, for the terminal and the charts alike."""

from collections import Counter

from boardrules._language import counted, listed
from boardrules._registry import GAMES
from boardrules.analysis._positions.evaluate import Evaluation
from boardrules.analysis._positions.review import Review
from boardrules.analysis._simulation.compare import Comparison
from boardrules.analysis._simulation.figures import PER_GAME
from boardrules.analysis._simulation.intervals import Estimate
from boardrules.analysis._simulation.simulate import Simulation

_CLAUSES = {f"clause_{c.id}": f"{c.id} {c.title}" for game in GAMES.values() for c in game.CLAUSES}
_METHODS = {"exact": "exactly", "model": "by a learned player", "playouts": "by careful playing on"}
_ADVICE = " A player that is trained for these rules judges them better."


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


def describe_comparison(comparison: Comparison) -> str:
    shared = f", with {', '.join(comparison.shared)}" if comparison.shared else ""
    players = f"played by the bot {comparison.bot} from seed {comparison.seed}"
    said = f"Each side had {counted(comparison.games, 'game')}, {players}{shared}."
    return " ".join(filter(None, [said, *comparison.notes, comparison.caveat]))


def describe_simulation(simulation: Simulation) -> str:
    start = "a given position" if simulation.position else "the start"
    options = ", ".join(simulation.options) or "the default rules"
    said = (
        f"{counted(simulation.games, 'game')} from {start}, with {simulation.p1} as p1 and "
        f"{simulation.p2} as p2, from seed {simulation.seed}, under {options}."
    )
    return " ".join(filter(None, [said, *simulation.notes, simulation.caveat]))


def describe_evaluation(evaluation: Evaluation) -> str:
    points = f"{100 * evaluation.error:.1f} points"
    error = {
        "exact": "",
        "model": f" On average its stated chances were {points} from the results; one position "
        "may be further off.",
        "playouts": f" Chance alone may move the position's score by {points}.{_ADVICE}"
        if evaluation.error < 0.5
        else f" That gives no estimate; a larger budget would.{_ADVICE}",
    }
    return f"The method is {evaluation.method}: {evaluation.basis}.{error[evaluation.method]}"


def describe_review(review: Review) -> str:
    used = Counter(step.method for step in review.steps)
    ways = [f"{count:,} {_METHODS[method]}" for method, count in used.items()] or ["none"]
    points, error = f"{100 * review.error:.1f} points", ""
    if "playouts" in used:
        error = (
            f" Chance alone may move a figure by {points}, so only gross mistakes show, and the "
            f"others count as luck.{_ADVICE}"
        )
    elif "model" in used:
        error = (
            f" Its stated chances are {points} from the results on average. One position may be "
            "further off; what it takes back an action later is its evaluation error."
        )
    return f"Actions weighed: {listed(ways, 'and')}.{error}"
