"""JavaScript's own tools, at the versions in ``package.json``. They need node and npm."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def run():
    def run(*command, cwd=HERE):
        env = os.environ | {"PYTHON": sys.executable}
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    status, output = run("npm", "install")
    assert status == 0, output
    return run
