"""Evaluations and reviews as data for JSON, for the commands and RPC alike."""

from fractions import Fraction

import attrs

from boardrules.analysis._evaluate import Evaluation
from boardrules.analysis._review import Review


def _score(score: Fraction | float) -> dict[str, object]:
    return {"score": float(score), "exact": score if isinstance(score, Fraction) else None}


def evaluation_data(result: Evaluation) -> dict[str, object]:
    choices = [{"action": str(c.action), **_score(c.score)} for c in result.choices]
    rest = {"error": result.error, "basis": result.basis, "choices": choices}
    return {"method": result.method, **_score(result.score), **rest}


def review_data(result: Review) -> dict[str, object]:
    steps = [
        attrs.asdict(step, recurse=False)
        | {"action": str(step.action), "best": step.best and str(step.best)}
        | {"cost": step.cost, "luck": step.luck}
        for step in result.steps
    ]
    totals = {"luck": result.luck, "cost": result.cost, "unexplained": result.unexplained}
    costliest = [step.number for step in result.costliest()]
    return attrs.asdict(result, recurse=False) | totals | {"costliest": costliest, "steps": steps}
