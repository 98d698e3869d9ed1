"""Chances, reviews and odds in words, and as data."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor, hypot
from typing import NamedTuple

import boardrules.smolbatl as smolbatl
from boardrules._core.events import Concede
from boardrules._core.language import counted
from boardrules._core.player import PLAYERS, Player
from boardrules._registry import ROLL_KINDS
from boardrules.analysis._data import fields
from boardrules.analysis._measuring.intervals import Estimate
from boardrules.analysis._weighing.evaluate import UNKNOWN, Evaluation
from boardrules.analysis._weighing.review import Review, ReviewStep

CHANCES_MEANING = (
    "Chances are the expected score: a win is 1, and a draw or a game cut short a half."
)
_ROUNDING = 1e-9  # What a sum of floats may be off by.


def in_points(found: Estimate) -> str:
    """Write a cost in percentage points, with its interval rounded outward."""
    if found.low == found.high:
        return "under 0.1" if 0 < found.value < 0.001 else f"{100 * found.value:.1f}"
    return f"{100 * found.value:z.0f} ({floor(100 * found.low)} to {ceil(100 * found.high)})"


def cost_of(step: ReviewStep) -> str:
    error = step.error or 0
    return in_points(Estimate(step.cost, step.cost - error, min(1, step.cost + error)))


def describe_evaluation(evaluation: Evaluation) -> str:
    said = f"The method is {evaluation.method}: {evaluation.basis}."
    if evaluation.method == "exact":
        return said
    if UNKNOWN in evaluation.chances:
        return f"{said} The budget ran out before those told anything."
    return f"{said} The luck of the rolls is taken out, and a range is a 95% interval."


def describe_ties(evaluation: Evaluation) -> str | None:
    """Say so if no single move is best."""
    tied = sum(choice.rank == 1 for choice in evaluation.choices)
    if tied < 2:
        return None
    moves = f"All {tied} moves" if tied == len(evaluation.choices) else f"The top {tied} moves"
    are_equal = evaluation.method == "exact"
    return f"{moves} {'are equally good' if are_equal else 'cannot be told apart'}."


def describe_review(review: Review) -> str:
    solved = sum(step.method == "exact" and _is_move(step) for step in review.steps)
    said = f"The review looked closely at {counted(review.examined, 'decision')}"
    said += f", and solved {solved:,} of those exactly." if solved else "."
    if review.bots:
        said += f" Positions were played out by {review.bots}. A range is a 95% interval."
    return said + " It was interrupted, so it is partial." * (not review.is_complete)


def findings(review: Review) -> list[str]:
    """Sum a game up for its players. Sums of chances can pass 100%, so none is quoted."""
    return [
        *(_play_of(review, player) for player in PLAYERS),
        _luck(review),
        *(
            f"{s.player} {'forfeited' if s.action.is_forfeit else 'conceded'} "
            f"when their chances were {s.chances[0]}."
            for s in review.steps
            if isinstance(s.action, Concede) and s.chances
        ),
    ]


def _is_move(step: ReviewStep) -> bool:
    return not isinstance(step.action, (Concede, *ROLL_KINDS))


def _play_of(review: Review, player: Player) -> str:
    own = [step for step in review.steps if step.player is player and _is_move(step)]
    if not own:
        return f"{player} made no move."
    found = sum(step.player is player for step in review.costliest(len(review.steps)))
    mistakes, moves = (
        counted(found, "mistake") if found else "no mistake",
        counted(len(own), "move"),
    )
    if all(step.method == "exact" for step in own):
        return f"{player} made {mistakes} in {moves}."
    return f"The review confirmed {mistakes} in {player}'s {moves}."


def _luck(review: Review) -> str:
    """The rolls that were not measured may hold all that is unexplained."""
    doubt = review.error + abs(review.unexplained) + _ROUNDING
    if abs(review.luck) <= doubt or not review.is_complete:
        if review.bots or not review.is_complete:
            return "The review cannot tell whom the dice favored."
        return "The dice favored neither player."
    said = f"The dice favored {Player.P1 if review.luck > 0 else Player.P2}"
    mistakes = review.costliest(len(review.steps))
    play = sum(step.cost * (1 if step.player is Player.P1 else -1) for step in mistakes)
    lead, doubt = abs(review.luck) - abs(play), doubt + hypot(*(s.error or 0 for s in mistakes))
    if not mistakes or abs(lead) <= doubt:
        return f"{said}."
    return f"{said}, and counted for {'more' if lead > 0 else 'less'} than the difference in play."


class Battle(NamedTuple):
    outcomes: list[dict[str, object]]
    mean_loss: list[float]
    knockout: list[float]


def battle_data(state: smolbatl.State, odds: Mapping[tuple[int, int], Fraction]) -> Battle:
    pairs = odds.items()
    return Battle(
        [{"life": life, "probability": float(chance), "exact": chance} for life, chance in pairs],
        [float(sum(chance * (state.life[p] - life[p]) for life, chance in pairs)) for p in PLAYERS],
        [float(sum(chance for life, chance in pairs if life[p] <= 0)) for p in PLAYERS],  # SB-21
    )


def _score(score: Fraction | float | None) -> dict[str, object]:
    exact = score if isinstance(score, Fraction) else None
    return {"score": None if score is None else float(score), "exact": exact}


def evaluation_data(result: Evaluation) -> dict[str, object]:
    choices = [fields(c) | {"action": str(c.action), **_score(c.score)} for c in result.choices]
    rest: dict[str, object] = {"error": result.error, "basis": result.basis, "choices": choices}
    rest |= {"chances": result.chances, "summary": describe_evaluation(result)}
    rest |= {"ties": describe_ties(result)}
    return {"method": result.method, **_score(result.score), **rest}


def review_data(result: Review) -> dict[str, object]:
    steps = [
        fields(s, "cost", "luck")
        | {"action": str(s.action), "best": s.best and str(s.best)}
        | {"cost_text": cost_of(s) if s.cost else None}
        for s in result.steps
    ]
    costliest = [step.number for step in result.costliest()]
    rest: dict[str, object] = {"costliest": costliest, "steps": steps}
    rest |= {"summary": describe_review(result), "findings": findings(result)}
    rest["points"] = [{"number": number, **fields(e)} for number, e in result.points.items()]
    return fields(result, "luck", "cost", "unexplained", "examined") | rest
