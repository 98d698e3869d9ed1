"""``tox -e lowest`` installs the lowest versions that the package allows."""

import tomllib
from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_each_lower_bound_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    bounds = {*project["dependencies"]}
    bounds = bounds.union(*(extras[name] for name in ("analysis", "find", "train", "testing")))
    (tox := ConfigParser()).read(ROOT / "tox.ini")
    pins = set(tox["testenv:lowest"]["deps"].split())
    assert {bound.replace(">=", "==") for bound in bounds} <= pins
