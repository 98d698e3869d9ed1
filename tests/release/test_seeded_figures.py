"""``figures.json`` holds what ``choices.figures()`` gave on f7d799d. Never make it anew."""

import json
from pathlib import Path

import pytest

from tests.release.choices import figures


def test_a_seed_gives_the_figures_that_it_gave_in_the_release():
    frozen, now = json.loads(Path(__file__).with_name("figures.json").read_text()), figures()
    assert {name: now[name] for name in frozen} == pytest.approx(frozen, rel=1e-12)
