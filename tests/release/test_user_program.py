"""A program that follows the manual still type-checks."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.slow
def test_mypy_accepts_a_users_program_and_rejects_its_mistakes(tmp_path):
    # From another folder, mypy sees the package as installed: by its py.typed.
    program = tmp_path / "program.py"
    program.write_bytes((HERE / "user_program.py").read_bytes())
    command = [sys.executable, "-m", "mypy", "--strict", program.name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == "Success: no issues found in 1 source file\n"
