from functools import partial

import pytest
from hypothesis import Phase, settings


@pytest.fixture
def no_shrinking(monkeypatch):
    """Let ``check_laws`` stop at its first failure, since finding the smallest takes long."""
    unshrunk = partial(settings, settings.get_profile("quick"), phases=[Phase.generate])
    monkeypatch.setattr("boardrules.testing._laws.settings", unshrunk)
