"""The package as a whole: its names, and what it imports."""

import subprocess
import sys

import boardrules


def test_the_root_offers_its_listed_names_and_no_others():
    assert all(hasattr(boardrules, name) and name in dir(boardrules) for name in boardrules.__all__)
    assert not hasattr(boardrules, "Recrod")


def test_importing_one_game_loads_nothing_else_that_is_large():
    code = "import sys, boardrules.smalte; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "boardrules.smalte" in loaded
    assert not {"boardrules.smolbatl", "boardrules.records", "cattrs", "json"} & set(loaded)
