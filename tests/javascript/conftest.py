"""JavaScript's own tools, at the versions in ``package.json``. They need node and npm."""

import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def run():
    def run(*command):
        done = subprocess.run(command, cwd=HERE, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    status, output = run("npm", "install")
    assert status == 0, output
    return run
