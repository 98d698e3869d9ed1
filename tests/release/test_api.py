"""The public surface keeps the promises of the release, and grows only on purpose.

``tests/release/surface.txt`` holds what ``surface()`` gave on ff46467 and f7d799d. The first had no
``RefusalCode``, so its refusal codes are those in each game's ``_refusals.py``.
"""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.release.compatibility import broken_promises
from tests.scripts.surface import RELEASED, additions, surface

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def lines():
    return surface()


def test_every_promise_of_the_release_is_kept(lines):
    broken = broken_promises(RELEASED, lines)
    assert not broken, "gone, or changed in a way that breaks callers:\n" + "\n".join(broken)


def test_every_addition_is_deliberate(lines):
    """To accept one: ``python -m tests.scripts.surface > tests/release/unreleased.txt``."""
    assert additions(lines) == (HERE / "unreleased.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.slow
def test_mypy_accepts_a_users_program_and_rejects_its_mistakes(tmp_path):
    # From another folder, mypy sees the package as installed: by its py.typed.
    program = tmp_path / "program.py"
    program.write_bytes((HERE / "user_program.py").read_bytes())
    command = [sys.executable, "-m", "mypy", "--strict", program.name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == "Success: no issues found in 1 source file\n"
