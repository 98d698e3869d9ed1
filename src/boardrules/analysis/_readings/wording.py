"""What a record says of the readings, as data."""

from boardrules._core.game import AnyGame
from boardrules.analysis._data import fields
from boardrules.analysis._readings.check import Branch, Fit


def fit_data(fit: Fit) -> dict[str, object]:
    return fields(fit) | {"verdicts": [fields(verdict, "required") for verdict in fit.verdicts]}


def branch_data(game: AnyGame, branch: Branch) -> dict[str, object]:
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
