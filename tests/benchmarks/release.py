"""The last release, imported beside today's code under another name. It needs git."""

import io
import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.helpers import ROOT

COMMIT = "ebff381"
_FOLDER = TemporaryDirectory()


@cache
def _unpack():
    command = ["git", "archive", f"{COMMIT}:src/boardrules"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            path = Path(_FOLDER.name, "released", member.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files.extractfile(member).read().replace(b"boardrules", b"released"))
    sys.path.append(_FOLDER.name)


def released(module):
    _unpack()
    return import_module(f"released.{module}")
