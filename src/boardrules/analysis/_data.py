"""Results as data, for ``--json`` and RPC alike."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import attrs

import boardrules.smolbatl as smolbatl
from boardrules._core.game import AnyGame
from boardrules._core.player import PLAYERS
from boardrules.analysis import _wording as wording
from boardrules.analysis._check import Branch, Fit
from boardrules.analysis._compare import Comparison
from boardrules.analysis._evaluate import Evaluation
from boardrules.analysis._review import Review
from boardrules.analysis._simulate import Simulation
from boardrules.analysis._sweep import Sweep


def fields(result: attrs.AttrsInstance, *properties: str) -> dict[str, object]:
    return attrs.asdict(result, recurse=False) | {p: getattr(result, p) for p in properties}


def of_fit(fit: Fit) -> dict[str, object]:
    return fields(fit) | {"verdicts": [fields(verdict, "required") for verdict in fit.verdicts]}


def of_simulation(result: Simulation) -> dict[str, object]:
    return {name: value for name, value in fields(result).items() if name != "records"}


def of_comparison(result: Comparison) -> dict[str, object]:
    names = "game", "shared", "games", "bot", "seed", "caveat", "notes", "precision", "stopped_by"
    figures = [fields(figure, "is_within_noise") for figure in result.figures]
    return fields(result, *names) | {
        "figures": figures,
        "sides": [*map(of_simulation, result.sides)],
    }


def of_sweep(result: Sweep) -> dict[str, object]:
    return {"settings": result.settings, "simulations": [*map(of_simulation, result.simulations)]}


def of_branch(game: AnyGame, branch: Branch) -> dict[str, object]:
    state = branch.state
    return {
        "label": branch.label,
        "events": branch.events,
        "position": state and game.format_position(state),
        "score": state and game.score(state),
        "outcome": state and state.outcome,
        "legal_actions": state and list(map(str, game.legal_actions(state))),
        "fault": branch.fault,
    }


class Battle(NamedTuple):
    outcomes: list[dict[str, object]]
    mean_loss: list[float]
    knockout: list[float]


def of_battle(state: smolbatl.State, odds: Mapping[tuple[int, int], Fraction]) -> Battle:
    pairs = odds.items()
    return Battle(
        [{"life": life, "probability": float(chance), "exact": chance} for life, chance in pairs],
        [float(sum(chance * (state.life[p] - life[p]) for life, chance in pairs)) for p in PLAYERS],
        [float(sum(chance for life, chance in pairs if life[p] <= 0)) for p in PLAYERS],  # SB-21
    )


def _score(score: Fraction | float | None) -> dict[str, object]:
    exact = score if isinstance(score, Fraction) else None
    return {"score": None if score is None else float(score), "exact": exact}


def of_evaluation(result: Evaluation) -> dict[str, object]:
    choices = [fields(c) | {"action": str(c.action), **_score(c.score)} for c in result.choices]
    rest: dict[str, object] = {"error": result.error, "basis": result.basis, "choices": choices}
    rest |= {"chances": result.chances, "summary": wording.describe_evaluation(result)}
    rest |= {"ties": wording.describe_ties(result)}
    return {"method": result.method, **_score(result.score), **rest}


def of_review(result: Review) -> dict[str, object]:
    steps = [
        fields(s, "cost", "luck")
        | {"action": str(s.action), "best": s.best and str(s.best)}
        | {"cost_text": wording.cost_of(s) if s.cost else None}
        for s in result.steps
    ]
    costliest = [step.number for step in result.costliest()]
    rest: dict[str, object] = {"costliest": costliest, "steps": steps}
    rest |= {"summary": wording.describe_review(result), "findings": wording.findings(result)}
    rest["points"] = [{"number": number, **fields(e)} for number, e in result.points.items()]
    return fields(result, "luck", "cost", "unexplained", "examined") | rest
