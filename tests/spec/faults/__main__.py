"""Plant each fault of the catalog in a copy of the source, and run the tests of its clause."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.helpers import ROOT
from tests.spec.faults.catalog import FAULTS, SOURCE

FOLDERS = ["tests/spec"]


def status_of_tests(clause, fault=None):
    with TemporaryDirectory() as folder:
        package = shutil.copytree(SOURCE, Path(folder, "boardrules"))
        if fault:
            (package / fault.file).write_text(fault.planted(), encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "-p", "no:cacheprovider", *FOLDERS]
        run = subprocess.run(
            [*command, "--clause", clause],
            cwd=ROOT,
            env=os.environ | {"PYTHONPATH": folder, "HYPOTHESIS_PROFILE": "brief"},
            capture_output=True,
        )
    return run.returncode


def is_caught(fault):
    # Any other failure, such as one to import, would say nothing about the clause.
    caught = status_of_tests(fault.clause, fault) == pytest.ExitCode.TESTS_FAILED
    print("caught" if caught else "MISSED", fault.clause, fault.name, flush=True)
    return caught


if __name__ == "__main__":
    faults = [fault for fault in FAULTS if fault.clause in sys.argv[1:] or not sys.argv[1:]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if any(pool.map(status_of_tests, {fault.clause for fault in faults})):
            sys.exit("The tests fail with no fault planted.")
        caught = sum(pool.map(is_caught, faults))
    print(f"{caught} of {len(faults)} faults fail a focused test that names their clause")
    sys.exit(caught < len(faults))
