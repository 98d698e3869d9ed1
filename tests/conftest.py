import os

import pytest
from hypothesis import HealthCheck, Phase, settings

from boardrules import Player, bots
from boardrules.bots._players import BUILT_IN
from tests.spec.focus import focus_of

pytest.register_assert_rewrite("tests.helpers", "tests.spec.invariants")

_ALWAYS = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_ALWAYS)
settings.register_profile("thorough", derandomize=False, max_examples=1000, **_ALWAYS)
settings.register_profile(
    "brief", settings.get_profile("quick"), max_examples=15, phases=[Phase.generate]
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_addoption(parser):
    parser.addoption("--clause", help="run only the tests that focus on this clause, or on 'any'")


def pytest_collection_modifyitems(config, items):
    if wanted := config.getoption("--clause"):
        focuses = ((item, focus_of(item.iter_markers())) for item in items)
        items[:] = [item for item, ids in focuses if wanted in ids or (ids and wanted == "any")]


@pytest.fixture(autouse=True)
def quick_trials(request, monkeypatch):
    """A trial takes seconds, so ``auto`` is the expert in the tests that are not about it."""
    if not request.node.get_closest_marker("trial"):
        monkeypatch.setattr("boardrules.analysis._measuring.trial._MOST_TRIAL_GAMES", 0)


@pytest.fixture
def expert_fails_as_p2(monkeypatch):
    def bot(state, rng):
        return (bots.careful if state.to_move is Player.P1 else bots.random)(state, rng)

    monkeypatch.setitem(BUILT_IN, "expert", bot)
