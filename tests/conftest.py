import os

import pytest
from hypothesis import HealthCheck, Phase, settings

pytest.register_assert_rewrite("tests.helpers")

_ALWAYS = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_ALWAYS)
settings.register_profile("thorough", derandomize=False, max_examples=1000, **_ALWAYS)
settings.register_profile(
    "mutation", settings.get_profile("quick"), max_examples=15, phases=[Phase.generate]
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
