import os

import pytest
from hypothesis import HealthCheck, Phase, settings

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
