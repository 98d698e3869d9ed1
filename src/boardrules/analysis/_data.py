"""Results as data for JSON, for the commands and RPC alike."""

from fractions import Fraction

import attrs

from boardrules._core import AnyGame
from boardrules._registry import support_of
from boardrules.analysis._positions.evaluate import Evaluation
from boardrules.analysis._positions.review import Review
from boardrules.analysis._readings.across import Branch
from boardrules.analysis._readings.check import Fit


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


def branch_data(game: AnyGame, branch: Branch) -> dict[str, object]:
    state = branch.state
    return {
        "label": branch.label,
        "events": branch.events,
        "position": state and game.format_position(state),
        support_of(game).score_name: state and game.score(state),
        "score": state and game.score(state),
        "outcome": state and state.outcome,
        "legal_actions": state and list(map(str, game.legal_actions(state))),
        "fault": branch.fault,
    }


def fit_data(fit: Fit) -> dict[str, object]:
    verdicts = [attrs.asdict(v, recurse=False) | {"required": v.required} for v in fit.verdicts]
    return attrs.asdict(fit, recurse=False) | {"verdicts": verdicts}
