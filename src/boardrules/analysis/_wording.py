"""Evaluations and reviews in words, for the terminal and the charts alike."""

from collections import Counter
from math import ceil

from boardrules._core import PLAYERS, Concede, Player
from boardrules._language import counted, listed
from boardrules.analysis._positions.chances import UNKNOWN
from boardrules.analysis._positions.evaluate import Evaluation
from boardrules.analysis._positions.review import Review

_METHODS = {"exact": "exactly", "model": "by a learned player", "playouts": "by careful playing on"}
_ROUNDING = 1e-9  # What a sum of floats may be off by.
_ADVICE = " A player that is trained for these rules judges them better."


def _points(error: float) -> str:
    return counted(max(1, ceil(100 * error)), "percentage point")


def describe_evaluation(evaluation: Evaluation) -> str:
    said = f"The method is {evaluation.method}: {evaluation.basis}."
    if evaluation.method == "model":
        return (
            f"{said} On average its stated chances were within {_points(evaluation.error)} of the "
            "results; one position may be further off."
        )
    if evaluation.method == "exact":
        return said
    if UNKNOWN in evaluation.chances:
        return f"{said} That gives no estimate; a larger budget would.{_ADVICE}"
    return f"{said} A range is a 95% interval, and leaves out careful's own mistakes.{_ADVICE}"


def describe_ties(evaluation: Evaluation) -> str | None:
    """Say so if no single move is best."""
    tied = sum(choice.rank == 1 for choice in evaluation.choices)
    if tied < 2:
        return None
    moves = f"All {tied} moves" if tied == len(evaluation.choices) else f"The top {tied} moves"
    are_equal = evaluation.method == "exact"
    return f"{moves} {'are equally good' if are_equal else 'cannot be told apart'}."


def describe_review(review: Review) -> str:
    used = Counter(step.method for step in review.steps)
    ways = [f"{count:,} {_METHODS[method]}" for method, count in used.items()] or ["none"]
    error = ""
    if "playouts" in used:
        error = (
            f" Chance alone may move a figure by {_points(review.error)}, so only gross mistakes "
            f"show. A range is a 95% interval.{_ADVICE}"
        )
    elif "model" in used:
        error = (
            f" The learned player's chances are within {_points(review.error)} of the results on "
            "average, so small mistakes do not show. One position may be further off."
        )
    return f"Actions weighed: {listed(ways, 'and')}.{error}"


def findings(review: Review) -> list[str]:
    """Sum a game up for its players. Sums of chances can pass 100%, so none is quoted."""
    steps = review.steps
    return [
        *(f"At the start, {s.player}'s chances were {s.chances[0]}." for s in steps[:1]),
        *(_play_of(review, player) for player in PLAYERS),
        _luck(review),
        *(
            f"{s.player} conceded when their chances were {s.chances[0]}."
            for s in steps
            if isinstance(s.action, Concede)
        ),
    ]


def _play_of(review: Review, player: Player) -> str:
    own = [s for s in review.steps if s.player is player and s.best is not None]
    own = [step for step in own if not isinstance(step.action, Concede)]
    if not own:
        return f"{player} made no move."
    moves, is_exact = counted(len(own), "move"), all(step.method == "exact" for step in own)
    found = sum(step.player is player for step in review.costliest(len(review.steps)))
    mistakes = counted(found, "mistake") if found else "no mistake"
    if is_exact:
        return f"{player} made {mistakes} in {moves}."
    return f"The review saw {mistakes} in {player}'s {moves}, but it can miss some."


def _luck(review: Review) -> str:
    if any(step.method == "playouts" for step in review.steps):
        return "The review cannot tell luck from the mistakes that it missed."
    doubt = review.error + abs(review.unexplained) + _ROUNDING
    if abs(review.luck) <= doubt:
        if review.error:
            return "The review cannot tell whom the dice favored."
        return "The dice favored neither player."
    said = f"The dice favored {Player.P1 if review.luck > 0 else Player.P2}"
    mistakes = review.costliest(len(review.steps))
    lead = abs(review.luck) - abs(sum(step.after - step.before for step in mistakes))
    if not mistakes or abs(lead) <= doubt:
        return f"{said}."
    return f"{said}, and counted for {'more' if lead > 0 else 'less'} than the difference in play."
